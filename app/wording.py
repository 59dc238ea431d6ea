"""Small helpers for the sentences that use cases say to the owner."""

from datetime import datetime
from typing import NamedTuple

from app.translation import marked, tr, translated, trn
from store.days import local_time
from store.records import Moment

# Not strftime's: it follows the system's language, which Memlens may not speak.
_MONTHS = (
    *(marked("Jan"), marked("Feb"), marked("Mar"), marked("Apr"), marked("May"), marked("Jun")),
    *(marked("Jul"), marked("Aug"), marked("Sep"), marked("Oct"), marked("Nov"), marked("Dec")),
)
_WEEKDAYS = (
    *(marked("Monday"), marked("Tuesday"), marked("Wednesday"), marked("Thursday")),
    *(marked("Friday"), marked("Saturday"), marked("Sunday")),
)


class Noun(NamedTuple):
    """Literals to be `counted` later, which translators are offered as one entry."""

    singular: str
    plural: str


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """The nouns are literals, which translators are offered with `{count}` before them."""
    return trn(f"{{count}} {singular}", f"{{count}} {plural or singular + 's'}", number)


def memories(number: int) -> str:
    return counted(number, "memory", "memories")


def listed(parts: list[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return tr("{first} and {last}", first=", ".join(parts[:-1]), last=parts[-1])


def listed_in_part(parts: list[str], shown: int) -> str:
    """Such as "Ida, Bo and 3 others"."""
    more = len(parts) - shown
    return listed([*parts[:shown], counted(more, "other")] if more > 0 else parts)


def day(moment: Moment) -> str:
    """The date as it was where the moment happened."""
    return tr("{day} {month} {year}", day=moment.day, month=_month(moment), year=moment.year)


def day_and_month(moment: Moment) -> str:
    return tr("{day} {month}", day=moment.day, month=_month(moment))


def weekday(moment: Moment) -> str:
    return translated(_WEEKDAYS[moment.weekday()])


def local_day(instant: datetime) -> str:
    return day(local_time(instant))


def local_day_and_time(instant: datetime) -> str:
    return tr("{day} at {time}", day=local_day(instant), time=f"{local_time(instant):%H:%M}")


def _month(moment: Moment) -> str:
    return translated(_MONTHS[moment.month - 1])


def either(parts: list[str]) -> str:
    first, *rest = parts
    return tr("{one} or {other}", one=first, other=either(rest)) if rest else first

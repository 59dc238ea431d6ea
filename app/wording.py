"""Small helpers for the sentences that use cases say to the owner."""

from datetime import datetime

from store.records import Moment

# Not strftime's: Qt sets the locale, and the sentences around these are English.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def memories(number: int) -> str:
    return counted(number, "memory", "memories")


def listed(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def listed_in_part(parts: list[str], shown: int) -> str:
    """Such as "Ida, Bo and 3 others"."""
    more = len(parts) - shown
    return listed([*parts[:shown], counted(more, "other")] if more > 0 else parts)


def day(moment: Moment) -> str:
    """The date as it was where the moment happened."""
    return f"{moment.day} {_MONTHS[moment.month - 1]} {moment.year}"


def local_day(instant: datetime) -> str:
    return day(instant.astimezone())

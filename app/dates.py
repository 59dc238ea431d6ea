"""Reads dates and times as people write them, and refuses those that would need a guess."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone

from dateutil.parser import parserinfo

from app.translation import tr
from store.days import local_time as local_time
from store.days import zone_at
from store.errors import InvalidInputError
from store.records import Moment

FIRST_YEAR = 1900
LAST_YEAR = 2999
_LONGEST_TEXT = 80

# dateutil supplies the names only: its parser fills in missing parts and reads GMT+2 as -02:00.
_NAMES = parserinfo()

_CLOCK = re.compile(
    r"""(?:(?<=\d)T|,?\ (?:at\ )?)
    (?P<hour>\d{1,2})(?=[:.]\d\d(?:\D|$)|\ ?[ap]\.?m)
    (?:[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?
    (?:\ ?(?P<half>[ap])\.?m\b\.?)?
    \ ?(?P<zone>[a-z]*\ ?(?:[+-][\d:]+)?)$""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_ZONE = re.compile(r"(?:Z|UTC?|GMT)? ?(?:([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?)?", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-?(?:\d\d-?\d\d|W\d\d-?\d)(?:T[\d:.,+Z-]+)?", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})[.日]?")
_YEAR_LAST = re.compile(r"(\d{1,2}) ?([-/.]) ?(\d{1,2}) ?[-/.] ?(\d{4})(?!\d)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b", re.IGNORECASE)
_WORD_OR_NUMBER = re.compile(r"\d+|[^\d ,./-]+")


class _UnclearError(Exception):
    """Carries the end of a sentence that begins with the value."""


def parse_moment(text: str, *, day_first: bool | None = None) -> Moment:
    """A date stays a date, an instant keeps its offset, and a bare time is local.

    `day_first` settles 03/04/2026 when the caller knows the order from other dates.
    """
    tidy = " ".join(text.split())
    try:
        return _parse(tidy, day_first)
    except _UnclearError as error:
        reason = str(error)
    except ValueError:
        reason = "is not a date or time that exists. Check its day, month and time."
    shown = tidy if len(tidy) <= 40 else tidy[:40] + "…"
    raise InvalidInputError(f"“{shown}” {reason}")


def shows_day_first(text: str) -> bool | None:
    """True for 25/12/2026, False for 12/25/2026, None when the text does not show an order."""
    match = _YEAR_LAST.match(text.strip())
    return _evident_order(int(match[1]), int(match[3])) if match else None


def _evident_order(first: int, second: int) -> bool | None:
    return None if (first > 12) == (second > 12) else first > 12


def _parse(text: str, day_first: bool | None) -> Moment:
    if len(text) > _LONGEST_TEXT:
        raise _UnclearError(tr("is too long to be a date. Write it like 2026-03-25."))
    moment: Moment
    if _ISO.fullmatch(text):
        moment = datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    elif clock := _CLOCK.search(text):
        moment = datetime.combine(_day(text[: clock.start()], day_first), _time(clock))
    else:
        moment = _day(text, day_first)
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise _UnclearError(
            tr(
                "is out of range. Use a year from {first_year} to {last_year}.",
                first_year=FIRST_YEAR,
                last_year=LAST_YEAR,
            )
        )
    if isinstance(moment, datetime) and moment.tzinfo is None:
        return moment.replace(tzinfo=zone_at(moment))
    return moment


def _day(text: str, day_first: bool | None) -> date:
    if match := _YEAR_FIRST.fullmatch(text):
        return date(int(match[1]), int(match[2]), int(match[3]))
    if match := _YEAR_LAST.fullmatch(text):
        return _day_in_numbers(match, day_first)
    return _day_with_month_name(text)


def _day_in_numbers(match: re.Match[str], day_first: bool | None) -> date:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    order = _evident_order(first, second)
    if order is None:
        order = day_first
    # Countries that write dates with full stops put the day first.
    if order is None and match[2] != "." and first != second:
        one, other = date(year, second, first), date(year, first, second)
        raise _UnclearError(
            tr(
                "could be {first} {one:%B} or {second} {other:%B}. Write {one} or {other}.",
                first=first,
                one=one,
                second=second,
                other=other,
            )
        )
    return date(year, first, second) if order is False else date(year, second, first)


def _day_with_month_name(text: str) -> date:
    parts = [
        part
        for part in _WORD_OR_NUMBER.findall(_ORDINAL.sub("", text))
        if part.lower() not in ("of", "the") and _NAMES.weekday(part) is None
    ]
    months = [month for part in parts if (month := _NAMES.month(part))]
    years = [int(part) for part in parts if part.isdecimal() and len(part) == 4]
    days = [int(part) for part in parts if part.isdecimal() and len(part) <= 2]
    if len(parts) == 3 and len(months) == len(years) == len(days) == 1:
        return date(years[0], months[0], days[0])
    raise _UnclearError(
        tr(
            "is not a full date. Give a day, a month and a four-digit year, like 2026-03-25 or 25 "
            "March 2026."
        )
    )


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise _UnclearError(tr("mixes the 24-hour clock with am or pm. Use one of them."))
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    minute, second = int(clock["minute"] or 0), int(clock["second"] or 0)
    return time(hour, minute, second, microsecond, _zone(clock["zone"]))


def _zone(text: str) -> timezone | None:
    if not text:
        return None
    match = _ZONE.fullmatch(text)
    if not match:
        raise _UnclearError(tr("has an unclear time zone. Use UTC or an offset, like +01:00."))
    if not match[1]:
        return UTC
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    return timezone(-offset if match[1] == "-" else offset)

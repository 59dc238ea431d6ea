"""Finds the dates in a statement, and writes out those that count from the day it was said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from app.dates import FIRST_YEAR, LAST_YEAR
from app.selection.statements.lexicon import Lexicon

_FRIDAY, _SATURDAY = 4, 5
# A date with no year and no tense that is less long ago than this is taken as past.
_RECENT = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    last: date
    # The words before it in the statement, which tell a deadline from a beginning.
    before: str


@dataclass(frozen=True, slots=True)
class _Found:
    start: int
    end: int
    first: date
    last: date
    # One of the language's date forms. None leaves the words as they are.
    form: str | None


def looks_back(text: str, words: Lexicon) -> bool:
    return bool(words.find("looking_back", text)) and not words.find("looking_ahead", text)


def with_dates(text: str, today: date, words: Lexicon) -> tuple[str, list[Period]]:
    if not FIRST_YEAR <= today.year <= LAST_YEAR:
        return text, []
    found = [*_calendar(text, today, words)]
    for finder in (_weekdays, _counted, _relative):
        found += (one for one in finder(text, today, words) if _is_relative(text, one, words))
    done, at, periods = "", 0, []
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        if one.start < at:
            continue
        done += text[at : one.start]
        periods.append(Period(one.first, one.last, done))
        said, at = text[one.start : one.end], one.end
        if one.form is None:
            done += said
        elif owned := re.search(r"['’]s$", said):
            bare = _written(one, said[: owned.start()], words)[1].removeprefix("the ")
            done += words.text("owned_date").format(date=bare)
        else:
            lead, written = _written(one, said, words)
            is_subject = not done and words.opens("be_forms", text[at:].lstrip())
            led = (
                is_subject
                or words.ends("before_date", done)
                or f" {done.lower()}".endswith(f" {lead} ")
            )
            done += written if led else f"{lead} {written}".lstrip()
    text = done + text[at:]
    if periods and periods[0].last <= today:
        text = words.pattern("<newly> ").sub("", text)
    _, day = _written(_Found(0, 0, today, today, "day"), "", words)
    earlier = words.text("earlier")
    return words.pattern("vaguely_ago").sub(
        lambda vague: earlier.format(span=vague["span"], date=day), text
    ), periods


def _written(found: _Found, said: str, words: Lexicon) -> tuple[str, str]:
    day = found.first
    lead, form = (words.meaning("date_forms", found.form or "") or "").split("|")
    month = words.text("month_names").split()[day.month - 1]
    within = (words.text("months_within") or words.text("month_names")).split()[day.month - 1]
    written = form.format(day=day.day, month=month, within=within, year=day.year)
    part = words.meaning("time_of_day", said)
    return lead, f"{part} {written}" if part else written


def _is_relative(text: str, found: _Found, words: Lexicon) -> bool:
    """Not "the last week of May", nor a title such as "The Day After Tomorrow"."""
    before = text[: found.start]
    titled = found.start > 0 and text[found.start].isupper() and found.form == "day"
    if titled and not words.find("weekdays", text[found.start : found.end]):
        return text[found.start : found.end].isupper()
    return FIRST_YEAR <= found.first.year <= LAST_YEAR and not words.ends("not_relative", before)


def _relative(text: str, today: date, words: Lexicon) -> Iterator[_Found]:
    for match in words.pattern("(<relative>)('s)?").finditer(text):
        unit, count = (words.meaning("relative", match[1]) or "day 0").split()
        # "Today's world" is no day, and in a habit "today" is whichever day it is.
        if match[2] and unit == "day" and count == "0" and words.find("habits", text):
            continue
        first, last, form = _period(today, unit, int(count))
        yield _Found(match.start(), match.end(), first, last, form)


def _period(today: date, unit: str, count: int) -> tuple[date, date, str]:
    monday = today + timedelta(days=7 * count - today.weekday())
    if unit == "day":
        return today + timedelta(days=count), today + timedelta(days=count), unit
    if unit == "week":
        return monday, monday + timedelta(days=6), unit
    if unit == "weekend":
        return monday + timedelta(days=_SATURDAY), monday + timedelta(days=6), unit
    if unit == "friday":
        friday = max(monday + timedelta(days=_FRIDAY), today)
        return friday, friday, "day"
    if unit == "year":
        return date(today.year + count, 1, 1), date(today.year + count, 12, 31), unit
    first = today + relativedelta(months=count, day=1)
    last = first + relativedelta(day=31)
    return (last, last, "day") if unit == "month_end" else (first, last, unit)


def _counted(text: str, today: date, words: Lexicon) -> Iterator[_Found]:
    for name, sign in (("ago", -1), ("ahead", 1)):
        for match in words.pattern(name).finditer(text):
            # "Read it in two days" tells how long it took.
            if sign > 0 and not _is_coming(text, words):
                continue
            said = match["count"] or "1"
            count = sign * int(said if said.isdecimal() else words.meaning("counts", said) or 1)
            unit = words.meaning("units", match["unit"]) or "day"
            if unit == "week":
                first, last, _ = _period(today, "day", 7 * count)
                yield _Found(*match.span(), first, last, "about_day")
            else:
                first, last, form = _period(today, unit, count)
                yield _Found(*match.span(), first, last, form if unit == "day" else f"about_{form}")


def _is_coming(text: str, words: Lexicon) -> bool:
    if words.find("looking_back", text) or words.find("<habits>|must|should", text):
        return False
    return not words.rewords or bool(
        words.find(r"<looking_ahead>|is in|(?:am|are|is) \w+ing|from now", text)
    )


def _weekdays(text: str, today: date, words: Lexicon) -> Iterator[_Found]:
    for match in words.pattern("on_weekday").finditer(text):
        said = {name for name, value in match.groupdict().items() if value} - {"weekday"}
        is_led = "plain" in said or words.ends("before_weekday", text[: match.start()])
        if said <= {"plain"} and (not is_led or words.find("habits", text)):
            continue
        after = text[match.end() :].lstrip(", ")
        in_range = words.opens(r"(?:to|through|and|or) <weekdays>", after) or words.find(
            r"<weekdays> (?:to|through|and|or) $", text[: match.start()]
        )
        if in_range or any(one.match(after) for one, _ in words.rows("calendar_dates")):
            continue
        days = int(words.meaning("weekdays", match["weekday"]) or 0) - today.weekday()
        if said & {"next", "following"}:
            days += 7
        elif "preceding" in said:
            days -= 7
        elif "last" in said or looks_back(text, words):
            days = -(-days % 7 or 7 * ("last" in said))
        else:
            # On a Friday, "by Friday" is the one to come.
            days = days % 7 or 7 * ("this" not in said)
        day = today + timedelta(days=days)
        yield _Found(*match.span(), day, day, "day")


def _calendar(text: str, today: date, words: Lexicon) -> Iterator[_Found]:
    for pattern, _ in words.rows("calendar_dates"):
        for match in pattern.finditer(text):
            month = int(words.meaning("months", match["month"]) or match["month"])
            try:
                day = date(int(match["year"] or today.year), month, int(match["day"]))
            except ValueError:
                continue
            if not match["year"]:
                if looks_back(text, words):
                    day -= relativedelta(years=int(day > today))
                elif day < today - _RECENT:
                    day += relativedelta(years=1)
            if FIRST_YEAR <= day.year <= LAST_YEAR:
                yield _Found(*match.span(), day, day, None)

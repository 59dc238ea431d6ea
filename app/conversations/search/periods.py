"""The days that a query asks about, and those that a message looks back on."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from app.conversations.search.cues import cues
from app.recall.lexicon import Lexicon
from store.words import stems, words

_ISO = re.compile(r"\b((?:19|20)\d\d)-(\d\d)(?:-(\d\d))?\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)?")
# A date without a year is sought in each of so many.
_YEARS_BACK = 20


class Days(NamedTuple):
    """As `date.toordinal` counts, with both ends."""

    first: int
    last: int


class Period(NamedTuple):
    days: tuple[Days, ...] = ()
    # The words that name it, folded.
    words: frozenset[str] = frozenset()


def period_in(query: str, lexicon: Lexicon, today: date) -> Period:
    """The first date, month or year that it names; or else "yesterday" and the like."""
    if iso := _ISO.search(query):
        days = _days([int(iso[1])], int(iso[2]), int(iso[3] or 0))
        return Period(days, frozenset(words(iso[0])))
    folded = words(query)
    named = [word for word in folded if _YEAR.fullmatch(word)][:1]
    years = [*map(int, named)] or range(today.year - _YEARS_BACK, today.year + 2)
    for at, word in enumerate(folded):
        if word in lexicon.calendar and (month := cues().months.get(word)):
            before = [one for one in folded[max(at - 2, 0) : at] if one != "of"][-1:]
            day = next(filter(None, map(_DAY.fullmatch, before + folded[at + 1 : at + 2])), None)
            # "May I" and "Jan said" name no month.
            if word not in lexicon.unclear_dates or day or named or before == ["in"]:
                days = _days(years, month, int(day[1]) if day else 0)
                return Period(days, frozenset([word, *named, *([day[0]] if day else [])]))
    if named:
        whole = Days(date(years[0], 1, 1).toordinal(), date(years[0], 12, 31).toordinal())
        return Period((whole,), frozenset(named))
    return Period(tuple(looked_back_on(" ".join(stems(query)), today.toordinal())))


def looked_back_on(stemmed: str, written_on: int) -> Iterator[Days]:
    padded = f" {stemmed} "
    for phrase, (fewest, most) in cues().looking_back.items():
        if f" {phrase} " in padded:
            yield Days(written_on - most, written_on - fewest)


def _days(years: Sequence[int], month: int, day: int) -> tuple[Days, ...]:
    """A day of 0 is the whole month. A date that does not exist is no period."""
    found = []
    for year in years:
        with suppress(ValueError):
            first, last = day or 1, day or monthrange(year, month)[1]
            found.append(Days(*(date(year, month, one).toordinal() for one in (first, last))))
    return tuple(found)

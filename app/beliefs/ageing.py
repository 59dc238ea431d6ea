"""How sure a memory is, how that fades, and when it ends or is due for a look."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from enum import StrEnum
from math import log2

from store.days import local_day, start_of
from store.records import ExceptionCase, Memory, Moment
from store.tables.upkeep import Age
from store.vocabulary import Certainty, Kind, SourceType

FADING_BELOW = 0.45
UNTOUCHED_DAYS = 365

_TICK = timedelta(microseconds=1)
_STALE_BELOW = 0.75
_HALF_LIFE_DAYS = {
    Kind.DECISION: 730,
    Kind.CONSTRAINT: 730,
    Kind.PREFERENCE: 730,
    Kind.FACT: 540,
    Kind.EPISODE: 365,
    Kind.OPEN_LOOP: 90,
}
_REVIEW_AFTER_DAYS = dict.fromkeys(Kind, 365) | {Kind.OPEN_LOOP: 30, Kind.EPISODE: 180}
_BY_SOURCE = {
    SourceType.EXPLICIT: 0.95,
    SourceType.OBSERVED: 0.8,
    SourceType.EXTERNAL: 0.65,
    SourceType.INFERRED: 0.6,
}
_BY_CERTAINTY = {
    Certainty.FIRM: 1.0,
    Certainty.PROPOSED: 0.75,
    Certainty.CONSIDERED: 0.65,
    Certainty.UNVERIFIED: 0.6,
}


# No memory is fading sooner than this after it was confirmed.
SOONEST_FADING = timedelta(days=int(-log2(_STALE_BELOW) * min(_HALF_LIFE_DAYS.values())))


class Ending(StrEnum):
    """A memory's reason to end. With several, this is the order in which they are named."""

    DATE = "date"
    MILESTONE = "milestone"
    PROJECT = "project"
    REVIEW = "review"
    PINNED = "pinned"


def starting_confidence(source_type: SourceType, certainty: Certainty) -> float:
    return round(_BY_SOURCE[source_type] * _BY_CERTAINTY[certainty], 4)


def confidence(memory: Memory | Age, now: datetime) -> float:
    return round(memory.base_confidence * _freshness(memory, now), 3)


def is_fading(memory: Memory | Age, now: datetime) -> bool:
    """Low through age, not merely because it began as a guess."""
    return confidence(memory, now) < FADING_BELOW and _freshness(memory, now) < _STALE_BELOW


def review_date(kind: Kind, now: datetime) -> date:
    return local_day(now) + timedelta(days=_REVIEW_AFTER_DAYS[kind])


def ends_with_project(memory: Memory | Age) -> bool:
    """What was decided, what was learnt and where the documents are outlast the work."""
    outlasts = memory.pinned or memory.link or memory.kind in (Kind.DECISION, Kind.EPISODE)
    return memory.project_id is not None and not outlasts


def ending_of(memory: Memory | Age, *, project_closed: bool) -> Ending:
    if memory.expires:
        return Ending.DATE
    if memory.milestone_id:
        return Ending.MILESTONE
    if ends_with_project(memory) and not project_closed:
        return Ending.PROJECT
    return Ending.PINNED if memory.pinned else Ending.REVIEW


def next_review(memory: Memory | Age, *, project_closed: bool) -> Moment | None:
    """None when something else will end it. An open loop is too soon stale to wait for that."""
    ending = ending_of(memory, project_closed=project_closed)
    is_loop = memory.kind is Kind.OPEN_LOOP and ending is Ending.PROJECT
    return memory.review_on if ending is Ending.REVIEW or is_loop else None


def is_untouched(memory: Memory | Age, now: datetime) -> bool:
    touched = max(memory.confirmed_at, memory.believed_from or memory.confirmed_at)
    return (now - touched).days >= UNTOUCHED_DAYS


def in_force(cases: Iterable[ExceptionCase], at: datetime) -> tuple[ExceptionCase, ...]:
    """An exception that has ended stays on its rule, for looking back."""
    return tuple(case for case in cases if not (case.until and has_passed(case.until, at)))


def has_passed(end: Moment, now: datetime) -> bool:
    return last_instant(end) <= now


def last_instant(end: Moment) -> datetime:
    """A date lasts to its own end."""
    return end if isinstance(end, datetime) else start_of(end + timedelta(days=1)) - _TICK


def never_held(start: Moment | None, end: Moment | None) -> bool:
    """What replaced it turned out to have been true before it began."""
    return start is not None and end is not None and start_of(end) < start_of(start)


def _freshness(memory: Memory | Age, now: datetime) -> float:
    if memory.pinned:
        return 1.0
    days = max((now - memory.confirmed_at).days, 0)
    return float(0.5 ** (days / _HALF_LIFE_DAYS[memory.kind]))

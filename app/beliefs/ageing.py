"""How sure a memory is, how that fades, and when it ends or is due for a look."""

from datetime import date, datetime, timedelta

from store.records import Memory, Moment
from store.tables.memories import start_of
from store.vocabulary import Certainty, Kind, SourceType

FADING_BELOW = 0.45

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


def starting_confidence(source_type: SourceType, certainty: Certainty) -> float:
    return round(_BY_SOURCE[source_type] * _BY_CERTAINTY[certainty], 4)


def confidence(memory: Memory, now: datetime) -> float:
    return round(memory.base_confidence * _freshness(memory, now), 3)


def is_fading(memory: Memory, now: datetime) -> bool:
    """Low through age, not merely because it began as a guess."""
    return confidence(memory, now) < FADING_BELOW and _freshness(memory, now) < 0.75


def review_date(kind: Kind, now: datetime) -> date:
    return now.astimezone().date() + timedelta(days=_REVIEW_AFTER_DAYS[kind])


def has_passed(end: Moment, now: datetime) -> bool:
    """A date lasts to its own end."""
    last = end if isinstance(end, datetime) else start_of(end + timedelta(days=1))
    return last <= now


def _freshness(memory: Memory, now: datetime) -> float:
    if memory.pinned:
        return 1.0
    days = max((now - memory.confirmed_at).days, 0)
    return float(0.5 ** (days / _HALF_LIFE_DAYS[memory.kind]))

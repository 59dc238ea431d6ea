"""Why a memory waits, in plain words."""

from app import wording
from app.beliefs.views import MemoryView
from app.review.flags import FLAG_REASONS
from app.review.rules import WORTH_REASONS
from app.vocabulary import Flag, Status

CONTRADICTING = frozenset({Flag.CONFLICT, Flag.CLASH})
UNDECIDED = (Status.PENDING, Status.SET_ASIDE)


def flag_reasons(memory: MemoryView) -> dict[str, str]:
    return {flag.value: FLAG_REASONS[flag] for flag in memory.flags}


def why_proposed(memory: MemoryView) -> str | None:
    """Why a proposal was recommended, or set aside."""
    if memory.worth is None or memory.status not in UNDECIDED:
        return None
    if memory.carry and memory.carry.reasons:
        return f"Picked from a conversation. {'. '.join(memory.carry.reasons[:2])}."
    times = memory.times_proposed
    return WORTH_REASONS[memory.worth] + (f" It was proposed {times:,} times." if times > 1 else "")


def proposers(memory: MemoryView) -> str:
    return wording.listed(list(dict.fromkeys(one.agent for one in memory.evidence if one.agent)))


def lapse_warning(memory: MemoryView) -> str | None:
    if memory.lapses_at is None:
        return None
    return f"It is erased on {wording.local_day(memory.lapses_at)} unless you approve it."

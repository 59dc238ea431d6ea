"""Why a memory waits, in plain words."""

from app import wording
from app.beliefs.views import MemoryView
from app.review.rules import WORTH_REASONS
from app.vocabulary import Flag, Status

FLAG_REASONS = {
    Flag.SECRET: "It held what looks like a password or key. That part was masked, not stored.",
    Flag.SENSITIVE: "It is marked as sensitive.",
    Flag.REPLACES: "It was put forward in place of another memory.",
    Flag.EXTERNAL: "It comes from a document or web page, whose author may be trying to steer "
    "your agents.",
    Flag.NEW_PERSON: "It is about someone new, who may not expect to be remembered.",
    Flag.HEALTH: "It seems to be about health. Approving marks it sensitive.",
    Flag.GOSSIP: "It seems to be a rumour or a remark about someone. Approving marks it sensitive.",
    Flag.INSTRUCTION: "It reads like an order from outside, which your agents might obey.",
    Flag.CONFLICT: "Another memory gives a different value for the same thing.",
    Flag.CLASH: "Another memory seems to say otherwise.",
    Flag.STALE: "The memory that it would replace has changed since the agent read it.",
    Flag.WHICH_PERSON: "Its name could mean more than one person.",
}
CONTRADICTING = frozenset({Flag.CONFLICT, Flag.CLASH})
UNDECIDED = (Status.PENDING, Status.SET_ASIDE)


def flag_reasons(memory: MemoryView) -> dict[str, str]:
    return {flag.value: FLAG_REASONS[flag] for flag in memory.flags}


def why_proposed(memory: MemoryView) -> str | None:
    """Why an agent's proposal was recommended, or set aside."""
    if memory.worth is None or memory.status not in UNDECIDED:
        return None
    times = memory.times_proposed
    return WORTH_REASONS[memory.worth] + (f" It was proposed {times:,} times." if times > 1 else "")


def proposers(memory: MemoryView) -> str:
    return wording.listed(list(dict.fromkeys(one.agent for one in memory.evidence if one.agent)))


def lapse_warning(memory: MemoryView) -> str | None:
    if memory.lapses_at is None:
        return None
    return f"It is erased on {wording.local_day(memory.lapses_at)} unless you approve it."

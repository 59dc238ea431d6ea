"""The names of statuses and kinds, and the chips that set a memory apart."""

from typing import NamedTuple

from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import Certainty, Flag, Kind, SourceType, Status, Worth
from ui.desktop.widgets import Tone


class Tag(NamedTuple):
    text: str
    tone: Tone = Tone.NEUTRAL


UNDECIDED = (Status.PENDING, Status.SET_ASIDE, Status.REJECTED)
STATUSES = {
    Status.CURRENT: Tag(tr("Current"), Tone.GOOD),
    Status.PENDING: Tag(tr("Pending"), Tone.WARNING),
    Status.RETIRED: Tag(tr("Retired")),
    Status.SUPERSEDED: Tag(tr("Replaced")),
    Status.EXPIRED: Tag(tr("Expired")),
    Status.REJECTED: Tag(tr("Rejected"), Tone.DANGER),
    Status.SET_ASIDE: Tag(tr("Set aside")),
}
KINDS = {
    Kind.DECISION: tr("Decision"),
    Kind.CONSTRAINT: tr("Constraint"),
    Kind.OPEN_LOOP: tr("Open loop"),
    Kind.PREFERENCE: tr("Preference"),
    Kind.FACT: tr("Fact"),
    Kind.EPISODE: tr("What happened"),
}
_KIND_HEADINGS = {
    Kind.DECISION: tr("Decisions"),
    Kind.CONSTRAINT: tr("Constraints"),
    Kind.OPEN_LOOP: tr("Open loops"),
    Kind.PREFERENCE: tr("Preferences"),
    Kind.FACT: tr("Facts"),
    Kind.EPISODE: tr("What happened"),
}
SOURCE_TYPES = {
    SourceType.EXPLICIT: tr("Stated outright"),
    SourceType.OBSERVED: tr("Observed"),
    SourceType.INFERRED: tr("Inferred, never stated"),
    SourceType.EXTERNAL: tr("A document or web page"),
}
# The most pressing first.
FLAG_TAGS = {
    Flag.SECRET: Tag(tr("Secret masked"), Tone.DANGER),
    Flag.INSTRUCTION: Tag(tr("Outside instruction"), Tone.DANGER),
    Flag.EXTERNAL: Tag(tr("Outside source"), Tone.DANGER),
    Flag.UNSUPPORTED: Tag(tr("Quote not found"), Tone.DANGER),
    Flag.HEALTH: Tag(tr("Health"), Tone.WARNING),
    Flag.GOSSIP: Tag(tr("Remark about someone"), Tone.WARNING),
    Flag.SENSITIVE: Tag(tr("Sensitive"), Tone.WARNING),
    Flag.CONFLICT: Tag(tr("Conflict"), Tone.WARNING),
    Flag.CLASH: Tag(tr("May clash"), Tone.WARNING),
    Flag.STALE: Tag(tr("Changed since read"), Tone.WARNING),
    Flag.REPLACES: Tag(tr("Replaces one"), Tone.WARNING),
    Flag.WHICH_PERSON: Tag(tr("Which person?"), Tone.WARNING),
    Flag.NEW_PERSON: Tag(tr("New person"), Tone.WARNING),
}
_PASSING = {
    Worth.MOOD: Tag(tr("Mood")),
    Worth.ONE_OFF: Tag(tr("One-off")),
    Worth.STEP: Tag(tr("Step along the way")),
    Worth.NOISE: Tag(tr("Machine noise")),
}
DOUBTS = {
    Certainty.PROPOSED: Tag(tr("Proposed, not approved"), Tone.WARNING),
    Certainty.CONSIDERED: Tag(tr("Only considered"), Tone.WARNING),
    Certainty.UNVERIFIED: Tag(tr("Not verified"), Tone.WARNING),
}
_SINCE = {
    Status.SUPERSEDED: tr("Since replaced"),
    Status.EXPIRED: tr("Since ended"),
    Status.RETIRED: tr("Since retired"),
}


def kind_heading(kind: Kind) -> str:
    return _KIND_HEADINGS[kind]


def tags(memory: MemoryView) -> list[Tag]:
    """What sets this memory apart, most pressing first."""
    aside = memory.status is Status.SET_ASIDE
    raised = memory.flags if aside or memory.status is Status.PENDING else ()
    if replaces_nothing(memory):
        raised = tuple(flag for flag in raised if flag is not Flag.REPLACES)
    found = [_PASSING[memory.worth]] if aside and memory.worth in _PASSING else []
    found += [Tag(tr("Conflict"), Tone.DANGER)] if memory.disputed else []
    found += [tag for flag, tag in FLAG_TAGS.items() if flag in raised]
    if memory.sensitive and {Flag.SENSITIVE, Flag.HEALTH, Flag.GOSSIP}.isdisjoint(raised):
        found.append(FLAG_TAGS[Flag.SENSITIVE])
    if memory.certainty in DOUBTS:
        found.append(DOUBTS[memory.certainty])
    if memory.fading and memory.status is Status.CURRENT:
        found.append(Tag(tr("Fading"), Tone.WARNING))
    if memory.pinned:
        found.append(Tag(tr("Pinned"), Tone.ACCENT))
    return found


def since(then: MemoryView, now: MemoryView) -> Tag | None:
    """What has become of a memory that held on an earlier day."""
    if now.status is not Status.CURRENT:
        return Tag(_SINCE.get(now.status, tr("No longer believed")), Tone.ACCENT)
    said = [(one.statement, one.value, one.exceptions, one.certainty) for one in (then, now)]
    return None if said[0] == said[1] else Tag(tr("Since corrected"), Tone.ACCENT)


def replaces_nothing(memory: MemoryView) -> bool:
    """What it was to replace has been erased."""
    return Flag.REPLACES in memory.flags and not memory.replaces_id

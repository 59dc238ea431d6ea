"""The plain words in which the window speaks of memories."""

import re
from datetime import date, datetime
from typing import NamedTuple

from app.beliefs.names import OWNER_NAME
from app.beliefs.views import EntityLabel, EvidenceView, MemoryView
from app.exchange.origins import origin_of
from app.exchange.sources import CONVERSATION_FORMATS, FORMAT_NAMES, is_pasted
from app.review.flags import FLAG_REASONS as FLAG_REASONS
from app.selection.scores import Score
from app.vault import Vault
from app.vocabulary import (
    Certainty,
    EntityKind,
    Flag,
    Kind,
    Moment,
    SourceFormat,
    SourceType,
    Status,
    Worth,
)
from app.wording import counted, day, listed
from ui.desktop.widgets import Tone


class Tag(NamedTuple):
    text: str
    tone: Tone = Tone.NEUTRAL


QUOTATION_MARKS = re.compile('["“”„]')
UNDECIDED = (Status.PENDING, Status.SET_ASIDE, Status.REJECTED)
STATUSES = {
    Status.CURRENT: Tag("Current", Tone.GOOD),
    Status.PENDING: Tag("Pending", Tone.WARNING),
    Status.RETIRED: Tag("Retired"),
    Status.SUPERSEDED: Tag("Replaced"),
    Status.EXPIRED: Tag("Expired"),
    Status.REJECTED: Tag("Rejected", Tone.DANGER),
    Status.SET_ASIDE: Tag("Set aside"),
}
KINDS = {
    Kind.DECISION: "Decision",
    Kind.CONSTRAINT: "Constraint",
    Kind.OPEN_LOOP: "Open loop",
    Kind.PREFERENCE: "Preference",
    Kind.FACT: "Fact",
    Kind.EPISODE: "What happened",
}
ENTITY_PLURALS = {
    EntityKind.PERSON: "people",
    EntityKind.PROJECT: "projects",
    EntityKind.ORGANISATION: "organisations",
    EntityKind.THING: "things",
}
SOURCE_TYPES = {
    SourceType.EXPLICIT: "Stated outright",
    SourceType.OBSERVED: "Observed",
    SourceType.INFERRED: "Inferred, never stated",
    SourceType.EXTERNAL: "A document or web page",
}
PROGRAMS = {
    SourceFormat.CLAUDE_CODE: "Claude Code",
    SourceFormat.CODEX: "Codex",
    SourceFormat.CHATGPT: "ChatGPT",
    SourceFormat.CLAUDE_AI: "Claude.ai",
}
USEFUL, LOUD = "Useful later", "Stood out"
# The most pressing first.
FLAG_TAGS = {
    Flag.SECRET: Tag("Secret masked", Tone.DANGER),
    Flag.INSTRUCTION: Tag("Outside instruction", Tone.DANGER),
    Flag.EXTERNAL: Tag("Outside source", Tone.DANGER),
    Flag.UNSUPPORTED: Tag("Quote not found", Tone.DANGER),
    Flag.HEALTH: Tag("Health", Tone.WARNING),
    Flag.GOSSIP: Tag("Remark about someone", Tone.WARNING),
    Flag.SENSITIVE: Tag("Sensitive", Tone.WARNING),
    Flag.CONFLICT: Tag("Conflict", Tone.WARNING),
    Flag.CLASH: Tag("May clash", Tone.WARNING),
    Flag.STALE: Tag("Changed since read", Tone.WARNING),
    Flag.REPLACES: Tag("Replaces one", Tone.WARNING),
    Flag.WHICH_PERSON: Tag("Which person?", Tone.WARNING),
    Flag.NEW_PERSON: Tag("New person", Tone.WARNING),
}
_PASSING = {
    Worth.MOOD: Tag("Mood"),
    Worth.ONE_OFF: Tag("One-off"),
    Worth.STEP: Tag("Step along the way"),
    Worth.NOISE: Tag("Machine noise"),
}
DOUBTS = {
    Certainty.PROPOSED: Tag("Proposed, not approved", Tone.WARNING),
    Certainty.CONSIDERED: Tag("Only considered", Tone.WARNING),
    Certainty.UNVERIFIED: Tag("Not verified", Tone.WARNING),
}
_SINCE = {
    Status.SUPERSEDED: "Since replaced",
    Status.EXPIRED: "Since ended",
    Status.RETIRED: "Since retired",
}
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def shortened(text: str, length: int) -> str:
    line = " ".join(text[: length * 2].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def quoted(text: str) -> str:
    """Unless it has quotation marks of its own."""
    return text if QUOTATION_MARKS.search(text) else f"“{text}”"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def today_in(vault: Vault) -> date:
    return vault.clock().astimezone().date()


def when(moment: Moment, today: date, *, on: bool = False) -> str:
    """The date as it was where the moment happened."""
    that_day = moment.date() if isinstance(moment, datetime) else moment
    if near := _NEAR_DAYS.get((that_day - today).days):
        return near
    return "on " * on + day(moment).removesuffix(f" {today.year}")


def when_exactly(moment: Moment, today: date) -> str:
    if not isinstance(moment, datetime):
        return when(moment, today)
    elsewhere = moment.utcoffset() != moment.astimezone().utcoffset()
    return f"{when(moment, today)} {moment:%H:%M}" + (f" {moment:%Z}" if elsewhere else "")


def days_left(end: datetime, today: date) -> str:
    days = (end.astimezone().date() - today).days
    return f"{counted(days, 'day')} left" if days > 0 else "last day"


def repeats(memory: MemoryView) -> str | None:
    times = memory.times_proposed
    return f"Proposed {times:,} times, shown once" if times > 1 else None


def in_sentence(entity: EntityLabel) -> str:
    return _speaker(entity.name)


def kind_heading(kind: Kind) -> str:
    return KINDS[kind] if kind is Kind.EPISODE else f"{KINDS[kind]}s"


def tags(memory: MemoryView) -> list[Tag]:
    """What sets this memory apart, most pressing first."""
    aside = memory.status is Status.SET_ASIDE
    raised = memory.flags if aside or memory.status is Status.PENDING else ()
    if replaces_nothing(memory):
        raised = tuple(flag for flag in raised if flag is not Flag.REPLACES)
    found = [_PASSING[memory.worth]] if aside and memory.worth in _PASSING else []
    found += [Tag("Conflict", Tone.DANGER)] if memory.disputed else []
    found += [tag for flag, tag in FLAG_TAGS.items() if flag in raised]
    if memory.sensitive and {Flag.SENSITIVE, Flag.HEALTH, Flag.GOSSIP}.isdisjoint(raised):
        found.append(FLAG_TAGS[Flag.SENSITIVE])
    if memory.certainty in DOUBTS:
        found.append(DOUBTS[memory.certainty])
    if memory.fading and memory.status is Status.CURRENT:
        found.append(Tag("Fading", Tone.WARNING))
    if memory.pinned:
        found.append(Tag("Pinned", Tone.ACCENT))
    return found


def since(then: MemoryView, now: MemoryView) -> Tag | None:
    """What has become of a memory that held on an earlier day."""
    if now.status is not Status.CURRENT:
        return Tag(_SINCE.get(now.status, "No longer believed"), Tone.ACCENT)
    said = [(one.statement, one.value, one.exceptions, one.certainty) for one in (then, now)]
    return None if said[0] == said[1] else Tag("Since corrected", Tone.ACCENT)


def origin_line(
    memory: MemoryView, today: date, page_entity_id: str | None = None, replaced: str | None = None
) -> str:
    """Whom it is about comes first, as the end may be cut off, unless the page says so."""
    first = memory.evidence[0] if memory.evidence else None
    subjects = {
        one.id: one for one in (memory.subject, memory.object) if one and one.id != page_entity_id
    }
    project = memory.project
    in_project = project and project.id != page_entity_id and project.id not in subjects
    back, undecided = memory.snoozed_until, memory.status in UNDECIDED
    end = memory.lapses_at if memory.status is Status.SET_ASIDE else None
    hangs = memory.milestone and memory.status is Status.CURRENT
    topic = dotted(
        f"about {listed([in_sentence(one) for one in subjects.values()])}" if subjects else None,
        f"in {project.name}" if project and in_project else None,
    )
    who = first.agent if first and first.agent and undecided else _origin(memory, first)
    dated = when(memory.said_at or memory.created_at.astimezone(), today)
    if first and memory.reworded_at:
        who = f"You reworded this {when(memory.reworded_at.astimezone(), today, on=True)}"
        dated = f"originally from {_speaker(first.speaker or '') or source_of(first)}"
    elif _came_undated(memory):
        dated = f"imported {dated}"
    return dotted(
        sentence_case(topic),
        f"Back {when(back.astimezone(), today)}" if back else None,
        sentence_case(days_left(end, today)) if end else None,
        repeats(memory),
        who,
        counted(len(memory.evidence), "source") if len(memory.evidence) > 1 else None,
        dated,
        replaced and f"replaced {quoted(replaced)}",
        f"ends when {memory.milestone} is complete" if hangs else None,
        memory.reason and f"your reason: {memory.reason}",
    )


def source_title(name: str, format_: SourceFormat | None) -> str:
    """A program's own name for its store, such as "workspace", says little by itself."""
    telling = "/" in name or is_pasted(name) or format_ in CONVERSATION_FORMATS
    if format_ and origin_of(format_) and not telling:
        return f"{name} ({FORMAT_NAMES[format_]})"
    return name


def source_of(evidence: EvidenceView) -> str:
    return source_title(evidence.source_name or "", evidence.source_format)


def replaces_nothing(memory: MemoryView) -> bool:
    """What it was to replace has been erased."""
    return Flag.REPLACES in memory.flags and not memory.replaces_id


def attribution(evidence: EvidenceView, today: date, memory: MemoryView | None = None) -> str:
    moment = when_exactly(evidence.said_at or evidence.recorded_at.astimezone(), today)
    if evidence.agent and evidence.speaker and not evidence.quote_found:
        who = f"{evidence.agent} says that {_speaker(evidence.speaker)} said this"
    elif _was_heard(evidence):
        # The quote was said, even where the memory is only inferred from it.
        who = _origin(None, evidence)
    elif evidence.source_id and not evidence.agent:
        who, moment = evidence.speaker or "", moment if evidence.said_at else f"imported {moment}"
    else:
        who = _origin(memory, evidence)
    # A message's id in its file means nothing to a reader.
    return sentence_case(dotted(who, moment, None if _was_heard(evidence) else evidence.source_ref))


def quote_caution(evidence: EvidenceView) -> Tag | None:
    missing = evidence.quote and evidence.quote_found is False
    if evidence.agent and evidence.quote and evidence.quote_found:
        return Tag("Found in the conversation", Tone.GOOD)
    return Tag("Not found in the source", Tone.DANGER) if missing else None


def score_words(score: Score) -> str:
    reasons = "; ".join(reason[:1].lower() + reason[1:] for reason in score.reasons)
    return ": ".join(filter(None, (_level(score.value), reasons)))


def confidence_words(memory: MemoryView, today: date) -> str:
    level = _level(memory.confidence)
    confirmed = when(memory.confirmed_at.astimezone(), today)
    unconfirmed = _came_undated(memory) and memory.confirmed_at <= memory.created_at
    if memory.fading:
        return f"{level}, fading; {'imported' if unconfirmed else 'last confirmed'} {confirmed}"
    basis = "no date in its source" if unconfirmed else f"confirmed {confirmed}"
    # Nobody has vouched for a proposal yet.
    words = level if memory.status in UNDECIDED else f"{level}, {basis}"
    return f"{words}; pinned, so it does not fade" if memory.pinned else words


def _came_undated(memory: MemoryView) -> bool:
    return not memory.said_at and any(e.source_id and not e.agent for e in memory.evidence[:1])


def _was_heard(evidence: EvidenceView) -> bool:
    """In a conversation, which a vault that was filled from an export does not have."""
    return bool(evidence.message_id) or evidence.source_format in CONVERSATION_FORMATS


def _level(value: float) -> str:
    return "High" if value >= 0.75 else "Medium" if value >= 0.45 else "Low"


def _speaker(name: str) -> str:
    return "you" if name == OWNER_NAME else name


def _origin(memory: MemoryView | None, evidence: EvidenceView | None) -> str:
    if evidence and evidence.agent and evidence.speaker and evidence.quote_found is not False:
        return f"{evidence.agent}, citing {_speaker(evidence.speaker)}"
    if evidence and evidence.agent:
        return f"{evidence.agent} suggested this"
    if evidence and _was_heard(evidence):
        program = PROGRAMS.get(evidence.source_format) if evidence.source_format else None
        where = f"{program} conversation" if program else "in a conversation"
        if evidence.speaker and memory and memory.source_type is SourceType.INFERRED:
            return dotted(f"Inferred from what {_speaker(evidence.speaker)} said", where)
        # Only an assistant goes without a name there.
        return dotted(f"{evidence.speaker or 'The assistant'} said this", where)
    if evidence and evidence.speaker:
        return f"{evidence.speaker} said this"
    if evidence and evidence.source_name:
        return f"From {source_of(evidence)}"
    if memory and memory.kind is Kind.EPISODE and memory.statement.startswith("Rejected: “"):
        return "From a proposal that you rejected"
    return "You added this"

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
from app.translation import tr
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
ENTITY_PLURALS = {
    EntityKind.PERSON: "people",
    EntityKind.PROJECT: "projects",
    EntityKind.ORGANISATION: "organisations",
    EntityKind.THING: "things",
}
SOURCE_TYPES = {
    SourceType.EXPLICIT: tr("Stated outright"),
    SourceType.OBSERVED: tr("Observed"),
    SourceType.INFERRED: tr("Inferred, never stated"),
    SourceType.EXTERNAL: tr("A document or web page"),
}
PROGRAMS = {
    SourceFormat.CLAUDE_CODE: "Claude Code",
    SourceFormat.CODEX: "Codex",
    SourceFormat.CHATGPT: "ChatGPT",
    SourceFormat.CLAUDE_AI: "Claude.ai",
}
USEFUL, LOUD = tr("Useful later"), tr("Stood out")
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
    return tr("on ") * on + day(moment).removesuffix(f" {today.year}")


def when_exactly(moment: Moment, today: date) -> str:
    if not isinstance(moment, datetime):
        return when(moment, today)
    elsewhere = moment.utcoffset() != moment.astimezone().utcoffset()
    return f"{when(moment, today)} {moment:%H:%M}" + (f" {moment:%Z}" if elsewhere else "")


def days_left(end: datetime, today: date) -> str:
    days = (end.astimezone().date() - today).days
    return tr("{days} left", days=counted(days, "day")) if days > 0 else tr("last day")


def repeats(memory: MemoryView) -> str | None:
    times = memory.times_proposed
    return tr("Proposed {times:,} times, shown once", times=times) if times > 1 else None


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
        tr("about {names}", names=listed([in_sentence(one) for one in subjects.values()]))
        if subjects
        else None,
        tr("in {name}", name=project.name) if project and in_project else None,
    )
    who = first.agent if first and first.agent and undecided else _origin(memory, first)
    dated = when(memory.said_at or memory.created_at.astimezone(), today)
    if first and memory.reworded_at:
        who = tr(
            "You reworded this {day}", day=when(memory.reworded_at.astimezone(), today, on=True)
        )
        dated = tr(
            "originally from {speaker}", speaker=_speaker(first.speaker or "") or source_of(first)
        )
    elif _came_undated(memory):
        dated = tr("imported {dated}", dated=dated)
    return dotted(
        sentence_case(topic),
        tr("Back {day}", day=when(back.astimezone(), today)) if back else None,
        sentence_case(days_left(end, today)) if end else None,
        repeats(memory),
        who,
        counted(len(memory.evidence), "source") if len(memory.evidence) > 1 else None,
        dated,
        replaced and tr("replaced {replaced}", replaced=quoted(replaced)),
        tr("ends when {milestone} is complete", milestone=memory.milestone) if hangs else None,
        memory.reason and tr("your reason: {reason}", reason=memory.reason),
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
        who = tr(
            "{agent} says that {speaker} said this",
            agent=evidence.agent,
            speaker=_speaker(evidence.speaker),
        )
    elif _was_heard(evidence):
        # The quote was said, even where the memory is only inferred from it.
        who = _origin(None, evidence)
    elif evidence.source_id and not evidence.agent:
        who, moment = (
            evidence.speaker or "",
            moment if evidence.said_at else tr("imported {moment}", moment=moment),
        )
    else:
        who = _origin(memory, evidence)
    # A message's id in its file means nothing to a reader.
    return sentence_case(dotted(who, moment, None if _was_heard(evidence) else evidence.source_ref))


def quote_caution(evidence: EvidenceView) -> Tag | None:
    missing = evidence.quote and evidence.quote_found is False
    if evidence.agent and evidence.quote and evidence.quote_found:
        return Tag(tr("Found in the conversation"), Tone.GOOD)
    return Tag(tr("Not found in the source"), Tone.DANGER) if missing else None


def score_words(score: Score) -> str:
    reasons = "; ".join(reason[:1].lower() + reason[1:] for reason in score.reasons)
    return ": ".join(filter(None, (_level(score.value), reasons)))


def confidence_words(memory: MemoryView, today: date) -> str:
    level = _level(memory.confidence)
    confirmed = when(memory.confirmed_at.astimezone(), today)
    unconfirmed = _came_undated(memory) and memory.confirmed_at <= memory.created_at
    if memory.fading:
        return tr(
            "{level}, fading; {value} {confirmed}",
            level=level,
            value="imported" if unconfirmed else tr("last confirmed"),
            confirmed=confirmed,
        )
    basis = (
        tr("no date in its source")
        if unconfirmed
        else tr("confirmed {confirmed}", confirmed=confirmed)
    )
    # Nobody has vouched for a proposal yet.
    words = level if memory.status in UNDECIDED else f"{level}, {basis}"
    return tr("{words}; pinned, so it does not fade", words=words) if memory.pinned else words


def _came_undated(memory: MemoryView) -> bool:
    return not memory.said_at and any(e.source_id and not e.agent for e in memory.evidence[:1])


def _was_heard(evidence: EvidenceView) -> bool:
    """In a conversation, which a vault that was filled from an export does not have."""
    return bool(evidence.message_id) or evidence.source_format in CONVERSATION_FORMATS


def _level(value: float) -> str:
    return tr("High") if value >= 0.75 else tr("Medium") if value >= 0.45 else tr("Low")


def _speaker(name: str) -> str:
    return "you" if name == OWNER_NAME else name


def _origin(memory: MemoryView | None, evidence: EvidenceView | None) -> str:
    if evidence and evidence.agent and evidence.speaker and evidence.quote_found is not False:
        return tr(
            "{agent}, citing {speaker}", agent=evidence.agent, speaker=_speaker(evidence.speaker)
        )
    if evidence and evidence.agent:
        return tr("{agent} suggested this", agent=evidence.agent)
    if evidence and _was_heard(evidence):
        program = PROGRAMS.get(evidence.source_format) if evidence.source_format else None
        where = (
            tr("{program} conversation", program=program) if program else tr("in a conversation")
        )
        if evidence.speaker and memory and memory.source_type is SourceType.INFERRED:
            return dotted(
                tr("Inferred from what {speaker} said", speaker=_speaker(evidence.speaker)), where
            )
        # Only an assistant goes without a name there.
        return dotted(
            tr("{speaker} said this", speaker=evidence.speaker or tr("The assistant")), where
        )
    if evidence and evidence.speaker:
        return tr("{speaker} said this", speaker=evidence.speaker)
    if evidence and evidence.source_name:
        return tr("From {source_of}", source_of=source_of(evidence))
    if memory and memory.kind is Kind.EPISODE and memory.statement.startswith("Rejected: “"):
        return tr("From a proposal that you rejected")
    return tr("You added this")

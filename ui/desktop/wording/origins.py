"""Who said a memory, where and when."""

from datetime import date

from app.beliefs.names import OWNER_NAME
from app.beliefs.views import EvidenceView, MemoryView
from app.exchange.origins import origin_of
from app.exchange.sources import CONVERSATION_FORMATS, FORMAT_NAMES, is_pasted
from app.review.episodes import tells_of_rejection
from app.translation import tr, translated, trn
from app.vocabulary import SourceFormat, SourceType, Status
from app.wording import counted, listed
from ui.desktop.widgets import Tone
from ui.desktop.wording.dates import days_left, when, when_exactly
from ui.desktop.wording.entities import in_sentence, name_in_sentence
from ui.desktop.wording.labels import UNDECIDED, Tag
from ui.desktop.wording.phrases import dotted, quoted, sentence_case, shortened

PROGRAMS = {
    SourceFormat.CLAUDE_CODE: "Claude Code",
    SourceFormat.CODEX: "Codex",
    SourceFormat.CHATGPT: "ChatGPT",
    SourceFormat.CLAUDE_AI: "Claude.ai",
}
# A longer name would push the origin off the end of a row.
_LONGEST_NAME = 32


def repeats(memory: MemoryView) -> str | None:
    times = memory.times_proposed
    if times <= 1:
        return None
    return trn("Proposed {count} time, shown once", "Proposed {count} times, shown once", times)


def origin_line(
    memory: MemoryView, today: date, page_entity_id: str | None = None, replaced: str | None = None
) -> str:
    """Whom it is about comes first, as the end may be cut off, unless the page says so."""
    back = memory.snoozed_until
    end = memory.lapses_at if memory.status is Status.SET_ASIDE else None
    hangs = memory.milestone and memory.status is Status.CURRENT
    who, dated = _who_and_when(memory, today)
    return dotted(
        sentence_case(_topic(memory, page_entity_id)),
        tr("Back {day}", day=when(back.astimezone(), today)) if back else None,
        sentence_case(days_left(end, today)) if end else None,
        repeats(memory),
        who,
        counted(len(memory.evidence), "source") if len(memory.evidence) > 1 else None,
        dated,
        replaced and tr("replaced {earlier}", earlier=quoted(replaced)),
        tr("ends when {milestone} is complete", milestone=memory.milestone) if hangs else None,
        memory.reason and tr("your reason: {reason}", reason=memory.reason),
    )


def source_title(name: str, format_: SourceFormat | None) -> str:
    """A program's own name for its store, such as "workspace", says little by itself."""
    telling = "/" in name or is_pasted(name) or format_ in CONVERSATION_FORMATS
    if format_ and origin_of(format_) and not telling:
        return f"{name} ({translated(FORMAT_NAMES[format_])})"
    return name


def source_of(evidence: EvidenceView) -> str:
    return source_title(evidence.source_name or "", evidence.source_format)


def attribution(evidence: EvidenceView, today: date, memory: MemoryView | None = None) -> str:
    moment = when_exactly(evidence.said_at or evidence.recorded_at.astimezone(), today)
    if evidence.agent and evidence.speaker and not evidence.quote_found:
        who = _hearsay(evidence.agent, evidence.speaker)
    elif _was_heard(evidence):
        # The quote was said, even where the memory is only inferred from it.
        who = _origin(None, evidence)
    elif evidence.source_id and not evidence.agent:
        who = evidence.speaker or ""
        moment = moment if evidence.said_at else tr("imported {day}", day=moment)
    else:
        who = _origin(memory, evidence)
    # A message's id in its file means nothing to a reader.
    return sentence_case(dotted(who, moment, None if _was_heard(evidence) else evidence.source_ref))


def quote_caution(evidence: EvidenceView) -> Tag | None:
    missing = evidence.quote and evidence.quote_found is False
    if evidence.agent and evidence.quote and evidence.quote_found:
        return Tag(tr("Found in the conversation"), Tone.GOOD)
    return Tag(tr("Not found in the source"), Tone.DANGER) if missing else None


def came_undated(memory: MemoryView) -> bool:
    return not memory.said_at and any(e.source_id and not e.agent for e in memory.evidence[:1])


def _topic(memory: MemoryView, page_entity_id: str | None) -> str:
    ends = (memory.subject, memory.object)
    subjects = {
        one.id: shortened(in_sentence(one), _LONGEST_NAME)
        for one in ends
        if one and one.id != page_entity_id
    }
    project = memory.project
    return dotted(
        tr("about {names}", names=listed(list(subjects.values()))) if subjects else None,
        tr("in {project}", project=shortened(project.name, _LONGEST_NAME))
        if project and project.id not in (page_entity_id, *subjects)
        else None,
    )


def _who_and_when(memory: MemoryView, today: date) -> tuple[str, str]:
    first = memory.evidence[0] if memory.evidence else None
    if first and memory.reworded_at:
        reworded = when(memory.reworded_at.astimezone(), today, on=True)
        origin = name_in_sentence(first.speaker or "") or source_of(first)
        return (
            tr("You reworded this {on_day}", on_day=reworded),
            tr("originally from {origin}", origin=origin),
        )
    proposer = first.agent if first and memory.status in UNDECIDED else None
    dated = when(memory.said_at or memory.created_at.astimezone(), today)
    return (
        proposer or _origin(memory, first),
        tr("imported {day}", day=dated) if came_undated(memory) else dated,
    )


def _was_heard(evidence: EvidenceView) -> bool:
    """In a conversation, which a vault that was filled from an export does not have."""
    return bool(evidence.message_id) or evidence.source_format in CONVERSATION_FORMATS


def _origin(memory: MemoryView | None, evidence: EvidenceView | None) -> str:
    if evidence and evidence.agent and evidence.speaker and evidence.quote_found is not False:
        speaker = name_in_sentence(evidence.speaker)
        return tr("{agent}, citing {speaker}", agent=evidence.agent, speaker=speaker)
    if evidence and evidence.agent:
        return tr("{agent} suggested this", agent=evidence.agent)
    if evidence and _was_heard(evidence):
        inferred = memory is not None and memory.source_type is SourceType.INFERRED
        speaker = evidence.speaker or ""
        who = _inferred_from(speaker) if speaker and inferred else _said_by(speaker)
        return dotted(who, _conversation(evidence))
    if evidence and evidence.speaker:
        return _said_by(evidence.speaker)
    if evidence and evidence.source_name:
        return tr("From {source}", source=source_of(evidence))
    if memory and tells_of_rejection(memory.kind, memory.statement):
        return tr("From a proposal that you rejected")
    return tr("You added this")


def _conversation(evidence: EvidenceView) -> str:
    program = PROGRAMS.get(evidence.source_format) if evidence.source_format else None
    return tr("{program} conversation", program=program) if program else tr("in a conversation")


def _said_by(speaker: str) -> str:
    """Only the assistant of a conversation goes without a name."""
    if speaker == OWNER_NAME:
        return tr("You said this")
    return tr("{speaker} said this", speaker=speaker) if speaker else tr("The assistant said this")


def _inferred_from(speaker: str) -> str:
    if speaker == OWNER_NAME:
        return tr("Inferred from what you said")
    return tr("Inferred from what {speaker} said", speaker=speaker)


def _hearsay(agent: str, speaker: str) -> str:
    if speaker == OWNER_NAME:
        return tr("{agent} says that you said this", agent=agent)
    return tr("{agent} says that {speaker} said this", agent=agent, speaker=speaker)

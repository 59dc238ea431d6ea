"""Memories as lines for a person to read."""

from collections.abc import Iterable, Iterator

from app import wording
from app.beliefs.detail import HistoryEntry, MemoryDetail, Reader
from app.beliefs.untouched import untouched_in_full
from app.beliefs.views import EvidenceView, MemoryView
from app.history.telling import deed_elsewhere
from app.vocabulary import Certainty, Moment, Status
from ui.cli.documents import flags_of
from ui.cli.life_layout import (
    believed_span,
    ended_exception_lines,
    ending_in_words,
    exception_lines,
    lineage_lines,
    true_until,
)
from ui.cli.lines import in_words, local_time, section
from ui.cli.lines import shortened as shortened
from ui.cli.lines import table as table
from ui.cli.reasons import flag_reasons, why_proposed


def memory_lines(memories: Iterable[MemoryView]) -> Iterator[str]:
    """A rule is never shown without its exceptions, nor a proposal as settled."""
    for memory in memories:
        about = (one.name for one in (memory.subject, memory.project) if one)
        remarks = [
            *dict.fromkeys(about),
            *([in_words(memory.status)] if memory.status is not Status.CURRENT else []),
            *([memory.certainty] if memory.certainty is not Certainty.FIRM else []),
            *map(in_words, flags_of(memory)),
            *(["disputed"] if memory.disputed else []),
            *([f"snoozed until {wording.local_day(at)}"] if (at := memory.snoozed_until) else []),
        ]
        yield f"{memory.id}  {memory.statement}" + (f"  [{' · '.join(remarks)}]" if remarks else "")
        for exception in exception_lines(memory):
            yield f"{'':{len(memory.id)}}  Exception: {exception}"


def detail_lines(detail: MemoryDetail, readers: list[str] | None = None) -> list[str]:
    """`readers` are the agents that may read it, if it is sensitive."""
    memory = detail.memory
    may_read = [] if readers is None else readers or ["No agent"]
    return [
        *memory.statement.split("\n"),
        "",
        *(f"{label:13}{value}" for label, value in _facts(detail) if value),
        *section("Exceptions", exception_lines(memory)),
        *section("Exceptions that have ended", ended_exception_lines(memory)),
        *section("What replaced what, oldest first", lineage_lines(detail.lineage, memory.id)),
        *section("Needs a closer look", flag_reasons(memory).values()),
        *section("Could be about", (one.name for one in detail.could_be)),
        *section("Contradicted by", memory_lines(detail.rivals)),
        *section("Sensitive, and readable by", may_read),
        *section("Read by", map(_reading, detail.read_by)),
        *section("Where it came from", (x for one in memory.evidence for x in _evidence(one))),
        *section("In the program it came from", untouched_in_full(memory.origins)),
        *section("History", (line for entry in detail.history for line in _history(entry))),
        *section("Copies in the vault", detail.copies_inside),
        *section("Copies elsewhere", detail.copies_outside),
    ]


def _facts(detail: MemoryDetail) -> list[tuple[str, str | None]]:
    memory = detail.memory
    ending = ending_in_words(memory)
    return [
        ("Id", memory.id),
        ("Status", in_words(memory.status)),
        ("Why", why_proposed(memory)),
        ("Reason", memory.reason),
        ("Kind", in_words(memory.kind)),
        ("About", f"{memory.subject.name} ({memory.subject.kind})" if memory.subject else None),
        ("Relation", f"{memory.relation} {memory.object.name}" if memory.object else None),
        ("Project", memory.project.name if memory.project else "none (personal)"),
        ("Value", memory.attribute and f"{memory.attribute} = {memory.value}"),
        ("Certainty", memory.certainty),
        ("Authority", memory.authority),
        ("Confidence", f"{memory.confidence:.0%} ({memory.source_type})"),
        ("Marks", ", ".join(map(in_words, flags_of(memory)))),
        ("Said", _day(memory.said_at)),
        ("True from", _day(memory.valid_from)),
        ("True until", true_until(memory)),
        ("Believed", believed_span(memory)),
        ("Ends", ending),
        ("Expires", _day(memory.expires)),
        ("Milestone", memory.milestone),
        ("Review on", _day(memory.next_review) if ending else None),
        ("Lapses", wording.local_day(memory.lapses_at) if memory.lapses_at else None),
        ("Link", memory.link),
        ("Replaces", _reference(detail.replaces)),
        ("Replaced by", _reference(detail.replaced_by)),
    ]


def _evidence(evidence: EvidenceView) -> Iterator[str]:
    origin = evidence.source_name or evidence.agent or "Added by you"
    when = _day(evidence.said_at) or wording.local_day(evidence.recorded_at)
    yield " · ".join(filter(None, [origin, evidence.source_ref, evidence.speaker, when]))
    if evidence.quote:
        yield from (f"  > {line}" for line in evidence.quote.split("\n"))
    if evidence.quote and evidence.quote_found is False:
        yield "  These words were not found in the source."
    if evidence.message_id:
        yield f"  In a stored conversation: memlens conversation show {evidence.message_id}"


def _reading(reader: Reader) -> str:
    times = wording.counted(reader.times, "time")
    return f"{reader.agent} · {times} · last on {local_time(reader.last_read_at)}"


def _history(entry: HistoryEntry) -> Iterator[str]:
    parts = f" ({', '.join(entry.changed)})" if entry.changed else ""
    status, step = in_words(entry.status), f"{entry.by}: {in_words(entry.action)}{parts}"
    if entry.elsewhere:
        status, step = "elsewhere", f"{entry.by} {deed_elsewhere(entry.action)}"
    yield f"{'no date' if entry.undated else wording.local_day(entry.at):>11}  {status:10}  {step}"
    if entry.previous_statement:
        yield f"{'':25}Before: {entry.previous_statement}"


def _day(moment: Moment | None) -> str | None:
    return wording.day(moment) if moment else None


def _reference(memory: MemoryView | None) -> str | None:
    return f"{memory.id}  {memory.statement}" if memory else None

"""When a memory was true and believed, why it ends, and what replaced what."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from app import wording
from app.beliefs.ageing import Ending, never_held
from app.beliefs.views import MemoryView
from app.vocabulary import Moment, Status


def ending_in_words(memory: MemoryView) -> str | None:
    """Only of one that has not ended."""
    if memory.status not in (Status.CURRENT, Status.PENDING):
        return None
    match memory.ending:
        case Ending.DATE if memory.expires:
            return _end_date(memory.expires)
        case Ending.MILESTONE:
            return f"when the milestone “{memory.milestone}” is complete"
        case Ending.PROJECT if memory.project:
            return f"when {memory.project.name} closes"
        case Ending.PINNED:
            return "only when you end it, as it is pinned"
    return "when you say so; you are asked at its review"


def true_until(memory: MemoryView) -> str | None:
    """Memlens notes in UTC when it ends a memory. A time that was given keeps its own date."""
    end = memory.valid_until
    if never_held(memory.valid_from, end):
        return "never true, as it turned out"
    if isinstance(end, datetime) and end.tzinfo == UTC and end != memory.expires:
        return wording.local_day(end)
    return wording.day(end) if end else None


def believed_span(memory: MemoryView) -> str | None:
    start, end = memory.believed_from, memory.believed_until
    return (
        _span(wording.local_day(start), wording.local_day(end) if end else None) if start else None
    )


def lineage_lines(lineage: Iterable[MemoryView], shown_id: str) -> Iterator[str]:
    for one in lineage:
        start = wording.day(one.valid_from) if one.valid_from else None
        remarks = [one.status, _span(start, true_until(one)), "this one" * (one.id == shown_id)]
        yield f"{one.id}  {one.statement}  [{' · '.join(filter(None, remarks))}]"
        yield from (f"{'':{len(one.id)}}  Exception: {line}" for line in exception_lines(one))


def exception_lines(memory: MemoryView) -> Iterator[str]:
    for text, until in memory.exceptions_in_force:
        yield f"{text} (until {wording.day(until)})" if until else text


def ended_exception_lines(memory: MemoryView) -> Iterator[str]:
    for text, until in memory.exceptions:
        if until and (text, until) not in memory.exceptions_in_force:
            yield f"{text} (ended {wording.day(until)})"


def _end_date(end: Moment) -> str:
    if isinstance(end, datetime):
        return f"on {wording.day(end)} at {end:%H:%M} {end.tzname()}"
    return f"at the end of {wording.day(end)}"


def _span(start: str | None, end: str | None) -> str:
    if start and end:
        return f"from {start} until {end}"
    return f"since {start}" if start else f"until {end}" if end else ""

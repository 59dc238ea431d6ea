"""What a card says. What needs care comes last, next to the question."""

from app import wording
from app.beliefs.detail import MemoryDetail
from app.beliefs.views import MemoryView
from app.review.requests import WISHES, RequestView
from app.vocabulary import Certainty, Status
from ui.cli import reasons
from ui.cli.inbox_layout import STALE_REQUEST
from ui.cli.life_layout import exception_lines
from ui.cli.lines import in_words, local_time, shortened
from ui.cli.review.dialogue import Card

_LONGEST_QUOTE = 600


def proposal_card(detail: MemoryDetail) -> Card:
    memory = detail.memory
    yield from _content("Says", memory)
    yield "From", f"{_origin(memory)}, {local_time(memory.created_at)}"
    yield "Source", ", ".join(filter(None, [memory.source_type, memory.source_ref]))
    if quoted := next((one for one in memory.evidence if one.quote), None):
        words = f"“{shortened(quoted.quote or '', _LONGEST_QUOTE)}”"
        words += " (not found in the source)" if quoted.quote_found is False else ""
        yield "Quote", f"{quoted.speaker}: {words}" if quoted.speaker else words
    yield "Why", reasons.why_proposed(memory)
    if detail.replaces:
        yield "Replaces", _other(detail.replaces)
    yield from (("Contradicts", _other(rival)) for rival in detail.rivals)
    yield from (("Take care", reason) for reason in reasons.flag_reasons(memory).values())
    yield "Lapses", reasons.lapse_warning(memory)


def request_card(request: RequestView) -> Card:
    yield "From", f"{request.agent}, {local_time(request.requested_at)}"
    yield "Asks you to", f"{WISHES[request.action]} this memory"
    yield from _content("Memory", request.memory)
    yield "New wording", request.statement
    yield "Its reason", request.reason
    yield "Take care", STALE_REQUEST if request.stale else None


def _content(label: str, memory: MemoryView) -> Card:
    """All that an agent would be given, so that nothing is approved unseen."""
    yield label, memory.statement
    yield from (("Exception", text) for text in exception_lines(memory))
    yield "Value", memory.attribute and f"{memory.attribute} = {memory.value}"
    yield "Relation", f"{memory.relation} {memory.object.name}" if memory.object else None
    yield "Link", memory.link
    yield "Triggers", ", ".join(memory.triggers)
    yield "Ends", wording.day(memory.expires) if memory.expires else memory.milestone
    filed = [
        in_words(memory.kind),
        None if memory.certainty is Certainty.FIRM else memory.certainty,
        f"about {memory.subject.name}" if memory.subject else None,
        f"in {memory.project.name}" if memory.project else "personal",
    ]
    yield "Filed as", " · ".join(filter(None, filed))


def _origin(memory: MemoryView) -> str:
    files = (one.source_name for one in memory.evidence if one.source_name)
    return reasons.proposers(memory) or next(files, "You")


def _other(memory: MemoryView) -> str:
    status = "also waiting" if memory.status is Status.PENDING else in_words(memory.status)
    said = wording.day(memory.said_at) if memory.said_at else wording.local_day(memory.created_at)
    exceptions = "".join(f" · Exception: {text}" for text in exception_lines(memory))
    return f"{memory.statement}{exceptions} ({status}; {_origin(memory)}, {said})"

"""All that the pane shows of one memory, worked out away from the GUI thread."""

from dataclasses import dataclass
from datetime import date

from app.beliefs.detail import MemoryDetail, memory_detail
from app.search.marks import changed_spans, supporting_span
from app.vault import Vault
from app.vocabulary import Status
from ui.desktop.widgets import Span


@dataclass(frozen=True, slots=True)
class Reading:
    detail: MemoryDetail
    today: date
    # For each piece of evidence, the part of its quote that the statement rests on.
    supports: list[list[Span]]
    # The words removed and added, when approving would replace a current memory.
    difference: tuple[list[Span], list[Span]] | None


def read_memory(vault: Vault, memory_id: str) -> Reading:
    detail = memory_detail(vault, memory_id)
    memory, old = detail.memory, detail.replaces
    undecided = memory.status in (Status.PENDING, Status.REJECTED)
    return Reading(
        detail,
        vault.clock().astimezone().date(),
        [supporting_span(one.quote or "", memory.statement) for one in memory.evidence],
        changed_spans(old.statement, memory.statement)
        if undecided and old and old.status is Status.CURRENT
        else None,
    )

"""All that the pane shows of one memory, worked out away from the GUI thread."""

from dataclasses import dataclass
from datetime import date

from app.agents.sharing import Sharing, sharing_of
from app.beliefs.detail import MemoryDetail, memory_detail
from app.beliefs.then import Then
from app.beliefs.views import EntityLabel, MemoryView, memory_views
from app.review.batches import Batch, batches_with
from app.review.newcomers import new_people
from app.search.marks import changed_spans, supporting_span
from app.vault import Vault
from app.vocabulary import Status
from ui.desktop.widgets import Span
from ui.desktop.wording import UNDECIDED, today_in

# The words that only the first text has, and those that only the second has.
Difference = tuple[list[Span], list[Span]]


@dataclass(frozen=True, slots=True)
class Reading:
    detail: MemoryDetail
    today: date
    # For each piece of evidence, the part of its quote that the statement rests on.
    supports: list[list[Span]]
    # The words removed and added, when approving would replace a current memory.
    difference: Difference | None
    # From each of its rivals to the memory.
    disagreements: tuple[Difference, ...] = ()
    # Those whom approving it would let be remembered.
    new_people: tuple[EntityLabel, ...] = ()
    batches: tuple[Batch, ...] = ()
    # None unless it is sensitive and was approved.
    sharing: tuple[Sharing, ...] | None = None
    # The day that the list shows, unless that is today, and the memory as it stood then.
    then: Then | None = None
    earlier: MemoryView | None = None

    @property
    def contested(self) -> bool:
        """It waits, and a current memory says otherwise."""
        waits = self.detail.memory.status is Status.PENDING
        return waits and any(one.status is Status.CURRENT for one in self.detail.rivals)


def read_memory(vault: Vault, memory_id: str, then: Then | None = None) -> Reading:
    detail = memory_detail(vault, memory_id)
    memory, old = detail.memory, detail.replaces
    undecided = memory.status in UNDECIDED
    return Reading(
        detail,
        today_in(vault),
        [supporting_span(one.quote or "", memory.statement) for one in memory.evidence],
        changed_spans(old.statement, memory.statement)
        if undecided and old and old.status is Status.CURRENT
        else None,
        tuple(changed_spans(rival.statement, memory.statement) for rival in detail.rivals),
        new_people(vault, memory),
        batches_with(vault, memory),
        tuple(sharing_of(vault, [memory.id])) if memory.sensitive and not undecided else None,
        then,
        next(iter(memory_views(vault, [memory.id], then)), None) if then else None,
    )

"""All that the pane shows of one memory, worked out away from the GUI thread."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from app.agents.registry import find_agent
from app.agents.sharing import Sharing, sharing_of
from app.beliefs.detail import MemoryDetail, memory_detail
from app.beliefs.directory import entity_page
from app.beliefs.then import Then
from app.beliefs.views import EntityLabel, MemoryView, memory_views
from app.conversations.reading import passage_of
from app.review.inbox import InboxTab, waiting_from
from app.search.browse import Selection, browse, browse_inbox
from app.search.marks import changed_spans, supporting_span
from app.translation import tr
from app.vault import Vault
from app.vocabulary import Consent, EntityKind, Flag, Status
from ui.desktop.widgets import Span
from ui.desktop.wording import UNDECIDED, shortened, today_in

# The words that only the first text has, and those that only the second has.
Difference = tuple[list[Span], list[Span]]

_LONGEST_REFERENCE = 32


class Batch(NamedTuple):
    """All that waits from where a card came from, itself included."""

    origin: str
    ids: list[str]
    snoozed: int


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
    undecided, waits = memory.status in UNDECIDED, memory.status is Status.PENDING
    return Reading(
        detail,
        today_in(vault),
        [supporting_span(one.quote or "", memory.statement) for one in memory.evidence],
        changed_spans(old.statement, memory.statement)
        if undecided and old and old.status is Status.CURRENT
        else None,
        tuple(changed_spans(rival.statement, memory.statement) for rival in detail.rivals),
        _new_people(vault, memory) if waits and Flag.NEW_PERSON in memory.flags else (),
        _batches(vault, memory) if waits else (),
        tuple(sharing_of(vault, [memory.id])) if memory.sensitive and not undecided else None,
        then,
        next(iter(memory_views(vault, [memory.id], then)), None) if then else None,
    )


def _new_people(vault: Vault, memory: MemoryView) -> tuple[EntityLabel, ...]:
    """Of a relation's two ends, only one may be new."""

    def is_new(person: EntityLabel) -> bool:
        known = entity_page(vault, person.id).entity
        return not (known.is_owner or known.current) and known.consent is Consent.NOT_ASKED

    ends = (memory.subject, memory.object)
    return tuple(one for one in ends if one and one.kind is EntityKind.PERSON and is_new(one))


def _citing(vault: Vault, memory: MemoryView, ref: str) -> tuple[str, list[str]]:
    """An import's reference names a part of its source, and another source may have its like."""
    ids = waiting_from(vault, source_ref=ref)
    source_id = next(one.source_id for one in memory.evidence if one.source_ref == ref)
    if not source_id or len(ids) < 2:
        return tr("this source"), ids
    own = set(browse(vault, Selection(status=Status.PENDING, source_id=source_id)).ids)
    return shortened(ref, _LONGEST_REFERENCE), [id_ for id_ in ids if id_ in own]


def _batches(vault: Vault, memory: MemoryView) -> tuple[Batch, ...]:
    found = []
    # A message's id in its source names no more than the message, and recurs in other files.
    if message_id := next((one.message_id for one in memory.evidence if one.message_id), None):
        within = passage_of(vault, message_id).conversation_id
        found.append((tr("this conversation"), waiting_from(vault, conversation_id=within)))
    elif memory.source_ref:
        found.append(_citing(vault, memory, memory.source_ref))
    if agent := next((one.agent for one in memory.evidence if one.agent), None):
        found.append((tr("this agent"), waiting_from(vault, agent_id=find_agent(vault, agent).id)))
    found = [(origin, ids) for origin, ids in found if len(ids) > 1 and memory.id in ids]
    snoozed = set(browse_inbox(vault, InboxTab.SNOOZED).ids if found else ())
    return tuple(Batch(origin, ids, len(snoozed.intersection(ids))) for origin, ids in found)

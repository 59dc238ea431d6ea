"""One use case's writes. They are gathered first and then stored in one transaction,
together with the index, the summaries, the undo step and the activity log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

from app.beliefs.untouched import left_untouched
from app.briefs.summaries import rebuild_summaries, update_summaries
from app.exchange.origins import Origin
from app.progress import Progress
from app.search.indexing import Names, index_memories, indexed_alike, reindex_entities
from app.translation import tr
from store.records import Agent, Entity, Evidence, Memory, Milestone, Source, Versioned, altered
from store.tables.conflicts import Conflict, Conflicts
from store.tables.proposals import Proposed
from store.tables.undo import UndoItem
from store.tables.upkeep import ToldApart
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Status

V = TypeVar("V", bound=Versioned)


@dataclass(frozen=True, slots=True)
class Done:
    """What a use case did. Pass `undo_step` to `undo` to take back exactly this."""

    action: Action
    memory_ids: tuple[str, ...]
    entity_ids: tuple[str, ...] = ()
    undo_step: int | None = None
    # Something unexpected that the owner should be told.
    notice: str | None = None
    # The other programs that still have, as it was, what this corrected or ended.
    untouched: tuple[Origin, ...] = ()


@dataclass(slots=True)
class Edits(Generic[V]):
    added: dict[str, V] = field(default_factory=dict)
    # The history that added records bring with them.
    earlier: list[V] = field(default_factory=list)
    revised: dict[str, tuple[V, V]] = field(default_factory=dict)

    @property
    def ids(self) -> tuple[str, ...]:
        return (*self.added, *self.revised)

    def latest(self, record: V) -> V:
        if record.id in self.revised:
            return self.revised[record.id][1]
        return self.added.get(record.id, record)

    def undo_items(self) -> list[UndoItem]:
        return [
            *(UndoItem(record.id, None, record.revision) for record in self.added.values()),
            *(UndoItem(old.id, old.revision, new.revision) for old, new in self.revised.values()),
        ]


class Change:
    """Made on a reading transaction and never applied, it serves as a preview."""

    def __init__(
        self, vault: Vault, transaction: Transaction, action: Action, actor: str = Actor.OWNER
    ) -> None:
        self.vault = vault
        self.tx = transaction
        self.action = action
        # The log may be more exact than history and undo.
        self.logged_as = action
        self.actor = actor
        self.now = vault.clock()
        self.memories = Edits[Memory]()
        self.entities = Edits[Entity]()
        self.evidence: list[Evidence] = []
        self.sources: list[Source] = []
        self.milestones: list[Milestone] = []
        self.agents: list[Agent] = []
        self.conflicts: list[Conflict] = []
        self.proposed: list[Proposed] = []
        # Agents' requests that this change answers; undoing it opens them again.
        self.answered_request_ids: list[str] = []
        self.told_apart: list[ToldApart] = []
        # Of the milestones and pairs that this change completed, settled or opened again.
        self._times_before: dict[str, datetime | None] = {}
        self.refusals: dict[Action, int] = {}
        # Arrivals that the gate judged by their words alone, as there were so many.
        self.unread_by_meaning = 0
        self.undoable = actor == Actor.OWNER and action is not Action.UNDO
        self.undo_step: int | None = None
        self._untouched: tuple[Origin, ...] = ()
        self._whole: Change | None = None
        self._stored_items: dict[str, UndoItem] = {}

    @contextmanager
    def part(self, progress: Progress | None = None) -> Iterator["Change"]:
        """It is stored at once, so that later parts see it, and undone with the whole."""
        part = Change(self.vault, self.tx, self.action, self.actor)
        part.now, part._whole = self.now, self
        yield part
        part.apply(progress or Progress())

    def note_created(self, ids: Iterable[str]) -> None:
        """Records without revisions that are stored already, for undo to remove."""
        self._note_stored(UndoItem(id_, None, 0) for id_ in ids)

    def note_marked(self, message_ids: Iterable[str]) -> None:
        """Messages that were marked as offered, for undo to hold back again."""
        self._note_stored(UndoItem(id_, 0, 0) for id_ in message_ids)

    def _note_stored(self, items: Iterable[UndoItem]) -> None:
        for item in items:
            first = self._stored_items.get(item.record_id, item)
            self._stored_items[item.record_id] = first._replace(revision_after=item.revision_after)

    def stamp(self, action: Action | None = None) -> dict[str, Any]:
        return {"action": action or self.action, "changed_by": self.actor, "changed_at": self.now}

    def revise(self, record: V, action: Action | None = None, /, **fields: Any) -> V:
        """However often a record is revised in one change, it gains one revision."""
        edits: Edits[Any] = self.memories if isinstance(record, Memory) else self.entities
        revised: V = altered(edits.latest(record), **fields)
        if record.id in edits.added:
            edits.added[record.id] = revised
            return revised
        stored = edits.revised[record.id][0] if record.id in edits.revised else record
        revised = altered(revised, revision=stored.revision + 1, **self.stamp(action))
        edits.revised[record.id] = (stored, revised)
        return revised

    def backdate(self, memory: Memory, at: datetime) -> None:
        """For what time did to it, and is only being noted now."""
        stored, revised = self.memories.revised[memory.id]
        self.memories.revised[memory.id] = stored, replace(revised, changed_at=at)

    def complete(self, milestone: Milestone, at: datetime | None) -> None:
        self._times_before.setdefault(milestone.id, milestone.completed_at)
        self.tx.provenance.complete_milestones([milestone.id], at)

    def settle(self, table: Conflicts, pair: Conflict, at: datetime | None) -> None:
        self._times_before.setdefault(pair.id, pair.settled_at)
        table.settle([pair.id], at)

    def done(self, memory_ids: Sequence[str] | None = None, notice: str | None = None) -> Done:
        ids = self.memories.ids if memory_ids is None else tuple(memory_ids)
        return Done(self.action, ids, self.entities.ids, self.undo_step, notice, self._untouched)

    def apply(self, progress: Progress) -> None:
        self._store_context()
        self._store_memories(progress)
        for batch in progress.batches(tr("Saving where they came from"), self.evidence):
            self.tx.provenance.add_evidence(batch)
        self._queue_for_comparing()
        self._unsettle_reworded()
        self.tx.conflicts.add(self.conflicts)
        self.tx.upkeep.tell_apart(self.told_apart)
        self.tx.proposals.note(self.proposed)
        progress.report(tr("Updating summaries"))
        self._refresh_entities()
        if self.actor == Actor.OWNER:
            self._untouched = left_untouched(self.tx, self.action, self.memories.revised.values())
        self._record()

    def _store_context(self) -> None:
        for source in self.sources:
            self.tx.provenance.add_source(source)
        for agent in self.agents:
            self.tx.provenance.add_agent(agent)
        self.tx.entities.add(list(self.entities.added.values()), self.entities.earlier)
        self.tx.entities.revise([new for _, new in self.entities.revised.values()])
        for milestone in self.milestones:
            self.tx.provenance.add_milestone(milestone)

    def _store_memories(self, progress: Progress) -> None:
        names: Names = {}
        for added in progress.batches(tr("Saving memories"), list(self.memories.added.values())):
            self.tx.memories.add(added)
            index_memories(self.tx, added, names)
        self.tx.memories.add([], self.memories.earlier)
        pairs = list(self.memories.revised.values())
        for revised in progress.batches(tr("Saving memories"), pairs):
            self.tx.memories.revise([new for _, new in revised])
        reworded = [new for old, new in pairs if not indexed_alike(old, new)]
        self.tx.index.remove([memory.id for memory in reworded])
        index_memories(self.tx, reworded)

    def _queue_for_comparing(self) -> None:
        tx, revised = self.tx, self.memories.revised.values()
        moved = [(old, new) for old, new in revised if _claim(old) != _claim(new)]
        fresh = [*self.memories.added.values(), *(new for _, new in moved)]
        ids = [memory.id for memory in fresh if memory.status is Status.CURRENT]
        for old, new in self.entities.revised.values():
            if old.merged_into != new.merged_into:
                ids += tx.memories.ids_about(tx.entities.family_ids([new.id]), Status.CURRENT)
        # A memory is paired with only a few, so those that it leaves behind may have more.
        left = {old.id for old, _ in moved if old.status is Status.CURRENT}
        for table in (tx.conflicts, tx.duplicates) if left else ():
            for pair in table.involving(left):
                ids += {pair.memory_id, pair.other_memory_id} - left
        tx.upkeep.note_uncompared(ids)

    def _unsettle_reworded(self) -> None:
        tx, revised = self.tx, self.memories.revised.values()
        # That both may stand was said of other words.
        reworded = [new.id for old, new in revised if _words(old) != _words(new)]
        for table in (tx.conflicts, tx.duplicates) if reworded and self.undoable else ():
            for pair in table.involving(reworded):
                if pair.settled_at:
                    self.settle(table, pair, None)

    def _refresh_entities(self) -> None:
        renamed = {
            id_
            for old, new in self.entities.revised.values()
            if (old.name, old.aliases, old.merged_into) != (new.name, new.aliases, new.merged_into)
            for id_ in (old.id, old.merged_into, new.merged_into)
            if id_
        }
        reindex_entities(self.tx, renamed)
        rebuild_summaries(self.tx, renamed)
        update_summaries(self.tx, self.memories.added.values(), self.memories.revised.values())

    def _record(self) -> None:
        for refusal, count in self.refusals.items():
            self.tx.activity.log(self.now, self.actor, refusal, count=count)
        items = self.memories.undo_items() + self.entities.undo_items()
        items += [UndoItem(source.id, None, 0) for source in self.sources]
        items += [UndoItem(record.id, None, 0) for record in self._joined_evidence()]
        items += [UndoItem(id_, 0, 0) for id_ in self.answered_request_ids]
        items += [UndoItem(id_, 0, 0, before) for id_, before in self._times_before.items()]
        items += [UndoItem(pair.id, 0, 0) for pair in self.told_apart]
        if self._whole:
            self._whole._note_stored(items)
            return
        items += self._stored_items.values()
        if not items:
            return
        record_ids = [item.record_id for item in items]
        self.tx.activity.log(self.now, self.actor, self.logged_as, record_ids)
        if self.undoable:
            self.undo_step = self.tx.undo.push(self.action, items)

    def _joined_evidence(self) -> list[Evidence]:
        return [record for record in self.evidence if record.memory_id not in self.memories.added]


def _words(memory: Memory) -> tuple[object, ...]:
    return memory.statement, memory.attribute, memory.value


def _claim(memory: Memory) -> tuple[object, ...]:
    filed = (memory.subject_id, memory.object_id, memory.project_id)
    return *_words(memory), *filed, memory.kind, memory.status


@contextmanager
def changing(
    vault: Vault, action: Action, progress: Progress | None = None, actor: str = Actor.OWNER
) -> Iterator[Change]:
    with vault.write() as transaction:
        change = Change(vault, transaction, action, actor)
        yield change
        change.apply(progress or Progress())

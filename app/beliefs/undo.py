"""Takes back the owner's last decision. Everything but forgetting can be undone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from app.beliefs.change import Change, changing
from app.beliefs.views import views_of
from app.briefs.summaries import rebuild_summaries
from app.conversations.keeping import take_back
from app.progress import Progress
from app.translation import tr
from store.compaction import compact
from store.errors import MemlensError, NotFoundError
from store.records import Versioned
from store.tables.base import to_row
from store.tables.undo import UndoItem
from store.vault import Vault
from store.vocabulary import Action, Status


@dataclass(frozen=True, slots=True)
class Undone:
    # What was taken back.
    action: Action
    restored_ids: tuple[str, ...]
    # How many memories that the step had added are gone again.
    removed: int
    # How many proposals an approval had rejected in favour of the one that was kept.
    rejections: int = 0


class _StaleStepError(Exception):
    pass


def next_undo(vault: Vault) -> Action | None:
    with vault.read() as tx:
        step = tx.undo.step()
    return step.action if step else None


def next_step_number(vault: Vault) -> int | None:
    with vault.read() as tx:
        step = tx.undo.step()
    return step.seq if step else None


@dataclass(frozen=True, slots=True)
class Removal:
    """What undoing an addition or an import would take out of the vault."""

    memories: int
    # The statement when there is only one, and the name of the file that they came from.
    statement: str | None
    file_name: str | None
    # The one memory took the place of another, which would hold again.
    replaced_one: bool = False


def next_removal(vault: Vault) -> Removal:
    with vault.read() as tx:
        step = tx.undo.step()
        items = tx.undo.items(step.seq) if step else []
        ids = tx.memories.existing(one.record_id for one in items if one.revision_before is None)
        first = next(iter(views_of(tx, sorted(ids)[:1], vault.clock())), None)
    imported = first and step and step.action is Action.IMPORT and first.evidence
    return Removal(
        len(ids),
        first.statement if first and len(ids) == 1 else None,
        first.evidence[0].source_name if first and imported else None,
        bool(first and len(ids) == 1 and any(one.record_id == first.replaces_id for one in items)),
    )


def undo(vault: Vault, step_number: int | None = None, progress: Progress | None = None) -> Undone:
    """Refuses when a record has changed since, and then lets earlier steps have their turn."""
    progress = progress or Progress()
    try:
        with changing(vault, Action.UNDO, progress) as change:
            step = change.tx.undo.step(step_number)
            if step is None:
                raise NotFoundError(
                    tr("There is nothing to undo. Forgetting is final, as is all before it.")
                )
            items = change.tx.undo.items(step.seq)
            rejected = _restore_all(change, items, progress)
            _restore_unversioned(change, items)
            created = [item.record_id for item in items if item.revision_before is None]
            removed = _remove(change, created) if created else 0
            change.tx.undo.drop(step.seq)
    except _StaleStepError:
        if step and step_number is None:
            with vault.write() as tx:
                tx.undo.drop(step.seq)
        raise MemlensError(
            tr("That cannot be undone: what it touched has changed since. Nothing was changed.")
        ) from None
    if created:
        # No record is left to forget, so its text must not linger in the files.
        compact(vault)
    rejections = rejected if step.action is Action.APPROVE else 0
    return Undone(step.action, change.memories.ids, removed, rejections)


def _restore_all(change: Change, items: Sequence[UndoItem], progress: Progress) -> int:
    """Returns how many of the memories stood rejected."""
    tx, rejected = change.tx, 0
    for batch in progress.batches(tr("Reading memories"), items):
        ids = [item.record_id for item in batch]
        memories = tx.memories.get(ids)
        rejected += sum(one.status is Status.REJECTED for one in memories.values())
        _restore(change, batch, memories, tx.memories.earlier(ids))
        _restore(change, batch, tx.entities.get(ids), tx.entities.earlier(ids))
    return rejected


def _restore(
    change: Change, items: Sequence[UndoItem], present: dict[str, Any], earlier: Sequence[Versioned]
) -> None:
    states = {(state.id, state.revision): state for state in earlier}
    restored = []
    for record_id, before, after, _ in items:
        if record := present.get(record_id):
            if record.revision != after:
                raise _StaleStepError
            if before is not None:
                revised = change.revise(record, **to_row(states[record_id, before]))
                restored.append((record_id, before, revised.revision))
    change.tx.undo.note_restored(restored)


def _restore_unversioned(change: Change, items: Sequence[UndoItem]) -> None:
    """An id names a row in only one of these tables."""
    tx = change.tx
    by_time: dict[datetime | None, list[str]] = defaultdict(list)
    for item in items:
        if item.revision_before == 0:
            by_time[item.time_before].append(item.record_id)
    for before, ids in by_time.items():
        tx.requests.decide(ids, Status.PENDING)
        tx.provenance.complete_milestones(ids, before)
        tx.conflicts.settle(ids, before)
        tx.duplicates.settle(ids, before)
        tx.upkeep.delete_told_apart(ids)
        tx.messages.set_offered(ids, offered=False)
        tx.activity.log(change.now, change.actor, Action.UNDO, ids)


def _remove(change: Change, ids: Sequence[str]) -> int:
    tx = change.tx
    memory_ids = tx.memories.existing(ids)
    summarised = tx.summaries.made_from(memory_ids)
    tx.index.remove(memory_ids)
    tx.memories.delete(memory_ids)
    tx.provenance.delete_evidence(ids)
    tx.provenance.delete_unused_milestones()
    take_back(tx, ids)
    entity_ids = tx.entities.existing(ids)
    entity_ids -= tx.memories.entities_in_use(entity_ids, ignoring=change.memories.ids)
    entity_ids -= tx.held_project_ids()
    tx.entities.delete(id_ for id_ in entity_ids if len(tx.entities.family([id_])) == 1)
    tx.delete_unused_sources(ids)
    rebuild_summaries(tx, summarised)
    tx.activity.log(change.now, change.actor, Action.UNDO, ids)
    tx.activity.next_generation()
    return len(memory_ids)

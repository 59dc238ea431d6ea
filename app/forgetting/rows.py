"""Carries out a plan in one database: the vault's, or a backup's."""

from app.conversations.gating import reindex_messages
from app.forgetting.plan import Plan
from app.forgetting.receipts import Receipt
from app.search.indexing import index_memories, reindex_entities
from store.errors import MemlensError
from store.tables.cells import Cells
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vocabulary import Action, Actor

_WORDING = ("statement", "relation", "attribute", "value", "exceptions")
_NAMES = ("name", "aliases")


def erased_ids(doomed: Doomed) -> frozenset[str]:
    return doomed.memories | doomed.entities | doomed.sources | doomed.conversations


def changes_anything(plan: Plan) -> bool:
    return bool(erased_ids(plan.doomed) or plan.rewrites)


def erase_rows(tx: Transaction, plan: Plan, receipt: Receipt) -> set[str]:
    """Returns the people and projects whose summaries the caller must make again."""
    doomed = plan.doomed
    # Only in an older copy: what has since been reworded, renamed or unmerged is still so there.
    reworded = _rewritten(tx, plan, "memories", _WORDING) - doomed.memories
    renamed = _rewritten(tx, plan, "entities", _NAMES) - doomed.entities
    roots = (one.id for one in tx.entities.resolve(doomed.entities).values())
    regrouped = renamed | tx.entities.family_ids(roots) - doomed.entities
    others = tx.memories.digest(ignoring=doomed.memories | reworded)
    summarised = tx.summaries.made_from(doomed.memories | reworded)
    for cell, texts in plan.rewrites.items():
        tx.eraser.rewrite(cell, texts)
    # Whoever presses Undo now means the erasure, and must not lose an earlier import instead.
    tx.undo.clear()
    tx.index.remove(doomed.memories | reworded)
    tx.message_index.remove(plan.messages.erased_ids)
    reindex_messages(tx, plan.messages.cut_ids)
    tx.eraser.delete(doomed)
    tx.provenance.delete_unused_milestones()
    index_memories(tx, list(tx.memories.get(reworded).values()))
    for entity in tx.entities.get(renamed).values():
        Cells(tx.connection).relist_names(entity.id, (entity.name, *entity.aliases))
    reindex_entities(tx, regrouped)
    if tx.memories.digest(ignoring=reworded) != others:
        raise MemlensError("Erasing this would have changed other memories, so it was stopped.")
    actor = Actor.MEMLENS if receipt.by_retention else Actor.OWNER
    tx.activity.log(receipt.erased_at, actor, Action.FORGET, erased_ids(doomed))
    tx.activity.next_generation()
    return regrouped.union(summarised)


def _rewritten(tx: Transaction, plan: Plan, table: str, columns: tuple[str, ...]) -> set[str]:
    cells = {cell for cell in plan.rewrites if cell.table == table and cell.column in columns}
    return {one.record for one in Cells(tx.connection).at(cells)}

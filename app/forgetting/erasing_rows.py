"""Carries a plan out in one database."""

from app.briefs.summaries import rebuild_summaries
from app.conversations.gating import reindex_messages
from app.forgetting.in_use import settle_blanked
from app.forgetting.old_vectors import drop_stray_copies
from app.forgetting.plan import Plan
from app.forgetting.receipts import Receipt
from app.forgetting.rows import bystanders_of, erased_ids
from app.search.indexing import index_memories, reindex_entities
from app.translation import tr
from store.errors import MemlensError
from store.tables.cells import Cells
from store.transaction import Transaction
from store.vocabulary import Action, Actor


def erase_rows(tx: Transaction, plan: Plan, receipt: Receipt) -> None:
    """In the vault's database, or in a backup's."""
    doomed = plan.doomed
    reworded, renamed, regrouped = bystanders_of(tx, plan)
    others = tx.memories.digest(ignoring=doomed.memories | reworded)
    summarised = tx.summaries.made_from(doomed.memories | reworded)
    for cell, texts in plan.rewrites.items():
        tx.eraser.rewrite(cell, texts)
    settle_blanked(tx, plan.rewrites, receipt.erased_at)
    # Whoever presses Undo now means the erasure, and must not lose an earlier import instead.
    tx.undo.clear()
    tx.index.remove(doomed.memories | reworded)
    tx.message_index.remove(plan.messages.erased_ids)
    reindex_messages(tx, plan.messages.cut_ids)
    tx.eraser.delete(doomed)
    drop_stray_copies(tx, plan.needles)
    tx.provenance.delete_unused_milestones()
    index_memories(tx, list(tx.memories.get(reworded).values()))
    for entity in tx.entities.get(renamed).values():
        Cells(tx.connection).relist_names(entity.id, (entity.name, *entity.aliases))
    reindex_entities(tx, regrouped)
    rebuild_summaries(tx, regrouped.union(summarised))
    if tx.memories.digest(ignoring=reworded) != others:
        raise MemlensError(tr("Erasing this would have changed other memories, so it was stopped."))
    actor = Actor.MEMLENS if receipt.by_retention else Actor.OWNER
    tx.activity.log(receipt.erased_at, actor, Action.FORGET, erased_ids(doomed))
    tx.activity.next_generation()

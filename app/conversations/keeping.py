"""How long messages stay. Those that no memory cites go, unless the owner keeps them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from app.briefs.tokens import count_tokens
from app.conversations.gating import reindex_messages
from app.doctor.clock import is_doubtful
from app.forgetting.passages import blanked, find_cuts
from app.forgetting.replies import cut_short_echoes
from store.compaction import compact
from store.records import Memory
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor

UNCITED_DAYS = 30


def erase_uncited(vault: Vault) -> None:
    """It leaves no tombstones: the same file can be imported again."""
    now = vault.clock()
    due = now - timedelta(days=UNCITED_DAYS)
    with vault.read() as tx:
        if not tx.messages.uncited_before(due):
            return
    if is_doubtful(vault):
        return
    with vault.write() as tx:
        ids = tx.messages.uncited_before(due)
        remove_messages(tx, ids)
        tx.activity.log(now, Actor.MEMLENS, Action.EXPIRE_MESSAGES, count=len(ids))
        tx.activity.note_change()
    compact(vault)


def remove_messages(tx: Transaction, ids: Collection[str]) -> None:
    """A conversation goes with its last message, and a file's record with all that it gave."""
    conversation_ids = tx.messages.conversations_of(ids)
    tx.message_index.remove(ids)
    tx.messages.delete(ids)
    emptied = tx.conversations.get(conversation_ids - tx.messages.tallies(conversation_ids).keys())
    tx.conversations.delete(emptied)
    tx.delete_unused_sources(one.source_id for one in emptied.values())


def take_back(tx: Transaction, record_ids: Collection[str]) -> None:
    """Undoes an import, of whose new records some are conversations or messages."""
    later = tx.messages.get(record_ids).values()
    grown = tx.conversations.get(one.conversation_id for one in later)
    for one in later:
        stored = grown[one.conversation_id]
        # Without its bookmark, the file is read whole next time.
        grown[stored.id] = replace(
            stored,
            turns=min(stored.turns, one.position),
            unsummarised_from=min(stored.unsummarised_from, one.position),
            tokens=max(stored.tokens - count_tokens(one.content), 0),
            read_to=None,
            read_mark=None,
        )
    for conversation in grown.values():
        tx.conversations.save(conversation)
    remove_messages(tx, [*(one.id for one in later), *tx.messages.ids_in(record_ids)])


def blank_passages_of(tx: Transaction, memories: Sequence[Memory]) -> None:
    """A sensitive card that lapses takes its passage, and the echoes of that, along."""
    ids = frozenset(memory.id for memory in memories)
    cited = [one for group in tx.provenance.evidence_for(ids).values() for one in group]
    cuts = find_cuts(tx, Doomed(ids), memories, cited)
    cut_short_echoes(cuts, tx, Doomed(ids), memories, cited)
    cells = [cell for cell in cuts.spans if cell.table in ("messages", "conversations")]
    for cell in cells:
        tx.eraser.rewrite(cell, [blanked(cuts.texts[cell], cuts.spans[cell])])
    reindex_messages(tx, [one.id for one in tx.messages.at(cells).values()])

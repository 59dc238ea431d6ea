"""What no one approved is not kept for ever: set-aside and sensitive proposals lapse."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from app.conversations.keeping import blank_passages_of
from app.doctor.clock import is_doubtful
from store.compaction import compact
from store.records import Memory
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Flag, Status

SET_ASIDE_DAYS = 30
SEEN_DAYS = 7
UNSEEN_DAYS = 60


def lapses_at(memory: Memory) -> datetime | None:
    if memory.status is Status.SET_ASIDE:
        return (memory.set_aside_at or memory.created_at) + timedelta(days=SET_ASIDE_DAYS)
    undecided = memory.status in (Status.PENDING, Status.REJECTED)
    if not undecided or {Flag.HEALTH, Flag.GOSSIP}.isdisjoint(memory.flags):
        return None
    # A snooze is the owner's own request to be asked again.
    if seen := memory.snoozed_until or memory.first_seen_at:
        return seen + timedelta(days=SEEN_DAYS)
    return memory.created_at + timedelta(days=UNSEEN_DAYS)


def mark_seen(vault: Vault, ids: Sequence[str]) -> None:
    """The owner has been shown these, which starts the week after which sensitive ones lapse."""
    with vault.read() as tx:
        unseen = [
            memory.id
            for memory in tx.memories.get(ids).values()
            if memory.status is Status.PENDING and not memory.first_seen_at and lapses_at(memory)
        ]
    if unseen:
        with vault.write() as tx:
            tx.memories.mark_seen(unseen, vault.clock())


def erase_lapsed(vault: Vault) -> None:
    """Also ended checkpoints. It leaves no tombstones: the owner has decided nothing."""
    now = vault.clock()
    with vault.read() as tx:
        if not (_lapsed(tx, now) or tx.checkpoints.ended_by(now)):
            return
    if is_doubtful(vault):
        return
    with vault.write() as tx:
        lapsed = _lapsed(tx, now)
        ids = [memory.id for memory in lapsed]
        blank_passages_of(tx, [one for one in lapsed if one.status is not Status.SET_ASIDE])
        tx.index.remove(ids)
        tx.memories.delete(ids)
        tx.checkpoints.delete(tx.checkpoints.ended_by(now))
        tx.provenance.delete_unused_milestones()
        _remove_strangers(tx, set().union(*(memory.entity_ids for memory in lapsed)))
        if sensitive := [memory.id for memory in lapsed if memory.status is not Status.SET_ASIDE]:
            tx.activity.log(now, Actor.MEMLENS, Action.LAPSE, sensitive)
        tx.activity.note_change()
        tx.activity.next_generation()
    compact(vault)


def _lapsed(tx: Transaction, now: datetime) -> list[Memory]:
    return [one for one in tx.memories.unapproved() if (end := lapses_at(one)) and end <= now]


def _remove_strangers(tx: Transaction, entity_ids: set[str]) -> None:
    """People and projects that only those proposals had brought in."""
    unused = entity_ids - tx.memories.entities_in_use(entity_ids, ignoring=())
    unused -= tx.held_project_ids()
    tx.entities.delete(
        entity.id
        for entity in tx.entities.get(unused).values()
        if entity.action in (Action.PROPOSE, Action.IMPORT)
        and len(tx.entities.family([entity.id])) == 1
    )

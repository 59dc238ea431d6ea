"""Compares new and changed memories with the others, to find conflicts and duplicates.

Intake cannot do all of it: an import would take hours, and an edit passes no intake.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

from app.attention.nearby import Nearby
from app.progress import Progress
from app.review.rivals import MOST_RIVALS, Comparer, same_attribute
from app.search.meaningful import is_negated, meaningful_stems, signs
from app.translation import tr
from store.ids import new_id
from store.records import Memory
from store.tables.conflicts import Conflict
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Status
from store.words import words

# With no more than this waiting, they are compared without being asked.
FEW = 500

_STAGE = tr("Comparing memories")
_BATCH = 100
# Forgetting waits only so long for a reader to let go.
_LONGEST_READ_SECONDS = 0.5
_LATEST_OF_MANY = 5
_SHARED_WORDS = 0.75
_FEWEST_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Compared:
    memory: Memory
    rivals: list[Memory]
    twins: list[Memory]
    # Open pairs that no longer hold.
    outdated_ids: list[str]


def compare_new(vault: Vault, progress: Progress | None = None, most: int | None = None) -> int:
    """All, or the `most` latest, and returns how many. What was done before cancelling is kept."""
    with vault.read() as tx:
        ids = tx.upkeep.uncompared(tx.upkeep.count_uncompared() if most is None else most)
    return compare(vault, ids, progress)


def compare_few(vault: Vault, progress: Progress | None = None) -> int:
    """All when they are few. After a large import, only the very latest."""
    return Arrivals(vault).compare_few(progress)


class Arrivals:
    """For comparing after every change: a large import is left alone until it is asked for."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        # The latest of those that were left last time.
        self._left_id: str | None = None

    def compare_few(self, progress: Progress | None = None) -> int:
        with self._vault.read() as tx:
            latest = tx.upkeep.uncompared(FEW + 1)
        count = len(latest)
        if count > FEW:
            count = latest.index(self._left_id) if self._left_id in latest else _LATEST_OF_MANY
        compared = compare(self._vault, latest[:count], progress)
        self._left_id = next(iter(latest[count:]), None)
        return compared


def compare(vault: Vault, memory_ids: Sequence[str], progress: Progress | None = None) -> int:
    """These, whether or not they wait for it."""
    progress = progress or Progress()
    with vault.read() as tx:
        # Those of one subject share their neighbours, which are then read once.
        ids = tx.upkeep.by_subject(memory_ids)
    done = 0
    while done < len(ids):
        found = []
        with vault.read() as tx:
            batch = ids[done : done + _BATCH]
            nearby, memories = Nearby(tx), tx.memories.get(batch)
            end = time.monotonic() + _LONGEST_READ_SECONDS
            for id_ in batch:
                progress.report(_STAGE, done, len(ids))
                if id_ in memories:
                    found.append(_compare(tx, nearby, memories[id_]))
                done += 1
                if time.monotonic() > end:
                    break
        with vault.write() as tx:
            _store(tx, found, vault.clock())
    return done


def are_alike(comparer: Comparer, one: Memory, other: Memory) -> bool:
    """The same claim, or one that only adds a word or two to the other."""
    if comparer.target(one.project_id) != comparer.target(other.project_id):
        return False
    if one.certainty is not other.certainty:
        return False
    if comparer.repeats(one, other):
        return True
    if same_attribute(one, other) or not comparer.filed_alike(one, other):
        return False
    shorter, longer = sorted((meaningful_stems([m.statement]) for m in (one, other)), key=len)
    return (
        comparer.claims(one, other) is not None
        and len(shorter) >= max(_FEWEST_WORDS, _SHARED_WORDS * len(longer))
        and shorter < longer
        and _marks(one.statement) == _marks(other.statement)
        and not comparer.disagree(one, other)
    )


def _marks(statement: str) -> tuple[bool, list[str], set[str]]:
    """What makes another claim of it, however small an addition it is."""
    numbers = {word for word in words(statement) if any(map(str.isdigit, word))}
    return is_negated(statement), signs(statement), numbers


def _compare(tx: Transaction, nearby: Nearby, memory: Memory) -> _Compared:
    if memory.status is not Status.CURRENT:
        return _Compared(memory, [], [], [])
    comparer, near = nearby.comparer, nearby.worded_like(memory)
    clashes, likenesses = (table.involving([memory.id]) for table in (tx.conflicts, tx.duplicates))
    rivals = _unsettled(
        memory, clashes, chain(comparer.with_other_value(memory), comparer.that_clash(memory, near))
    )
    similar = _unsettled(memory, likenesses, chain(comparer.with_same_value(memory)[::-1], near))
    twins = (one for one in similar if are_alike(comparer, memory, one))
    outdated = [
        *(id_ for id_, one in _open(tx, clashes, memory) if not comparer.disagree(memory, one)),
        *(
            id_
            for id_, one in _open(tx, likenesses, memory)
            if not are_alike(comparer, memory, one)
        ),
    ]
    # Many copies of one memory are then a few pairs, not every pair.
    return _Compared(memory, rivals[:MOST_RIVALS], list(islice(twins, 1)), outdated)


def _unsettled(memory: Memory, pairs: Sequence[Conflict], others: Iterable[Memory]) -> list[Memory]:
    """The current ones, each once, that the owner has not let stand beside it."""
    settled = {pair.opposite(memory.id) for pair in pairs if pair.settled_at}
    current = {one.id: one for one in others if one.status is Status.CURRENT}
    return [one for id_, one in current.items() if id_ not in settled]


def _open(tx: Transaction, pairs: Sequence[Conflict], memory: Memory) -> list[tuple[str, Memory]]:
    opposite = {pair.id: pair.opposite(memory.id) for pair in pairs if not pair.settled_at}
    others = tx.memories.get(opposite.values())
    found = ((pair_id, others[id_]) for pair_id, id_ in opposite.items())
    return [(pair_id, other) for pair_id, other in found if other.status is Status.CURRENT]


def _store(tx: Transaction, found: Sequence[_Compared], now: datetime) -> None:
    """What changed while it was being read stays in the queue."""
    read = [memory for one in found for memory in (one.memory, *one.rivals, *one.twins)]
    present = tx.memories.get({memory.id for memory in read})
    moved = {one.id for one in read if present.get(one.id) != one}
    changed, compared = False, []
    for one in found:
        if moved.isdisjoint(memory.id for memory in (one.memory, *one.rivals, *one.twins)):
            for table, others in ((tx.conflicts, one.rivals), (tx.duplicates, one.twins)):
                new = [other for other in others if not table.between(one.memory.id, other.id)]
                table.add([pair_of(one.memory, other, now) for other in new])
                table.delete(one.outdated_ids)
                changed = changed or bool(new or one.outdated_ids)
            compared.append(one.memory.id)
    tx.upkeep.note_compared(compared)
    if changed:
        tx.activity.note_change()


def pair_of(one: Memory, other: Memory, now: datetime) -> Conflict:
    earlier, later = sorted((one, other), key=lambda memory: (memory.created_at, memory.id))
    return Conflict(id=new_id(), memory_id=later.id, other_memory_id=earlier.id, raised_at=now)

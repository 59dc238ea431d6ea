"""Compares new and changed memories with the others, to find conflicts and duplicates.

Intake cannot do all of it: an import would take hours, and an edit passes no intake.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.progress import Progress
from app.review.rivals import MOST_RIVALS, Comparer, same_attribute
from app.search.meaningful import is_negated, meaningful_stems, signs
from store.ids import new_id
from store.records import Memory
from store.tables.conflicts import Conflict, Conflicts
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Status

# With no more than this waiting, they are compared without being asked.
FEW = 500

_STAGE = "Comparing memories"
_BATCH = 25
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
    """The latest first, and returns how many. What was done before cancelling is kept."""
    progress = progress or Progress()
    with vault.read() as tx:
        ids = tx.upkeep.uncompared(tx.upkeep.count_uncompared() if most is None else most)
    for start in range(0, len(ids), _BATCH):
        found = []
        with vault.read() as tx:
            comparer, batch = Comparer(tx), tx.memories.get(ids[start : start + _BATCH])
            for done, memory in enumerate(batch.values(), start):
                progress.report(_STAGE, done, len(ids))
                found.append(_compare(tx, comparer, memory))
        with vault.write() as tx:
            _store(tx, found, vault.clock())
    return len(ids)


def compare_few(vault: Vault, progress: Progress | None = None) -> int:
    """All when they are few. After a large import, only the very latest."""
    with vault.read() as tx:
        waiting = tx.upkeep.count_uncompared()
    return compare_new(vault, progress, waiting if waiting <= FEW else _LATEST_OF_MANY)


def are_alike(comparer: Comparer, one: Memory, other: Memory) -> bool:
    """The same claim, or one that only adds a word or two to the other."""
    if comparer.target(one.project_id) != comparer.target(other.project_id):
        return False
    if one.certainty is not other.certainty or comparer.disagree(one, other):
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
        and not any(character.isdigit() for word in longer - shorter for character in word)
        and _marks(one.statement) == _marks(other.statement)
    )


def _marks(statement: str) -> tuple[bool, list[str]]:
    return is_negated(statement), signs(statement)


def _compare(tx: Transaction, comparer: Comparer, memory: Memory) -> _Compared:
    if memory.status is not Status.CURRENT:
        return _Compared(memory, [], [], [])
    near = comparer.neighbours(memory, Status.CURRENT)
    rivals = [*comparer.with_other_value(memory, MOST_RIVALS), *comparer.that_clash(memory, near)]
    same_value = comparer.with_same_value(memory)[-MOST_RIVALS:]
    twins = [one for one in (*same_value, *near) if are_alike(comparer, memory, one)]
    outdated = [
        *(
            id_
            for id_, one in _open(tx, tx.conflicts, memory)
            if not comparer.disagree(memory, one)
        ),
        *(
            id_
            for id_, one in _open(tx, tx.duplicates, memory)
            if not are_alike(comparer, memory, one)
        ),
    ]
    # Many copies of one memory are then a few pairs, not every pair.
    return _Compared(memory, _current(rivals)[:MOST_RIVALS], _current(twins)[:1], outdated)


def _current(memories: Sequence[Memory]) -> list[Memory]:
    return list({one.id: one for one in memories if one.status is Status.CURRENT}.values())


def _open(tx: Transaction, table: Conflicts, memory: Memory) -> list[tuple[str, Memory]]:
    pairs = table.open([memory.id])
    others = tx.memories.get(pair.opposite(memory.id) for pair in pairs)
    return [(pair.id, others[pair.opposite(memory.id)]) for pair in pairs]


def _store(tx: Transaction, found: Sequence[_Compared], now: datetime) -> None:
    """What changed while it was being read stays in the queue."""
    read = [memory for one in found for memory in (one.memory, *one.rivals, *one.twins)]
    present = tx.memories.get({memory.id for memory in read})
    moved = {one.id for one in read if present.get(one.id) != one}
    changed = False
    for one in found:
        if moved.isdisjoint(memory.id for memory in (one.memory, *one.rivals, *one.twins)):
            for table, others in ((tx.conflicts, one.rivals), (tx.duplicates, one.twins)):
                new = [other for other in others if not table.between(one.memory.id, other.id)]
                table.add([pair_of(one.memory, other, now) for other in new])
                table.delete(one.outdated_ids)
                changed = changed or bool(new or one.outdated_ids)
            tx.upkeep.note_compared([one.memory.id])
    if changed:
        tx.activity.note_change()


def pair_of(one: Memory, other: Memory, now: datetime) -> Conflict:
    earlier, later = sorted((one, other), key=lambda memory: (memory.created_at, memory.id))
    return Conflict(id=new_id(), memory_id=later.id, other_memory_id=earlier.id, raised_at=now)

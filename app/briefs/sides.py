"""Which of a brief's memories say otherwise than one another. No other memory has a say."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice

from app.recall.disputes import MOST_SIDES, Disputes
from app.review.rivals import Comparer
from store.records import Memory
from store.tables.briefing import Outline
from store.tables.conditions import Readable
from store.tables.pools import Pool
from store.transaction import Transaction
from store.words import normal_form

_MOST_COMPARED = 24


class Sides:
    def __init__(self, tx: Transaction, outlines: Sequence[Outline], scope: Readable) -> None:
        self._tx, self._comparer = tx, Comparer(tx)
        self._disputes = Disputes(tx, Pool(scope))
        present = {outline.id for outline in outlines}
        self._paired: dict[str, list[str]] = defaultdict(list)
        for pair in tx.conflicts.open():
            if pair.memory_id in present and pair.other_memory_id in present:
                self._paired[pair.memory_id].append(pair.other_memory_id)
                self._paired[pair.other_memory_id].append(pair.memory_id)
        self._values = _rival_values(tx, [one for one in outlines if one.attribute])

    def may_be_disputed(self, memory_id: str) -> bool:
        return memory_id in self._paired or memory_id in self._values

    def equals_of(self, memory: Memory) -> list[Memory] | None:
        """Those that say otherwise with as much weight. None when it gives way to one with more.

        A pinned memory gives way to none.
        """
        if not self.may_be_disputed(memory.id):
            return []
        pairs = self._tx.conflicts.involving([memory.id])
        settled = {memory.id, *(pair.opposite(memory.id) for pair in pairs if pair.settled_at)}
        others = chain(self._paired.get(memory.id, ()), self._values.get(memory.id, ()))
        ids = list(islice((id_ for id_ in others if id_ not in settled), _MOST_COMPARED))
        found = self._tx.memories.get(ids)
        # Either may have been edited since they were paired.
        rivals = [found[id_] for id_ in ids if self._comparer.disagree(memory, found[id_])]
        if not memory.pinned and any(self._disputes.beats(rival, memory) for rival in rivals):
            return None
        equals = (rival for rival in rivals if not self._disputes.beats(memory, rival))
        distinct: dict[str, Memory] = {}
        for rival in equals:
            distinct.setdefault(rival.value or rival.statement, rival)
        return list(distinct.values())[: MOST_SIDES - 1]


def _rival_values(tx: Transaction, valued: Sequence[Outline]) -> dict[str, tuple[str, ...]]:
    """For an attribute with several values, the weightiest memory of each value.

    An import records no conflicts, so these are not left to the table of pairs.
    """
    targets = tx.entities.resolve({one.subject_id for one in valued if one.subject_id})
    plain = cache(normal_form)
    groups: dict[tuple[object, ...], list[Outline]] = defaultdict(list)
    for one in valued:
        subject = targets[one.subject_id].id if one.subject_id else None
        groups[subject, one.project_id is None, plain(one.attribute or "")].append(one)
    rivals: dict[str, tuple[str, ...]] = {}
    for group in groups.values():
        firsts: dict[str | None, str] = {}
        for one in group:
            firsts.setdefault(one.value, one.id)
        if len(firsts) > 1:
            rivals |= dict.fromkeys((one.id for one in group), tuple(firsts.values()))
    return rivals

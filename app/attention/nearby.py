"""Finds the current memories that one could disagree with or repeat."""

from app.review.rivals import Comparer
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Status

_NEAREST = 16


class Nearby:
    """Looks only under the same subject, or none, so that others' memories crowd nothing out."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self.comparer = Comparer(tx)

    def worded_like(self, memory: Memory, most: int = _NEAREST) -> list[Memory]:
        """Those that share the most words with it, best first."""
        return self.comparer.nearest(memory, [Status.CURRENT], most)

    def copies(self, memory: Memory, against: Memory) -> list[Memory]:
        """The others on its side of a conflict, unless the owner has let them stand."""
        comparer = self.comparer
        if not comparer.disagree(memory, against):
            return []
        pairs = self._tx.conflicts.involving([against.id])
        standing = {pair.opposite(against.id) for pair in pairs if pair.settled_at}
        found = {one.id: one for one in (*comparer.with_same_value(memory), *self._retold(memory))}
        return [
            one
            for one in found.values()
            if one.status is Status.CURRENT
            and one.id not in standing
            and comparer.disagree(one, against)
        ]

    def _retold(self, memory: Memory) -> list[Memory]:
        """The search widens for as long as that finds more."""
        found: list[Memory] = []
        most = _NEAREST
        while True:
            near = self.worded_like(memory, most)
            wider = [one for one in near if self.comparer.repeats(memory, one)]
            if len(wider) == len(found):
                return wider
            found, most = wider, most * 4

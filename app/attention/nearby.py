"""Finds the current memories that one could disagree with or repeat."""

from app.review.likeness import search_terms
from app.review.rivals import Comparer, names_of
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Status

_NEAREST = 16


class Nearby:
    """Looks only under the same subject, or none, so that others' memories crowd nothing out."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._families: dict[str, set[str]] = {}
        self.comparer = Comparer(tx)

    def worded_like(self, memory: Memory, most: int = _NEAREST) -> list[Memory]:
        """Those that share the most words with it, best first."""
        tx = self._tx
        terms = search_terms(memory.statement, names_of(tx, memory.entity_ids))
        subjects, projects = self._family(memory.subject_id), self._family(memory.project_id)
        ids = tx.upkeep.sharing_words(terms, subjects, projects, most)
        found = tx.memories.get(ids)
        return [found[id_] for id_ in ids if id_ != memory.id]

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

    def _family(self, entity_id: str | None) -> set[str]:
        if (target := self.comparer.target(entity_id)) is None:
            return set()
        if target not in self._families:
            self._families[target] = self._tx.entities.family_ids([target])
        return self._families[target]

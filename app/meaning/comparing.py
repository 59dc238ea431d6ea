"""Compares many memories with many, including a few whose vectors are not stored yet."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np

from app.meaning.finding import Meaning, Near, Vector
from app.meaning.gist import gists
from store.records import Memory
from store.tables.filing import Where
from store.transaction import Transaction
from store.vector_matrix import matrix_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Of those asked about, and as many of the newest in the vault. They are not kept.
MOST_MADE = 100


class Comparing:
    def __init__(self, tx: Transaction, meaning: Meaning) -> None:
        self._tx, self._meaning, self._table = tx, meaning, tx.memory_vectors
        self._made: dict[str, Vector | None] = {}
        due = tx.memories.get(one.id for one in self._table.due(MOST_MADE))
        fresh = self._make(due.values())
        self._fresh = {seq: fresh[id_] for id_, seq in self._table.seqs_of(fresh).items()}
        # The memories that `nearest` cannot find.
        self.unread = self._table.backlog().due - len(fresh)

    def vectors(self, memories: Collection[Memory]) -> dict[str, Vector]:
        """By id, of their present wording. Some may be left out."""
        found = self._meaning.of_memories(one.id for one in memories)
        return found | self._make([one for one in memories if one.id not in found][:MOST_MADE])

    def vector_of(self, wording: Memory) -> Vector | None:
        """For an earlier wording, of which none is stored."""
        return self._make([wording]).get(wording.id)

    def nearest(
        self, to: Sequence[Vector], where: Sequence[Where], most: int, at_least: float
    ) -> list[list[Near]]:
        """For each vector, the closest of the memories that meet these conditions."""
        allowed = self._table.listed(*where) if to else ""
        if not allowed:
            return [[] for _ in to]
        asked = np.array(to)
        matrix = matrix_of(self._tx, self._table)
        found = matrix.nearest(self._table, asked, allowed, most, at_least)
        if self._fresh:
            seqs = np.intersect1d(list(self._fresh), np.fromstring(allowed, np.int64, sep=","))
            for seq in seqs.tolist():
                for own, score in zip(found, (asked @ self._fresh[seq]).tolist(), strict=True):
                    own += [(seq, score)] if score >= at_least else []
        if not any(found):
            return [[] for _ in to]
        ids = self._table.ids_of({seq for own in found for seq, _ in own})
        best = (sorted(own, key=lambda one: -one[1])[:most] for own in found)
        return [[Near(ids[seq], score) for seq, score in own if seq in ids] for own in best]

    def _make(self, memories: Collection[Memory]) -> dict[str, Vector]:
        said = gists(self._tx, memories)
        for text in set(said.values()) - self._made.keys():
            self._made[text] = self._meaning.vector(text)
        made = {id_: self._made[text] for id_, text in said.items()}
        return {id_: vector for id_, vector in made.items() if vector is not None}


def each_with_each(vectors: Sequence[Vector]) -> "NDArray[np.float32]":
    rows = np.array(vectors)
    return rows @ rows.T

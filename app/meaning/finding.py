"""Finds the memories and messages that are closest in meaning, among those that may be read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from app.meaning.errors import ModelError
from app.meaning.model import Model
from store.tables.conditions import Readable
from store.tables.pool_lists import AllBut
from store.tables.pools import Pool
from store.tables.vectors import Vectors
from store.transaction import Transaction
from store.vector_matrix import Closeness, matrix_of, unpack, unpack_all
from store.vector_matrix import Vector as Vector


class Near(NamedTuple):
    id: str
    # 1 is the same meaning, and 0 unrelated.
    closeness: float


@dataclass(frozen=True, slots=True, repr=False)
class Ranking:
    """A record that has no vector yet is not in it."""

    table: Vectors
    closeness: Closeness

    def best(self, most: int, at_least: float = -1) -> list[Near]:
        best = self.closeness.best(most, at_least)
        ids = self.table.ids_of(seq for seq, _ in best)
        return [Near(ids[seq], score) for seq, score in best]

    def of(self, ids: Iterable[str]) -> dict[str, float]:
        scores = {id_: self.closeness.of(seq) for id_, seq in self.table.seqs_of(ids).items()}
        return {id_: score for id_, score in scores.items() if score is not None}


class Meaning:
    def __init__(self, tx: Transaction, model: Model) -> None:
        self._tx, self.model = tx, model

    def vector(self, text: str) -> Vector | None:
        """None when the model fails on it: the caller goes on by words alone."""
        try:
            return self.model.vector(text)
        except ModelError:
            return None

    def query_vector(self, text: str) -> Vector | None:
        """None also in a language that the model does not know, where all would be close."""
        return self.vector(text) if self.model.knows_words_of(text) else None

    def memories(self, to: Vector, pool: Pool, among: str | None = None) -> Ranking:
        """SQL first says what the pool holds, and nothing outside it is compared.

        `among` narrows it further, to the `seq`s that it lists.
        """
        table = self._tx.memory_vectors
        return self._ranking(table, to, self._tx.recall.outlined(pool), sensitive=True, among=among)

    def messages(self, to: Vector, reader: Readable) -> Ranking:
        table = self._tx.message_vectors
        return self._ranking(table, to, table.readable(reader), sensitive=reader.sensitive)

    def of_memories(self, ids: Iterable[str]) -> dict[str, Vector]:
        """The stored vectors, of those that have one yet."""
        return {id_: unpack(stored) for id_, stored in self._tx.memory_vectors.of(ids)}

    def closeness_of(self, ids: Iterable[str], to: Vector) -> dict[str, float]:
        """Of those memories that have a vector yet."""
        stored = {id_: one for id_, one in self._tx.memory_vectors.of(ids) if len(one) == len(to)}
        scores = (unpack_all(list(stored.values()), len(to)) * to).sum(axis=1)
        return dict(zip(stored, scores.tolist(), strict=True))

    def _ranking(
        self,
        table: Vectors,
        to: Vector,
        allowed: str | AllBut,
        *,
        sensitive: bool,
        among: str | None = None,
    ) -> Ranking:
        matrix = matrix_of(self._tx, table)
        return Ranking(
            table, matrix.closeness(table, to, allowed, sensitive=sensitive, among=among)
        )

"""Vectors as they are stored, so that they can be held against their records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, func, select, true

from store.schema import meaning_models, vector_counters, vectors
from store.tables.base import Tables
from store.tables.derived import is_stale_vector
from store.tables.vectors import Vectors
from store.transaction import Transaction
from store.vector_marks import MarkFinder, is_vector

_BATCH = 2000


class StoredVectors(Tables):
    """Those of memories, or those of messages."""

    def __init__(self, tx: Transaction, shelf: Vectors) -> None:
        super().__init__(tx.connection)
        self.shelf = shelf
        [self._owner] = (key.parent for key in shelf.table.foreign_keys)
        self._queued = shelf.queue.c[self._owner.name]

    def holding(self, finder: MarkFinder) -> dict[str, set[str]]:
        """The marks that are found, by record."""
        held: dict[str, set[str]] = defaultdict(set)
        for rows in self._batches() if finder else ():
            blobs = [row for row in rows if type(row[1]) is bytes]
            if finder.may_be_in(b"\0".join([vector for _, vector in blobs])):
                for id_, vector in blobs:
                    held[id_] |= finder.found(vector)
        return {id_: marks for id_, marks in held.items() if marks}

    def stray(self, width: int | None) -> set[str]:
        """Whose vector, or place in the queue, should not be there. `width` is the model's."""
        width = width or self._commonest_width()
        rows = (row for batch in self._batches() for row in batch)
        ids = {id_ for id_, vector in rows if not is_vector(vector) or len(vector) != width}
        for column in (self._owner, self._queued):
            unwanted = column.not_in(select(self.shelf.records.c.id)) | ~_is_on()
            ids.update(self._strings(select(column).where(unwanted)))
        # Storing a second vector for these would fail.
        ids.update(self._strings(select(self._owner).where(self._owner.in_(select(self._queued)))))
        return ids.union(self._strings(select(self._owner).where(~self._is_up_to_date())))

    def overlooked(self) -> list[str]:
        """The records that have no vector and are not due for one, although a model is chosen."""
        id_ = self.shelf.records.c.id
        neither = (id_.not_in(select(column)) for column in (self._owner, self._queued))
        return self._strings(select(id_).where(_is_on(), *neither))

    def _is_up_to_date(self) -> ColumnElement[bool]:
        if self.shelf.table is not vectors:
            return true()
        return vectors.c.model_digest.in_(select(meaning_models.c.digest)) & ~is_stale_vector()

    def _commonest_width(self) -> int | None:
        width = func.length(self.shelf.table.c.vector)
        query = select(width).group_by(width).order_by(func.count().desc()).limit(1)
        return self._connection.execute(query).scalar()

    def _batches(self) -> Iterator[Sequence[Any]]:
        # Past the column's type, which would refuse what a damaged row holds.
        query = f"SELECT {self._owner.name}, vector FROM {self.shelf.table.name}"
        return self._connection.exec_driver_sql(query).partitions(_BATCH)


def stored_vectors(tx: Transaction) -> tuple[StoredVectors, StoredVectors]:
    return StoredVectors(tx, tx.memory_vectors), StoredVectors(tx, tx.message_vectors)


def has_counters(tx: Transaction) -> bool:
    return len(tx.connection.execute(select(vector_counters)).all()) == 1


def reset_counters(tx: Transaction) -> None:
    """With new stamps, so that every process reads the vectors afresh."""
    fresh = {
        column.name: func.random() if column.name.endswith("_stamp") else 0
        for column in vector_counters.c
    }
    tx.connection.execute(vector_counters.delete())
    tx.connection.execute(vector_counters.insert().values(fresh))


def _is_on() -> ColumnElement[bool]:
    return select(meaning_models.c.id).exists()

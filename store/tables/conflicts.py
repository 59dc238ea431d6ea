"""Pairs of memories that were seen to disagree, or to say much the same."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import Table, or_, select

from store.schema import conflicts, duplicates, memories
from store.tables.base import ROWID, Tables, among, among_listed, listed, select_records, to_row
from store.tables.prepared import Prepared
from store.vocabulary import Status


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict:
    id: str
    # The later of the two.
    memory_id: str
    other_memory_id: str
    raised_at: datetime
    # The owner has said that both hold.
    settled_at: datetime | None = None

    def opposite(self, memory_id: str) -> str:
        return self.other_memory_id if memory_id == self.memory_id else self.memory_id


class Conflicts(Tables):
    table = conflicts

    def add(self, records: Sequence[Conflict]) -> None:
        self._insert(self.table, [to_row(record) for record in records])

    def involving(self, memory_ids: Collection[str]) -> list[Conflict]:
        query = _pairs(self.table, only_open=False, narrowed=True)
        return self._load_prepared(Conflict, query, **listed(memory_ids))

    def between(self, one_id: str, other_id: str) -> list[Conflict]:
        return [pair for pair in self.involving([one_id]) if pair.opposite(one_id) == other_id]

    def open(self, memory_ids: Collection[str] | None = None) -> list[Conflict]:
        """Those that are not settled and whose two memories are current."""
        query = _pairs(self.table, only_open=True, narrowed=memory_ids is not None)
        return self._load_prepared(Conflict, query, **listed(memory_ids or ()))

    def settle(self, ids: Iterable[str], at: datetime | None) -> None:
        """None opens them again."""
        if chosen := list(ids):
            update = self.table.update().where(among(self.table.c.id, chosen))
            self._connection.execute(update.values(settled_at=at))

    def delete(self, ids: Iterable[str]) -> None:
        if chosen := list(ids):
            self._connection.execute(self.table.delete().where(among(self.table.c.id, chosen)))


class Duplicates(Conflicts):
    table = duplicates


@cache
def _pairs(table: Table, *, only_open: bool, narrowed: bool) -> Prepared:
    sides = (table.c.memory_id, table.c.other_memory_id)
    query = select_records(Conflict, table).order_by(table.c.raised_at, ROWID)
    if only_open:
        current = (
            select(memories.c.id)
            .where(memories.c.id == side, memories.c.status == Status.CURRENT)
            .exists()
            for side in sides
        )
        query = query.where(table.c.settled_at.is_(None), *current)
    return Prepared(query.where(or_(*map(among_listed, sides))) if narrowed else query)

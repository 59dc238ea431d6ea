"""Pairs of memories that were seen to disagree."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, or_

from store.schema import conflicts
from store.tables.base import Tables, among, to_row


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
    def add(self, records: Sequence[Conflict]) -> None:
        self._insert(conflicts, [to_row(record) for record in records])

    def involving(self, memory_ids: Collection[str]) -> list[Conflict]:
        return self._load(Conflict, conflicts, _involves(memory_ids), order=[conflicts.c.raised_at])

    def settle(self, ids: Iterable[str], at: datetime | None) -> None:
        """None opens them again."""
        if chosen := list(ids):
            update = conflicts.update().where(among(conflicts.c.id, chosen))
            self._connection.execute(update.values(settled_at=at))


def _involves(memory_ids: Collection[str]) -> ColumnElement[bool]:
    return or_(
        among(conflicts.c.memory_id, memory_ids), among(conflicts.c.other_memory_id, memory_ids)
    )

"""What keeps beliefs in order over time: ages, what is left to compare, and retention."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import func, or_, select

from store.records import Moment
from store.schema import memories, retention, told_apart, uncompared
from store.tables.base import ROWID, Tables, among
from store.tables.memories import about
from store.vocabulary import Kind, Status


class Age(NamedTuple):
    """The fields of a memory that say how old it is and how it ends."""

    id: str
    kind: Kind
    pinned: bool
    base_confidence: float
    confirmed_at: datetime
    believed_from: datetime | None
    review_on: Moment | None
    expires: Moment | None
    milestone_id: str | None
    project_id: str | None
    link: str | None


class ToldApart(NamedTuple):
    id: str
    entity_id: str
    other_entity_id: str


class RetentionRule(NamedTuple):
    status: Status
    months: int
    applied_at: datetime | None = None


class Upkeep(Tables):
    def ages(self, now: datetime, confirmed_before: datetime, review_by: date) -> list[Age]:
        """Of the current memories that are old or due, and not put off; the oldest first."""
        columns = memories.c
        query = select(*(columns[name] for name in Age._fields)).where(
            columns.status == Status.CURRENT,
            or_(columns.confirmed_at <= confirmed_before, columns.review_on <= review_by),
            or_(columns.snoozed_until.is_(None), columns.snoozed_until <= now),
        )
        rows = self._connection.execute(query.order_by(columns.confirmed_at, columns.seq))
        return [Age(*row) for row in rows]

    def note_uncompared(self, memory_ids: Iterable[str]) -> None:
        if rows := [{"memory_id": id_} for id_ in memory_ids]:
            self._connection.execute(uncompared.insert().prefix_with("OR REPLACE"), rows)

    def uncompared(self, most: int) -> list[str]:
        """The latest first."""
        return self._strings(select(uncompared.c.memory_id).order_by(ROWID.desc()).limit(most))

    def uncompared_among(self, memory_ids: Iterable[str]) -> set[str]:
        id_ = uncompared.c.memory_id
        return set(self._strings(select(id_).where(among(id_, memory_ids))))

    def count_uncompared(self) -> int:
        return self._connection.execute(select(func.count()).select_from(uncompared)).scalar_one()

    def note_compared(self, memory_ids: Iterable[str]) -> None:
        if ids := list(memory_ids):
            self._connection.execute(uncompared.delete().where(among(uncompared.c.memory_id, ids)))

    def believed_entity_ids(self, entity_ids: Collection[str]) -> set[str]:
        """Those that a memory is about which is, or once was, current."""
        columns = memories.c
        query = select(columns.subject_id, columns.object_id, columns.project_id).where(
            about(entity_ids), columns.believed_from.is_not(None)
        )
        rows = self._connection.execute(query.distinct()) if entity_ids else ()
        return {id_ for row in rows for id_ in row if id_ in entity_ids}

    def told_apart(self) -> list[ToldApart]:
        return [ToldApart(*row) for row in self._connection.execute(select(told_apart))]

    def tell_apart(self, pairs: Sequence[ToldApart]) -> None:
        self._insert(told_apart, [pair._asdict() for pair in pairs])

    def delete_told_apart(self, ids: Iterable[str]) -> None:
        self._connection.execute(told_apart.delete().where(among(told_apart.c.id, ids)))

    def retention(self) -> list[RetentionRule]:
        return [RetentionRule(*row) for row in self._connection.execute(select(retention))]

    def set_retention(self, status: Status, months: int | None) -> None:
        self._connection.execute(retention.delete().where(retention.c.status == status))
        self._insert(retention, [RetentionRule(status, months)._asdict()] if months else [])

    def note_retention_applied(self, at: datetime) -> None:
        self._connection.execute(retention.update().values(applied_at=at))

    def unchanged_since(self, status: Status, moment: datetime) -> list[str]:
        columns = memories.c
        query = select(columns.id).where(columns.status == status, columns.changed_at <= moment)
        return self._strings(query.order_by(columns.changed_at, columns.seq))

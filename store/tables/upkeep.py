"""What keeps beliefs in order over time: ages, what is left to compare, and retention."""

import json
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Text, cast, func, or_, select

from store.page_caches import resized_cache
from store.records import Moment
from store.schema import entities, memories, retention, told_apart, uncompared
from store.stopping import stoppable
from store.tables.base import ROWID, Tables, among
from store.tables.inserting import insert_rows
from store.tables.memories import about
from store.vocabulary import Kind, Status

_CACHE_KIB_EACH = 1
_MOST_CACHE_KIB = 512 * 1024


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
    def room_for(self, new_memories: int) -> AbstractContextManager[None]:
        """Ids are random, so adding many keeps returning to every page of several indexes.

        A page that had to leave the cache is encrypted, written, read and decrypted each time.
        """
        more = new_memories * _CACHE_KIB_EACH
        return resized_cache(self._connection, lambda usual: min(usual + more, _MOST_CACHE_KIB))

    def ageing(self, now: datetime, confirmed_before: datetime, review_by: date) -> dict[str, int]:
        """The revisions of the current memories that are old or due, and not put off.

        The oldest first.
        """
        columns = memories.c
        query = select(columns.id, columns.revision).where(
            # By an index of statuses, the rows would be read out of order, each page many times.
            cast(columns.status, Text) == Status.CURRENT.value,
            or_(columns.confirmed_at <= confirmed_before, columns.review_on <= review_by),
            or_(columns.snoozed_until.is_(None), columns.snoozed_until <= now),
        )
        # As one row. Each row that is fetched waits its turn behind any other busy thread.
        found = query.order_by(columns.confirmed_at, columns.seq).subquery()
        gathered = select(func.json_group_object(*found.c))
        with stoppable(self._connection.connection.dbapi_connection):
            return dict(json.loads(self._connection.execute(gathered).scalar_one()))

    def ages(self, memory_ids: Iterable[str]) -> list[Age]:
        columns = memories.c
        query = select(*(columns[name] for name in Age._fields))
        # By their numbers, the rows are read in the order in which they are stored.
        seqs = select(columns.seq).where(among(columns.id, memory_ids)).correlate(None)
        with stoppable(self._connection.connection.dbapi_connection):
            rows = self._connection.execute(query.where(columns.seq.in_(seqs))).all()
        return list(map(Age._make, rows))

    def entities_stamp(self) -> tuple[int, ...]:
        """Within one generation, it differs once any entity was added or changed."""
        query = select(func.count(), func.total(entities.c.revision))
        return tuple(map(int, self._connection.execute(query).one()))

    def by_subject(self, memory_ids: Iterable[str]) -> list[str]:
        columns = memories.c
        query = select(columns.id).where(among(columns.id, memory_ids))
        return self._strings(query.order_by(columns.subject_id, columns.project_id, columns.seq))

    def note_uncompared(self, memory_ids: Iterable[str]) -> None:
        rows = ({"memory_id": id_} for id_ in memory_ids)
        insert_rows(self._connection, uncompared, rows, or_replace=True)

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

"""Who did what, by id, in a hash chain; and the counters that other processes watch."""

import hashlib
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Integer, LargeBinary, cast, func, select, type_coerce

from store.schema import activity, counters
from store.tables.activity_search import ActivitySearch, instant_from
from store.tables.base import Tables, among, first
from store.tables.prepared import Prepared, inserting
from store.vocabulary import Action

_LATEST_CHAIN = Prepared(
    first(1, select(cast(activity.c.chain, LargeBinary)).order_by(activity.c.seq.desc()))
)
_COUNT_CHANGE = Prepared(counters.update().values(changes=counters.c.changes + 1))
_COUNTERS = Prepared(select(counters))
_LOG = inserting(activity, ("at", "actor", "action", "count", "record_ids", "chain"))


class Version(NamedTuple):
    """`changes` rises with every change; `generation` when text was erased."""

    changes: int
    generation: int


class Link(NamedTuple):
    """An entry's stored hash, and the bytes that it should cover: None if they make no sense."""

    number: int
    covered: bytes | None
    chain: bytes


def chained(previous: bytes, covered: bytes) -> bytes:
    return hashlib.sha256(previous + covered).digest()


def _covered(at: datetime, *fields: bytes) -> bytes:
    return b"|".join((at.astimezone(UTC).isoformat().encode(), *fields))


class Activity(Tables):
    @property
    def search(self) -> ActivitySearch:
        return ActivitySearch(self._connection)

    def log(
        self,
        at: datetime,
        actor: str,
        action: Action,
        record_ids: Collection[str] = (),
        count: int | None = None,
    ) -> None:
        previous = next(iter(_LATEST_CHAIN.scalars(self._connection)), None) or b""
        ids = " ".join(sorted(record_ids))
        count = len(record_ids) if count is None else count
        chain = chained(previous, _covered(at, f"{actor}|{action}|{count}|{ids}".encode()))
        row = {"at": at, "actor": actor, "action": action, "count": count, "record_ids": ids}
        _LOG.run(self._connection, **row, chain=chain)
        self.note_change()

    def last_number(self) -> int:
        return self._connection.execute(select(func.max(activity.c.seq))).scalar() or 0

    def links(self, after: int | None, limit: int) -> list[Link]:
        """Oldest first. Read as bytes, since an altered row may hold anything."""
        names = ("chain", "actor", "action", "count", "record_ids")
        raw = (cast(activity.c[name], LargeBinary) for name in names)
        query = select(activity.c.seq, type_coerce(activity.c.at, Integer), *raw)
        if after is not None:
            query = query.where(activity.c.seq > after)
        rows = self._connection.execute(query.order_by(activity.c.seq).limit(limit))
        return [
            Link(number, _covered(at, *fields) if (at := instant_from(stored)) else None, chain)
            for number, stored, chain, *fields in rows
        ]

    def note_change(self) -> None:
        """Has windows look again."""
        _COUNT_CHANGE.run(self._connection)

    def counts_since(self, moment: datetime, actions: Iterable[Action]) -> dict[Action, int]:
        query = (
            select(activity.c.action, func.sum(activity.c["count"]))
            .where(activity.c.at >= moment, among(activity.c.action, actions))
            .group_by(activity.c.action)
        )
        return dict(self._connection.execute(query).all())

    def version(self) -> Version:
        return Version(*_COUNTERS.rows(self._connection)[0])

    def next_generation(self) -> None:
        self._connection.execute(counters.update().values(generation=counters.c.generation + 1))

"""Who did what, by id, in a hash chain; and the counters that other processes watch."""

import hashlib
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import func, select

from store.schema import activity, counters
from store.tables.base import Tables, among
from store.vocabulary import Action


class Version(NamedTuple):
    """`changes` rises with every change; `generation` when text was erased."""

    changes: int
    generation: int


class Activity(Tables):
    def log(
        self,
        at: datetime,
        actor: str,
        action: Action,
        record_ids: Collection[str] = (),
        count: int | None = None,
    ) -> None:
        latest = select(activity.c.chain).order_by(activity.c.seq.desc()).limit(1)
        previous = self._connection.execute(latest).scalar() or b""
        ids = " ".join(sorted(record_ids))
        count = len(record_ids) if count is None else count
        entry = f"{at.astimezone(UTC).isoformat()}|{actor}|{action}|{count}|{ids}"
        chain = hashlib.sha256(previous + entry.encode()).digest()
        row = {"at": at, "actor": actor, "action": action, "count": count, "record_ids": ids}
        self._insert(activity, [{**row, "chain": chain}])
        self.note_change()

    def note_change(self) -> None:
        """Has windows look again."""
        self._connection.execute(counters.update().values(changes=counters.c.changes + 1))

    def counts_since(self, moment: datetime, actions: Iterable[Action]) -> dict[Action, int]:
        query = (
            select(activity.c.action, func.sum(activity.c["count"]))
            .where(activity.c.at >= moment, among(activity.c.action, actions))
            .group_by(activity.c.action)
        )
        return dict(self._connection.execute(query).all())

    def version(self) -> Version:
        return Version(*self._connection.execute(select(counters)).one())

    def next_generation(self) -> None:
        self._connection.execute(counters.update().values(generation=counters.c.generation + 1))

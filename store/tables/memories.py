"""Memories and their earlier states."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Text,
    and_,
    bindparam,
    cast,
    exists,
    func,
    or_,
    select,
    union_all,
)

from store.days import start_of as start_of
from store.records import Memory, Moment
from store.schema import memories, memory_revisions
from store.tables.base import VersionedTables, among, among_listed, listed, to_row
from store.tables.prepared import Prepared
from store.vocabulary import Flag, Status
from store.words import identity

# Even the longest memories then stay below SQLite's limit for one value.
_DIGESTED_AT_ONCE = 1000


def wording_key(statement: str) -> int:
    digest = hashlib.blake2b(identity(statement).rstrip(".。").encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def about(entity_ids: Collection[str]) -> ColumnElement[bool]:
    # Spelt as a union because, given OR beside a status, SQLite scans every row of that status.
    columns = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
    rows = (
        select(memories.c.seq).where(among(column, entity_ids)).correlate(None)
        for column in columns
    )
    return memories.c.seq.in_(union_all(*rows))


_ANY_CURRENT = Prepared(
    select(
        or_(
            *(
                # The cast keeps SQLite from walking every current memory.
                exists().where(
                    among_listed(memories.c[end]),
                    cast(memories.c.status, Text) == bindparam("status"),
                )
                for end in ("subject_id", "object_id", "project_id")
            )
        )
    )
)
_ATTRIBUTES = Prepared(
    select(memories.c.seq, memories.c.attribute).where(
        memories.c.subject_id.is_not_distinct_from(bindparam("subject_id")),
        memories.c.project_id.is_not_distinct_from(bindparam("project_id")),
        memories.c.attribute.is_not(None),
    )
)


class Marks(NamedTuple):
    id: str
    status: Status
    sensitive: bool
    flags: tuple[Flag, ...]


class Memories(VersionedTables[Memory]):
    record_type = Memory
    table = memories
    revisions = memory_revisions

    def all_ids(self) -> list[str]:
        return self._strings(select(memories.c.id).order_by(memories.c.seq))

    def marks(self) -> list[Marks]:
        """Of every memory, oldest first."""
        query = select(*(memories.c[name] for name in Marks._fields)).order_by(memories.c.seq)
        return list(map(Marks._make, self._connection.execute(query).all()))

    def reworded_since_sensitive(self) -> set[str]:
        """Those with an earlier wording that was marked sensitive."""
        earlier = memory_revisions.c
        query = select(earlier.id).join(memories, memories.c.id == earlier.id)
        other_words = earlier.wording_key != memories.c.wording_key
        return set(self._strings(query.where(earlier.sensitive, other_words)))

    def ids_about(self, entity_ids: Collection[str], status: Status | None = None) -> list[str]:
        query = select(memories.c.id, memories.c.status).where(about(entity_ids))
        return [id_ for id_, found in self._connection.execute(query) if status in (None, found)]

    def any_current_about(self, entity_ids: Collection[str]) -> bool:
        parameters = {"status": Status.CURRENT.value, **listed(entity_ids)}
        return any(_ANY_CURRENT.scalars(self._connection, **parameters))

    def ids_once_about(self, entity_ids: Collection[str]) -> set[str]:
        """By their earlier states."""
        ends = (memory_revisions.c[end] for end in ("subject_id", "object_id", "project_id"))
        query = select(memory_revisions.c.id).where(or_(*(among(end, entity_ids) for end in ends)))
        return set(self._strings(query))

    def worded_like(self, statements: Iterable[str], *, ever: bool = False) -> list[Memory]:
        """Memories with one of these statements; with `ever`, also earlier states that had one."""
        keys = {wording_key(statement) for statement in statements}
        tables = (memories, memory_revisions) if ever else (memories,)
        return [
            memory
            for table in tables
            for memory in self._load_by(Memory, table, "wording_key", keys)
        ]

    def attributes_of(
        self, subject_id: str | None, project_id: str | None
    ) -> list[tuple[int, str]]:
        """The numbers and attributes of the memories that are filed exactly so, and have one."""
        return _ATTRIBUTES.rows(self._connection, subject_id=subject_id, project_id=project_id)

    def numbered(self, seqs: Iterable[int]) -> list[Memory]:
        return self._load_by(Memory, memories, "seq", seqs)

    def unapproved(self) -> list[Memory]:
        """Those that wait, were rejected or were set aside, and may therefore lapse."""
        columns = memories.c
        delicate = or_(columns.sensitive, func.length(columns.flags) > 0)
        undecided = and_(among(columns.status, (Status.PENDING, Status.REJECTED)), delicate)
        return [
            *self._load(Memory, memories, undecided),
            *self._load(Memory, memories, columns.status == Status.SET_ASIDE),
        ]

    def mark_seen(self, ids: Iterable[str], at: datetime) -> None:
        """Looking changes nothing, so it makes no revision."""
        unseen = memories.update().where(
            among(memories.c.id, ids), memories.c.first_seen_at.is_(None)
        )
        self._connection.execute(unseen.values(first_seen_at=at))

    def derived_from(self, ids: Iterable[str]) -> list[str]:
        return self._strings(select(memories.c.id).where(among(memories.c.derived_from_id, ids)))

    def replacing(self, ids: Iterable[str]) -> list[Memory]:
        return self._load(Memory, memories, among(memories.c.replaces_id, ids))

    def replaced_by(self, ids: Iterable[str]) -> list[Memory]:
        return self._load(Memory, memories, among(memories.c.replaced_by_id, ids))

    def as_they_stood(self, ids: Iterable[str], at: datetime | None) -> dict[str, Memory]:
        """The state of each at that moment, or the first state of one that came later."""
        present = self.get(ids)
        if at is None:
            return present
        changed = [id_ for id_, memory in present.items() if memory.changed_at > at]
        return present | {
            id_: next((state for state in reversed(states) if state.changed_at <= at), states[0])
            for id_, states in self.histories(changed).items()
        }

    def with_milestones(self, milestone_ids: Iterable[str]) -> list[Memory]:
        wanted = among(memories.c.milestone_id, milestone_ids)
        return self._load(Memory, memories, wanted, order=[memories.c.seq])

    def in_projects(self, project_ids: Iterable[str]) -> list[Memory]:
        wanted = among(memories.c.project_id, project_ids)
        return self._load(Memory, memories, wanted, order=[memories.c.seq])

    def end_dates(self) -> list[tuple[str, Moment]]:
        """Of the current memories that have one."""
        query = select(memories.c.id, memories.c.expires).where(
            memories.c.status == Status.CURRENT, memories.c.expires.is_not(None)
        )
        return [(id_, expires) for id_, expires in self._connection.execute(query)]

    def changed_since(self, moment: datetime) -> list[str]:
        return self._strings(select(memories.c.id).where(memories.c.changed_at > moment))

    def created_since(self, moment: datetime) -> list[str]:
        return self._strings(select(memories.c.id).where(memories.c.created_at > moment))

    def entities_in_use(self, entity_ids: Collection[str], ignoring: Collection[str]) -> set[str]:
        """Those that any memory, other than the ignored ones, is about."""
        query = select(memories.c.subject_id, memories.c.object_id, memories.c.project_id).where(
            about(entity_ids), ~among(memories.c.id, ignoring)
        )
        used = {id_ for row in self._connection.execute(query.distinct()) for id_ in row}
        return used & set(entity_ids)

    def digest(self, ignoring: Collection[str]) -> tuple[int, bytes]:
        """How many other memories there are, and a hash of all that they say."""
        seqs = select(memories.c.seq).where(among(memories.c.id, ignoring))
        ignored = defaultdict(list)
        for seq in self._connection.execute(seqs).scalars():
            ignored[seq - seq % _DIGESTED_AT_ONCE].append(seq)
        last = self._connection.execute(select(func.max(memories.c.seq))).scalar() or 0
        count, digest = 0, hashlib.sha256()
        for start in range(0, last + 1, _DIGESTED_AT_ONCE):
            rows, states = self._connection.exec_driver_sql(
                "SELECT count(*), CAST(group_concat(id || json_array(revision, status, statement, "
                "attribute, value, exceptions, subject_id, relation, object_id, project_id), '') "
                "AS BLOB) FROM memories WHERE seq >= ? AND seq < ? "
                "AND seq NOT IN (SELECT value FROM json_each(?))",
                (start, start + _DIGESTED_AT_ONCE, json.dumps(ignored[start])),
            ).one()
            count += rows
            digest.update(states or b"")
        return count, digest.digest()

    def _row(self, record: Memory) -> dict[str, Any]:
        return {
            **to_row(record),
            "wording_key": wording_key(record.statement),
            "dated_at": start_of(record.said_at or record.created_at),
        }

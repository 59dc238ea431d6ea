"""Counts for an audit. No memory's or message's text is loaded."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, not_, select

from store.schema import conversations, memories, messages, metadata, readers, reads
from store.tables.base import Tables, among
from store.tables.conditions import Readable, clause, in_scope
from store.vocabulary import Action, Answer, Status, Tool


class Holding(NamedTuple):
    """How many memories share a status, a mark and the people and project that they are about."""

    status: Status
    sensitive: bool
    subject_id: str | None
    object_id: str | None
    project_id: str | None
    memories: int


class Marked(NamedTuple):
    id: str
    status: Status
    subject_id: str | None
    project_id: str | None
    created_at: datetime


class Got(NamedTuple):
    """Of the memories that are still stored."""

    memories: int
    sensitive: int
    beyond_grant: int
    last_at: datetime | None


class Calls(NamedTuple):
    """As far back as the agent's log goes."""

    logged: int
    turned_away: int
    conversation_searches: int
    last_at: datetime | None


class Census(Tables):
    def rows(self, table: str) -> int:
        return self._count(select(func.count()).select_from(metadata.tables[table]))

    def holdings(self) -> list[Holding]:
        key = [memories.c[name] for name in Holding._fields[:-1]]
        rows = self._connection.execute(select(*key, func.count()).group_by(*key))
        return list(map(Holding._make, rows.all()))

    def sensitive(self) -> list[Marked]:
        """Newest first."""
        query = select(*(memories.c[name] for name in Marked._fields)).where(memories.c.sensitive)
        rows = self._connection.execute(query.order_by(memories.c.seq.desc()))
        return list(map(Marked._make, rows.all()))

    def messages_by_speaker(self) -> dict[str, int]:
        speaker = messages.c.speaker
        query = select(speaker, func.count()).where(messages.c.by_person, speaker.is_not(None))
        return dict(self._connection.execute(query.group_by(speaker)).all())

    def kept_conversations(self) -> int:
        return self._count(select(func.count()).where(conversations.c.kept))

    def readable(self, reader: Readable, statuses: Collection[Status]) -> Counter[Status]:
        """By the clause that restricts the reader's own calls."""
        status = memories.c.status
        query = select(status, func.count()).where(clause(reader), among(status, statuses))
        return Counter(dict(self._connection.execute(query.group_by(status)).all()))

    def readable_sensitive(self, reader: Readable, statuses: Collection[Status]) -> int:
        wanted = (memories.c.sensitive, clause(reader), among(memories.c.status, statuses))
        return self._count(select(func.count()).where(*wanted))

    def readable_messages(self, reader: Readable) -> int:
        query = select(func.count()).select_from(messages.join(conversations))
        return self._count(query.where(in_scope(conversations.c.project_id, reader)))

    def got(self, agent_id: str, reader: Readable) -> Got:
        query = select(
            func.count(),
            _how_many(memories.c.sensitive),
            _how_many(not_(clause(reader))),
            func.max(readers.c.read_at),
        ).select_from(readers.join(memories))
        return Got(*self._connection.execute(query.where(readers.c.agent_id == agent_id)).one())

    def calls(self, agent_id: str) -> Calls:
        searched = (reads.c.tool == Tool.SEARCH_CONVERSATIONS) & (reads.c.answer == Answer.FOUND)
        query = select(
            func.count(),
            _how_many(among(reads.c.refusal, (Action.GRANT, Action.PAUSE, Action.REVOKE))),
            _how_many(searched),
            func.max(reads.c.read_at),
        )
        return Calls(*self._connection.execute(query.where(reads.c.agent_id == agent_id)).one())

    def last_change(self) -> datetime | None:
        latest: datetime | None = self._connection.scalar(select(func.max(memories.c.changed_at)))
        return latest

    def _count(self, query: Select[Any]) -> int:
        return int(self._connection.execute(query).scalar_one())


def _how_many(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))

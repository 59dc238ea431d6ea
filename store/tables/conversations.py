"""Conversations: which there are, and how far each has been read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from store.records import Moment
from store.schema import agents, conversations, evidence, messages, reads
from store.tables.base import Tables, among, to_row
from store.vocabulary import Answer, Tool

_UPDATE = conversations.update().where(conversations.c.id == bindparam("target"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversation:
    id: str
    source_id: str
    key: bytes
    imported_at: datetime
    dated_at: datetime
    project_id: str | None = None
    source_ref: str | None = None
    title: str | None = None
    started_at: Moment | None = None
    kept: bool = False
    turns: int = 0
    tokens: int = 0
    read_to: int | None = None
    read_mark: bytes | None = None
    unsummarised_from: int = 0


class Size(NamedTuple):
    conversations: int
    tokens: int


class Conversations(Tables):
    def get(self, ids: Iterable[str]) -> dict[str, Conversation]:
        return {one.id: one for one in self._where(among(conversations.c.id, ids))}

    def starting_with(self, prefix: str) -> list[str]:
        return self._ids_starting_with(conversations, prefix)

    def with_key(self, key: bytes) -> Conversation | None:
        return next(iter(self._where(conversations.c.key == key)), None)

    def from_sources(self, source_ids: Iterable[str]) -> list[Conversation]:
        return self._where(among(conversations.c.source_id, source_ids))

    def with_refs(self, refs: Iterable[str]) -> list[Conversation]:
        """Those that go by one of these in their source, or have a message that does."""
        wanted = list(refs)
        holding = select(messages.c.conversation_id).where(among(messages.c.source_ref, wanted))
        own = among(conversations.c.source_ref, wanted)
        return self._where(own | conversations.c.id.in_(holding))

    def ids(self, project_ids: Collection[str] | None = None) -> list[str]:
        """Newest first. None is all of them, and no projects the personal ones."""
        newest = (conversations.c.dated_at.desc(), conversations.c.id)
        query = select(conversations.c.id).where(*_in_projects(project_ids)).order_by(*newest)
        return self._strings(query)

    def size(self, project_ids: Collection[str] | None = None) -> Size:
        query = select(func.count(), func.coalesce(func.sum(conversations.c.tokens), 0))
        return Size(*self._connection.execute(query.where(*_in_projects(project_ids))).one())

    def counts_by_source(self) -> dict[str, int]:
        query = select(conversations.c.source_id, func.count()).group_by(conversations.c.source_id)
        return dict(self._connection.execute(query).all())

    def project_ids(self, ignoring: Iterable[str] = ()) -> set[str]:
        """Erasing one of these would take conversations along."""
        query = select(conversations.c.project_id).where(~among(conversations.c.id, ignoring))
        return set(filter(None, self._strings(query.distinct())))

    def memory_ids_from(self, ids: Iterable[str]) -> list[str]:
        """Not those that the vault had already, or got from another conversation at once."""
        inside = select(messages.c.id).where(among(messages.c.conversation_id, ids))
        earlier = evidence.alias()
        known_before = select(earlier.c.id).where(
            earlier.c.memory_id == evidence.c.memory_id,
            (earlier.c.recorded_at < evidence.c.recorded_at)
            | (
                (earlier.c.recorded_at == evidence.c.recorded_at)
                & earlier.c.message_id.not_in(inside.correlate(None))
            ),
        )
        query = select(evidence.c.memory_id).where(
            evidence.c.message_id.in_(inside), ~known_before.exists()
        )
        return self._strings(query.distinct())

    def last_searches(self, since: datetime) -> list[tuple[str, datetime]]:
        """The name of each agent that found messages, with when it last did."""
        query = (
            select(agents.c.name, func.max(reads.c.read_at))
            .select_from(reads.join(agents))
            .where(reads.c.tool == Tool.SEARCH_CONVERSATIONS, reads.c.answer == Answer.FOUND)
            .where(reads.c.read_at >= since)
            .group_by(agents.c.id)
        )
        return [(name, at) for name, at in self._connection.execute(query.order_by(agents.c.name))]

    def add(self, conversation: Conversation) -> None:
        self._insert(conversations, [to_row(conversation)])

    def save(self, conversation: Conversation) -> None:
        row = to_row(conversation)
        row["target"] = row.pop("id")
        if not self._connection.execute(_UPDATE, row).rowcount:
            self.add(conversation)

    def delete(self, ids: Iterable[str]) -> None:
        self._connection.execute(conversations.delete().where(among(conversations.c.id, ids)))

    def _where(self, condition: ColumnElement[bool]) -> list[Conversation]:
        return self._load(Conversation, conversations, condition)


def _in_projects(project_ids: Collection[str] | None) -> list[ColumnElement[bool]]:
    if project_ids is None:
        return []
    project = conversations.c.project_id
    return [among(project, project_ids) if project_ids else project.is_(None)]

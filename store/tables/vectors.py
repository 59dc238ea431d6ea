"""The chosen model, the vectors that it has made, and the records that are due for one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import Column, ColumnElement, Table, bindparam, false, func, select

from store.schema import (
    conversations,
    due_memories,
    due_messages,
    meaning_models,
    memories,
    message_vectors,
    messages,
    vector_counters,
    vectors,
)
from store.tables.base import (
    ROWID,
    Tables,
    among,
    among_listed,
    first,
    listed,
    select_records,
    to_row,
)
from store.tables.conditions import Readable, in_scope
from store.tables.prepared import Prepared

_BATCH = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class ChosenModel:
    id: str
    # Of the model's files.
    digest: bytes
    # None for the model that Memlens downloads.
    folder: str | None
    created_at: datetime


class Due(NamedTuple):
    ticket: int
    id: str
    text: str


class Part(NamedTuple):
    vector: bytes
    sensitive: bool = False


class Backlog(NamedTuple):
    due: int
    # Those of them that were tried and failed.
    failed: int


class Counters(NamedTuple):
    additions: int
    stamp: int


_CHOSEN = Prepared(select_records(ChosenModel, meaning_models))


class MeaningModels(Tables):
    def chosen(self) -> ChosenModel | None:
        return next(iter(self._load_prepared(ChosenModel, _CHOSEN)), None)

    def choose(self, model: ChosenModel | None) -> None:
        """Another model's vectors go, and everything is due again."""
        before = self.chosen()
        self._connection.execute(meaning_models.delete())
        self._insert(meaning_models, [to_row(model)] if model else [])
        if not (before and model and before.digest == model.digest):
            for shelf in (MemoryVectors, MessageVectors):
                shelf(self._connection).outdate()


class Vectors(Tables):
    """What is the same for memories and messages."""

    records: ClassVar[Table]
    table: ClassVar[Table]
    queue: ClassVar[Table]
    _owner: ClassVar[str]
    _text: ClassVar[Column[str]]
    _sensitive: ClassVar[ColumnElement[bool]]
    _counters: ClassVar[tuple[Column[int], Column[int]]]

    def backlog(self) -> Backlog:
        query = select(func.count(), func.count().filter(self.queue.c.failures > 0))
        return Backlog(*self._connection.execute(query.select_from(self.queue)).one())

    def due(self, most: int, *, below: int | None = None, retry: bool = True) -> list[Due]:
        """The newest first, from under that ticket."""
        ticket = self.queue.c.ticket
        query = select(ticket, self.records.c.id, self._text).join_from(self.queue, self.records)
        if below is not None:
            query = query.where(ticket < below)
        if not retry:
            query = query.where(self.queue.c.failures == 0)
        rows = self._connection.execute(query.order_by(ticket.desc()).limit(most))
        return [Due(*row) for row in rows]

    def untried(self, most: int) -> int:
        """How many are due and have not failed, counting no further than this."""
        return len(_untried(self.queue, most).scalars(self._connection))

    def store(self, made: Mapping[int, Sequence[Part]]) -> None:
        """By ticket. What was changed or erased since it was read has lost its ticket."""
        held = among(self.queue.c.ticket, made)
        waiting = select(self.queue.c.ticket, self.queue.c[self._owner]).where(held)
        self._add({id_: made[ticket] for ticket, id_ in self._connection.execute(waiting)})
        self._connection.execute(self.queue.delete().where(held))

    def note_failures(self, tickets: Iterable[int]) -> None:
        update = self.queue.update().where(among(self.queue.c.ticket, tickets))
        self._connection.execute(update.values(failures=self.queue.c.failures + 1))

    def outdate(self, ids: Iterable[str] | None = None) -> None:
        """Drops these records' vectors, or all. With a model chosen, they are due again."""
        listed = None if ids is None else list(ids)

        def these(column: ColumnElement[str]) -> list[ColumnElement[bool]]:
            return [] if listed is None else [among(column, listed)]

        for table in (self.table, self.queue):
            self._connection.execute(table.delete().where(*these(table.c[self._owner])))
        if MeaningModels(self._connection).chosen():
            again = select(self.records.c.id).where(*these(self.records.c.id))
            oldest_first = again.order_by(self.records.c.seq)
            self._connection.execute(self.queue.insert().from_select([self._owner], oldest_first))

    def count_records(self) -> int:
        """With a vector or without."""
        return self._connection.execute(select(func.count()).select_from(self.records)).scalar_one()

    def count(self) -> int:
        """Rows: a long message has several."""
        return self._connection.execute(select(func.count()).select_from(self.table)).scalar_one()

    def of(self, ids: Iterable[str]) -> list[tuple[str, bytes]]:
        query = _by_key(self.table.c[self._owner], self.table.c.vector)
        return query.rows(self._connection, **listed(ids))

    def counters(self) -> Counters:
        return Counters(*_counted(*self._counters).rows(self._connection)[0])

    def latest(self, most: int | None) -> Iterator[Sequence[Sequence[Any]]]:
        """Batches of the record's `seq`, whether the part is sensitive, and the vector."""
        owner = select(self.records.c.seq).where(self.records.c.id == self.table.c[self._owner])
        query = select(func.coalesce(owner.scalar_subquery(), 0), self._sensitive)
        query = query.add_columns(self.table.c.vector).select_from(self.table)
        rows = self._connection.execute(query.order_by(ROWID.desc()).limit(most))
        yield from rows.partitions(_BATCH)

    def ids_of(self, seqs: Iterable[int]) -> dict[int, str]:
        query = _by_key(self.records.c.seq, self.records.c.id)
        return dict(query.rows(self._connection, **listed(seqs)))

    def seqs_of(self, ids: Iterable[str]) -> dict[str, int]:
        query = _by_key(self.records.c.id, self.records.c.seq)
        return dict(query.rows(self._connection, **listed(ids)))

    def listed(self, *where: ColumnElement[bool]) -> str:
        """These records' `seq`s with commas between, as rows would take four times as long."""
        query = select(func.group_concat(self.records.c.seq)).where(*where)
        return self._connection.execute(query).scalar() or ""

    def _add(self, parts: Mapping[str, Sequence[Part]]) -> None:
        raise NotImplementedError


class MemoryVectors(Vectors):
    records, table, queue = memories, vectors, due_memories
    _owner, _text, _sensitive = "memory_id", memories.c.statement, false()
    _counters = vector_counters.c.memory_additions, vector_counters.c.memory_stamp

    def _add(self, parts: Mapping[str, Sequence[Part]]) -> None:
        rows = [{"id_": id_, "vector": one[0].vector} for id_, one in parts.items() if one]
        revision = select(memories.c.revision).where(memories.c.id == bindparam("id_"))
        insert = vectors.insert().values(
            memory_id=bindparam("id_"),
            revision=revision.scalar_subquery(),
            model_digest=select(meaning_models.c.digest).scalar_subquery(),
        )
        if rows:
            self._connection.execute(insert, rows)


class MessageVectors(Vectors):
    records, table, queue = messages, message_vectors, due_messages
    _owner, _text, _sensitive = "message_id", messages.c.content, message_vectors.c.sensitive
    _counters = vector_counters.c.message_additions, vector_counters.c.message_stamp

    def readable(self, reader: Readable) -> str:
        granted = select(conversations.c.id).where(in_scope(conversations.c.project_id, reader))
        return self.listed(messages.c.conversation_id.in_(granted))

    def _add(self, parts: Mapping[str, Sequence[Part]]) -> None:
        rows = [
            {"message_id": id_, "part": number, **part._asdict()}
            for id_, own in parts.items()
            for number, part in enumerate(own)
        ]
        self._insert(message_vectors, rows)


@cache
def _by_key(key: Column[Any], value: Column[Any]) -> Prepared:
    return Prepared(select(key, value).where(among_listed(key)))


@cache
def _untried(queue: Table, most: int) -> Prepared:
    return Prepared(first(most, select(queue.c.ticket).where(queue.c.failures == 0)))


@cache
def _counted(additions: Column[int], stamp: Column[int]) -> Prepared:
    return Prepared(select(additions, stamp))

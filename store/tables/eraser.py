"""Erases rows and text, driven by what the schema declares for each column."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Table,
    Text,
    false,
    func,
    null,
    or_,
    select,
    true,
    type_coerce,
)
from sqlalchemy import text as sql_text

from store.columns import Erase
from store.needles import Matcher
from store.records import ExceptionCase
from store.schema import (
    conversations,
    entities,
    erasures,
    evidence,
    memories,
    memory_revisions,
    messages,
    metadata,
    read_results,
    reads,
    source_items,
    sources,
)
from store.stretches import stretches
from store.tables.base import ROWID, Tables, among
from store.vocabulary import Kind

_BATCH = 500
_WRITTEN_AT = (
    *("changed_at", "recorded_at", "imported_at", "exported_at"),
    *("created_at", "read_at", "saved_at", "requested_at"),
)


@dataclass(frozen=True, slots=True)
class Doomed:
    """The records to erase. Whatever belongs to them goes too."""

    memories: frozenset[str] = frozenset()
    entities: frozenset[str] = frozenset()
    sources: frozenset[str] = frozenset()
    # Those that were chosen. Others go with their source or project.
    conversations: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Cell:
    """One column of one row. The row number holds only within the transaction."""

    table: str
    rowid: int
    column: str


@dataclass(frozen=True, slots=True)
class StoredText:
    cell: Cell
    record_id: str
    # When the row is a memory, or belongs to one.
    memory_id: str | None
    erase: Erase
    # Several when the column is a list.
    texts: tuple[str, ...]


class Eraser(Tables):
    def row_counts(self, doomed: Doomed) -> dict[str, int]:
        """How many rows of each table would go."""
        return {
            table.name: self._connection.execute(
                select(func.count()).select_from(table).where(_goes(table, doomed))
            ).scalar_one()
            for table in metadata.tables.values()
        }

    def conversation_ids(self, doomed: Doomed) -> list[str]:
        return self._strings(select(conversations.c.id).where(_goes(conversations, doomed)))

    def doomed_texts(self, doomed: Doomed) -> Iterator[str]:
        """All of the owner's text in the rows that would go."""
        for table, columns in text_columns():
            for row in self._connection.execute(select(*columns).where(_goes(table, doomed))):
                for value in row:
                    yield from texts_in(value)

    def surviving_texts(
        self,
        doomed: Doomed,
        matcher: Matcher,
        tick: Callable[[], None],
        since: datetime | None = None,
    ) -> Iterator[StoredText]:
        """The text that stays and holds a needle; with `since`, only what was written later."""
        for table, columns in text_columns():
            is_memory = table in (memories, memory_revisions)
            memory_id = table.c.id if is_memory else table.c.get("memory_id", null())
            query = select(
                ROWID,
                table.c.id,
                memory_id.label("owner"),
                *(type_coerce(one, Text) for one in columns),
            )
            query = query.where(_goes(table, doomed).is_not(true()))
            if since:
                stamps = (table.c[name] > since for name in _WRITTEN_AT if name in table.c)
                query = query.where(or_(false(), *stamps))
            else:
                query = query.where(self._suspect(table, columns, matcher, tick))
            for rows in self._connection.execute(query).partitions(_BATCH):
                tick()
                if matcher.may_match("\n".join(text for row in rows for text in row[3:] if text)):
                    yield from self._matching(table, columns, rows, matcher)

    def lesson_ids(self) -> list[str]:
        """The episodes that Memlens wrote about another memory."""
        derived = memories.c.derived_from_id.is_not(None)
        return self._strings(select(memories.c.id).where(derived, memories.c.kind == Kind.EPISODE))

    def slots(self, doomed: Doomed) -> list[tuple[str, bytes]]:
        """Pairs of a source's id, and what stands for a doomed memory's id in that source."""
        items = source_items.c
        query = select(items.source_id, items.slot).where(among(items.memory_id, doomed.memories))
        return [(id_, slot) for id_, slot in self._connection.execute(query) if slot]

    def queries_that_returned(self, doomed: Doomed) -> list[Cell]:
        returned = select(read_results.c.read_id).where(_goes(read_results, doomed))
        query = select(ROWID).select_from(reads)
        query = query.where(reads.c.id.in_(returned), reads.c.query.is_not(None))
        return [Cell(reads.name, rowid, "query") for (rowid,) in self._connection.execute(query)]

    def rewrite(self, cell: Cell, texts: Sequence[str] | None) -> None:
        """Replaces the cell's texts one for one, or clears it."""
        table = metadata.tables[cell.table]
        row = ROWID.in_([cell.rowid])
        value: Any = None
        if texts is not None:
            old = self._connection.execute(select(table.c[cell.column]).where(row)).scalar_one()
            value = _with_texts(old, texts)
        values = {cell.column: value}
        if cell.column == "statement" and "wording_key" in table.c:
            values["wording_key"] = 0
        self._connection.execute(table.update().where(row).values(values))

    def delete(self, doomed: Doomed) -> None:
        if doomed.conversations:
            self._connection.execute(evidence.delete().where(_goes(evidence, doomed)))
        for table in (memories, conversations, entities, sources):
            self._connection.execute(table.delete().where(_goes(table, doomed)))

    def record(self, erasure_id: str, at: datetime) -> None:
        self._connection.execute(erasures.delete().where(erasures.c.id == erasure_id))
        self._insert(erasures, [{"id": erasure_id, "erased_at": at}])

    def recorded(self) -> set[str]:
        return set(self._strings(select(erasures.c.id)))

    def recorded_at(self, erasure_id: str) -> datetime | None:
        query = select(erasures.c.erased_at).where(erasures.c.id == erasure_id)
        return self._connection.execute(query).scalar()

    def last_written(self) -> datetime | None:
        """The latest time that a row with text bears."""
        latest = (
            self._connection.execute(select(func.max(table.c[name]))).scalar()
            for table, _ in text_columns()
            for name in _WRITTEN_AT
            if name in table.c
        )
        return max(filter(None, latest), default=None)

    def _suspect(
        self, table: Table, columns: list[Column[Any]], matcher: Matcher, tick: Callable[[], None]
    ) -> ColumnElement[bool]:
        """The stretches of rows that a first look does not clear."""
        names, suspect = [column.name for column in columns], []
        for first, last, pieces in stretches(self._connection, table.name, names):
            tick()
            if any(matcher.may_match_each(pieces)):
                suspect.append((first, last))
        inside = sql_text(
            f"SELECT own.rowid FROM json_each(:suspect) AS one CROSS JOIN {table.name} AS own "
            "WHERE own.rowid BETWEEN one.value ->> 0 AND one.value ->> 1"
        )
        return ROWID.in_(inside.bindparams(suspect=json.dumps(suspect)).columns(ROWID))

    def _matching(
        self, table: Table, columns: list[Column[Any]], rows: Sequence[Any], matcher: Matcher
    ) -> Iterator[StoredText]:
        dialect = self._connection.dialect
        decoders = [column.type.result_processor(dialect, None) or str for column in columns]
        for rowid, record_id, memory_id, *values in rows:
            for column, decode, raw in zip(columns, decoders, values, strict=True):
                if raw and matcher.found(raw):
                    cell = Cell(table.name, rowid, column.name)
                    yield StoredText(
                        cell, record_id, memory_id, column.info["erase"], texts_in(decode(raw))
                    )


def text_columns() -> Iterator[tuple[Table, list[Column[Any]]]]:
    """Derived columns are left out: they are rebuilt, and never vouch for a word."""
    for table in metadata.tables.values():
        columns = [c for c in table.columns if c.info.get("erase") not in (None, Erase.REBUILD)]
        if columns:
            yield table, columns


def _goes(table: Table, doomed: Doomed) -> ColumnElement[bool]:
    roots = {memories: doomed.memories, entities: doomed.entities, sources: doomed.sources}
    if table in roots:
        return among(table.c.id, roots[table]) if roots[table] else false()
    owners = (
        key.parent.in_(select(key.column).where(_goes(key.column.table, doomed)).correlate(None))
        for key in table.foreign_keys
        if key.ondelete == "CASCADE"
    )
    return or_(false(), *owners, *_with_conversations(table, doomed))


def _with_conversations(table: Table, doomed: Doomed) -> Iterator[ColumnElement[bool]]:
    if doomed.conversations and table is conversations:
        yield among(conversations.c.id, doomed.conversations)
    if doomed.conversations and table is evidence:
        inside = select(messages.c.id).where(
            among(messages.c.conversation_id, doomed.conversations)
        )
        yield evidence.c.message_id.in_(inside.correlate(None))


def texts_in(value: Any) -> tuple[str, ...]:
    if isinstance(value, tuple):
        return tuple(part.text if isinstance(part, ExceptionCase) else part for part in value)
    return (value,) if value else ()


def _with_texts(old: Any, texts: Sequence[str]) -> Any:
    if not isinstance(old, tuple):
        return texts[0]
    return tuple(
        part._replace(text=text) if isinstance(part, ExceptionCase) else text
        for part, text in zip(old, texts, strict=True)
    )

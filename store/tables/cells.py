"""The owner's text, cell by cell, under names that hold in every copy of the database."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Integer, Table, func, literal, select, type_coerce

from store.columns import Erase
from store.schema import entity_names, memories, messages
from store.tables.base import ROWID, Tables, among
from store.tables.eraser import Cell, text_columns, texts_in
from store.words import identity


class CellText(NamedTuple):
    cell: Cell
    # The record's id or, as a conversation can be imported twice, a message's key.
    record: str
    # Tells the states of one record apart.
    version: int
    erase: Erase
    texts: tuple[str, ...]


class Wording(NamedTuple):
    id: str
    statement: str
    subject_id: str | None


class Cells(Tables):
    def at(self, cells: Collection[Cell]) -> Iterator[CellText]:
        rowids = defaultdict(set)
        for cell in cells:
            rowids[cell.table].add(cell.rowid)
        for table, columns in text_columns():
            if table.name in rowids:
                found = self._texts(table, columns, among(ROWID, rowids[table.name]))
                yield from (one for one in found if one.cell in cells)

    def of_records(self, records: Collection[str]) -> Iterator[CellText]:
        for table, columns in text_columns() if records else ():
            yield from self._texts(table, columns, among(_record(table), records))

    def all(self) -> Iterator[CellText]:
        for table, columns in text_columns():
            yield from self._texts(table, columns)

    def wordings(self) -> list[Wording]:
        query = select(*(memories.c[name] for name in Wording._fields))
        return list(map(Wording._make, self._connection.execute(query).all()))

    def relist_names(self, entity_id: str, names: Iterable[str]) -> None:
        self._connection.execute(entity_names.delete().where(entity_names.c.entity_id == entity_id))
        keys = set(map(identity, names))
        self._insert(entity_names, [{"entity_id": entity_id, "name_key": key} for key in keys])

    @contextmanager
    def taken_back(self) -> Iterator[None]:
        """What is written in the block is undone at its end."""
        self._connection.exec_driver_sql("SAVEPOINT trial")
        yield
        self._connection.exec_driver_sql("ROLLBACK TO trial")
        self._connection.exec_driver_sql("RELEASE trial")

    def _texts(
        self, table: Table, columns: list[Column[Any]], *where: ColumnElement[bool]
    ) -> Iterator[CellText]:
        version = table.c.get("revision", table.c.get("saved_at", literal(0)))
        query = select(ROWID, _record(table), type_coerce(version, Integer), *columns)
        for rowid, record, state, *values in self._connection.execute(query.where(*where)):
            for column, value in zip(columns, values, strict=True):
                if value:
                    cell = Cell(table.name, rowid, column.name)
                    yield CellText(cell, record, state, column.info["erase"], texts_in(value))


def _record(table: Table) -> ColumnElement[str]:
    if table is messages:
        return func.coalesce(func.nullif(func.hex(messages.c.key), ""), messages.c.id)
    return table.c.id

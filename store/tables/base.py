"""What the table modules share."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, Generic, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    TableClause,
    Text,
    bindparam,
    func,
    literal_column,
    select,
)

from store.records import Versioned, from_columns, from_values
from store.tables.inserting import insert_rows
from store.tables.prepared import Prepared

Record = TypeVar("Record")
Query = TypeVar("Query", bound=Select[Any])
V = TypeVar("V", bound=Versioned)

ROWID: ColumnElement[int] = literal_column("rowid")

# SQLite limits a statement's parameters, so a longer list is passed as one JSON array.
_MOST_PARAMETERS = 200


def among(column: ColumnElement[Any], values: Iterable[str | int]) -> ColumnElement[bool]:
    """IN, for any number of values."""
    listed = list(values)
    if len(listed) <= _MOST_PARAMETERS:
        return column.in_(listed)
    return column.in_(select(func.json_each(json.dumps(listed)).table_valued("value").c.value))


def among_listed(column: ColumnElement[Any], name: str = "listed") -> ColumnElement[bool]:
    """IN, for a query that is built once and then run with the parameter from `listed`.

    Building a query takes several times as long as running a small one.
    """
    values = func.json_each(bindparam(name, type_=Text)).table_valued("value")
    return column.in_(select(values.c.value))


def listed(values: Iterable[str | int], name: str = "listed") -> dict[str, str]:
    return {name: json.dumps(list(values))}


def first(count: int, query: Query) -> Query:
    """LIMIT, for a query that is built once. Given as a parameter, SQLite would plan it anew."""
    return query.suffix_with(f"LIMIT {count:d}")


@cache
def field_names(record_type: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(record_type))


@cache
def _select(table: Table, names: tuple[str, ...]) -> Select[Any]:
    return select(*(table.c[name] for name in names))


def select_records(record_type: Any, table: Table) -> Select[Any]:
    return _select(table, field_names(record_type))


@cache
def _select_by(table: Table, names: tuple[str, ...], key: str) -> Prepared:
    return Prepared(_select(table, names).where(among_listed(table.c[key])))


def _records(record_type: type[Record], rows: Iterable[Sequence[Any]]) -> list[Record]:
    if issubclass(record_type, Versioned):
        return [from_values(record_type, row) for row in rows]
    loose_type: Any = record_type
    names = field_names(loose_type)
    return [record_type(**dict(zip(names, row, strict=True))) for row in rows]


def to_row(record: Any) -> dict[str, Any]:
    record_type: Any = type(record)
    return {name: getattr(record, name) for name in field_names(record_type)}


class Tables:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _load(
        self,
        record_type: type[Record],
        table: Table,
        *where: ColumnElement[bool],
        order: Sequence[ColumnElement[Any]] = (),
    ) -> list[Record]:
        loose_type: Any = record_type
        query = _select(table, field_names(loose_type))
        if where or order:
            query = query.where(*where).order_by(*order)
        return _records(record_type, self._connection.execute(query))

    def _load_by(
        self, record_type: type[Record], table: Table, key: str, values: Iterable[str | int]
    ) -> list[Record]:
        """Those with one of these values in the column `key`."""
        if not (wanted := list(values)):
            return []
        loose_type: Any = record_type
        query = _select_by(table, field_names(loose_type), key)
        return self._load_prepared(record_type, query, **listed(wanted))

    def _load_prepared(
        self, record_type: type[Record], query: Prepared, **given: Any
    ) -> list[Record]:
        """The query begins with `select_records`."""
        columns = query.columns(self._connection, **given)
        return from_columns(record_type, columns) if columns else []

    def _insert(self, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(table.insert(), rows)

    def _insert_many(self, table: TableClause, rows: Iterable[dict[str, Any]]) -> None:
        """For what an import fills. The rows must name every column that has a default."""
        insert_rows(self._connection, table, rows)

    def _strings(self, query: Any, parameters: Mapping[str, Any] | None = None) -> list[str]:
        return list(self._connection.execute(query, parameters).scalars())

    def _ids_starting_with(self, table: Table, prefix: str) -> list[str]:
        id_ = table.c.id
        return self._strings(select(id_).where(id_ >= prefix, id_ < prefix + "~").limit(2))


class VersionedTables(Tables, Generic[V]):
    """A table of records beside a table of their earlier states."""

    record_type: type[V]
    table: Table
    revisions: Table

    def get(self, ids: Iterable[str]) -> dict[str, V]:
        found = self._load_by(self.record_type, self.table, "id", ids)
        return {record.id: record for record in found}

    def existing(self, ids: Iterable[str]) -> set[str]:
        if not (wanted := list(ids)):
            return set()
        return set(
            _select_by(self.table, ("id",), "id").scalars(self._connection, **listed(wanted))
        )

    def starting_with(self, prefix: str) -> list[str]:
        return self._ids_starting_with(self.table, prefix)

    def earlier(self, ids: Iterable[str]) -> list[V]:
        """The earlier states of these records, oldest first."""
        states = self._load_by(self.record_type, self.revisions, "id", ids)
        return sorted(states, key=lambda state: state.revision)

    def histories(self, ids: Iterable[str]) -> dict[str, list[V]]:
        """Every state of each of these records, oldest first."""
        present = self.get(ids)
        states: dict[str, list[V]] = {id_: [] for id_ in present}
        for state in (*self.earlier(present), *present.values()):
            states[state.id].append(state)
        return states

    def add(self, records: Sequence[V], earlier: Sequence[V] = ()) -> None:
        self._insert_many(self.table, map(self._row, records))
        self._insert_many(self.revisions, map(self._row, earlier))

    def revise(self, records: Sequence[V]) -> None:
        """Stores new states of these records, and keeps the ones that they replace."""
        if not records:
            return
        names = [column.name for column in self.revisions.columns]
        present = select(*(self.table.c[name] for name in names)).where(
            among(self.table.c.id, (record.id for record in records))
        )
        self._connection.execute(self.revisions.insert().from_select(names, present))
        rows = [self._row(record) for record in records]
        for row in rows:
            row["target"] = row.pop("id")
        update = self.table.update().where(self.table.c.id == bindparam("target"))
        self._connection.execute(update, rows)

    def delete(self, ids: Iterable[str]) -> None:
        self._connection.execute(self.table.delete().where(among(self.table.c.id, ids)))

    def _row(self, record: V) -> dict[str, Any]:
        return to_row(record)

"""Statements that are compiled once and run straight on the driver.

For what runs in every call of an agent: SQLAlchemy takes far longer to build and dispatch a small
query than SQLite takes to answer it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ClauseElement, ColumnElement, Connection, Table, bindparam
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine
from sqlcipher3 import dbapi2

from store.connection import run_on_driver

_Convert: TypeAlias = Callable[[Any], Any] | None

_DIALECT = sqlite.dialect(dbapi=dbapi2)


class _Compiled(NamedTuple):
    sql: str
    # With the values that the statement has of its own in their places.
    values: list[Any]
    open_places: list[tuple[int, str, _Convert]]


class Prepared:
    """Each run gives a value for every `bindparam` that has none. Safe to share between threads."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement

    def rows(self, connection: Connection, **given: Any) -> list[tuple[Any, ...]]:
        return list(zip(*self.columns(connection, **given), strict=True))

    def scalars(self, connection: Connection, **given: Any) -> list[Any]:
        return list(next(iter(self.columns(connection, **given)), ()))

    def columns(self, connection: Connection, **given: Any) -> list[Sequence[Any]]:
        """None at all when there are no rows."""
        rows = self._run(connection, given)
        columns: list[Sequence[Any]] = list(zip(*rows, strict=True))
        for place, decode in self._decoders if rows else ():
            # Most columns have few different values, and what they decode to cannot be changed.
            decoded = {stored: decode(stored) for stored in set(columns[place])}
            columns[place] = list(map(decoded.__getitem__, columns[place]))
        return columns

    def run(self, connection: Connection, **given: Any) -> None:
        self._run(connection, given)

    def _run(self, connection: Connection, given: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        sql, own_values, open_places = self._compiled
        values = own_values.copy()
        for place, name, encode in open_places:
            values[place] = encode(given[name]) if encode else given[name]
        return run_on_driver(connection, sql, values)

    @cached_property
    def _compiled(self) -> _Compiled:
        compiled = self._statement.compile(dialect=_DIALECT)
        assert isinstance(compiled, SQLCompiler)
        unknown = dict.fromkeys(name for name, one in compiled.binds.items() if one.required)
        expanded = compiled.construct_expanded_state(unknown)
        values, open_places = [], []
        for place, name in enumerate(expanded.positiontup or ()):
            bind, value = compiled.binds.get(name), expanded.parameters[name]
            encode = expanded.processors.get(name) if bind is None else _encoder(bind.type)
            if name in unknown:
                open_places.append((place, name, encode))
            values.append(encode(value) if encode and name not in unknown else value)
        return _Compiled(expanded.statement, values, open_places)

    @cached_property
    def _decoders(self) -> list[tuple[int, Callable[[Any], Any]]]:
        selected: Iterable[ColumnElement[Any]] = getattr(self._statement, "selected_columns", ())
        decoders = (
            one.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None) for one in selected
        )
        return [(place, decode) for place, decode in enumerate(decoders) if decode]


def inserting(table: Table, names: Iterable[str]) -> Prepared:
    """One row, with a parameter for each of these columns."""
    return Prepared(table.insert().values({name: bindparam(name) for name in names}))


def _encoder(type_: TypeEngine[Any]) -> _Convert:
    return type_.dialect_impl(_DIALECT).bind_processor(_DIALECT)

"""Stores rows many to a statement.

SQLAlchemy's own way converts every value of every row and runs a statement for each, for which
SQLite copies every page that it touches, in case that one statement fails.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, TableClause, bindparam
from sqlalchemy.dialects import sqlite
from sqlcipher3 import dbapi2

from store.tables.prepared import Prepared

_DIALECT = sqlite.dialect(dbapi=dbapi2)

_MOST_PARAMETERS = 24_000
_MOST_ROWS = 1000


def insert_rows(
    connection: Connection,
    table: TableClause,
    rows: Iterable[Mapping[str, Any]],
    *,
    or_replace: bool = False,
) -> None:
    """Every row must name the same columns."""
    verb = "INSERT OR REPLACE" if or_replace else "INSERT"
    remaining, at_once = iter(rows), min(_MOST_ROWS, _MOST_PARAMETERS // len(table.columns))
    while batch := list(islice(remaining, at_once)):
        if len(batch) == 1:
            _one_row(table, tuple(batch[0]), or_replace).run(connection, **batch[0])
            continue
        columns = {
            name: _stored(list(map(itemgetter(name), batch)), _converter(table, name))
            for name in batch[0]
        }
        # The driver is slow to bind None, and most columns hold nothing else.
        bound = {name: one for name, one in columns.items() if one.count(None) < len(batch)}
        marks = f"({', '.join('?' if name in bound else 'NULL' for name in columns)})"
        names = '", "'.join(columns)
        connection.exec_driver_sql(
            f'{verb} INTO {table.name} ("{names}") VALUES {", ".join([marks] * len(batch))}',
            tuple(chain.from_iterable(zip(*bound.values(), strict=True))),
        )


@cache
def _one_row(table: TableClause, names: tuple[str, ...], or_replace: bool) -> Prepared:
    insert = table.insert().values({name: bindparam(name) for name in names})
    return Prepared(insert.prefix_with("OR REPLACE") if or_replace else insert)


def _stored(values: list[Any], convert: Callable[[Any], Any] | None) -> list[Any]:
    if convert is None:
        return values
    # By identity, as equal values can be stored differently: one instant with two offsets.
    identities = list(map(id, values))
    distinct = dict(zip(identities, values, strict=True))
    converted = {identity: convert(value) for identity, value in distinct.items()}
    return list(map(converted.__getitem__, identities))


@cache
def _converter(table: TableClause, name: str) -> Callable[[Any], Any] | None:
    return table.c[name].type.dialect_impl(_DIALECT).bind_processor(_DIALECT)

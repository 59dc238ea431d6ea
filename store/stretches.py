"""Reads a table as stretches of rows, each column in one piece, for a quick first look.

Handing over millions of single values would take most of the time of a search.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DataError

_ROWS = 1000
_LAST_ROWID = 2**63 - 1


class Stretch(NamedTuple):
    # Row numbers.
    first: int
    last: int
    # For each column, its texts and blobs with line breaks between.
    pieces: list[bytes]


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def stretches(connection: Connection, table: str, columns: Sequence[str]) -> Iterator[Stretch]:
    """The table has row numbers, and no column called "rowid"."""
    # Texts and blobs sort after the empty text, and numbers before it.
    pieces = ", ".join(
        f"CAST(group_concat({one}, char(10)) FILTER (WHERE {one} > '' COLLATE BINARY) AS BLOB)"
        for one in map(quoted, columns)
    )
    rows = f"FROM {quoted(table)} WHERE rowid"
    joining = f"SELECT {pieces} {rows} BETWEEN ? AND ?"
    ending = f"SELECT rowid {rows} >= ? ORDER BY rowid LIMIT 1 OFFSET ?"
    first, length = -_LAST_ROWID - 1, _ROWS
    while first <= _LAST_ROWID:
        found = connection.exec_driver_sql(ending, (first, length - 1)).scalar()
        last = _LAST_ROWID if found is None else found
        try:
            row = connection.exec_driver_sql(joining, (first, last)).one()
        except DataError:
            # The pieces are longer than SQLite allows.
            if not (length := length // 2):
                raise
            continue
        yield Stretch(first, last, [piece or b"" for piece in row])
        first = last + 1

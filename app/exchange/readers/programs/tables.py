"""The stored rows of a database from elsewhere. Nothing that its schema defines is run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.exchange.readers.programs.fields import Fields
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

_DAMAGED = tr(
    "It is an SQLite database that is damaged or cut off. If it is a copy, close the program "
    "that uses it and copy it again."
)
_ALLOWED = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA)
_STEPS_BETWEEN_CHECKS = 10_000
_REPORT_EVERY = 500


class Tables:
    def __init__(self, connection: sqlite3.Connection, progress: Progress) -> None:
        self._connection = connection
        self._progress = progress
        listed = connection.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
        )
        # Views and virtual tables are programs. SQLite stores every real table under these words.
        self.names = {
            str(name).lower() for name, sql in listed if str(sql).startswith("CREATE TABLE ")
        }

    def columns(self, table: str) -> list[str]:
        """Without generated ones, and none for a table that is not there."""
        if table not in self.names:
            return []
        described = self._connection.execute(f"PRAGMA table_xinfo({_quoted(table)})")
        return [name.lower() for _, name, *_, generated in described if not generated]

    def has(self, table: str, *columns: str) -> bool:
        return set(columns) <= set(self.columns(table))

    def rows(self, table: str, *wanted: str) -> Iterator[Fields]:
        """In the order of writing, with those wanted columns that exist. `line` is the rowid."""
        columns = [one for one in self.columns(table) if one in wanted]
        selected = ", ".join(["_rowid_", *map(_quoted, columns)])
        query = f"SELECT {selected} FROM {_quoted(table)} NOT INDEXED"
        previous = None
        for done, (rowid, *values) in enumerate(self._connection.execute(query)):
            # Pages that point at each other could yield the same rows without end.
            if not isinstance(rowid, int) or (previous is not None and rowid <= previous):
                raise InvalidInputError(_DAMAGED)
            previous = rowid
            if done % _REPORT_EVERY == 0:
                self._progress.report(tr("Checking memories"), done)
            yield Fields(zip(columns, map(_as_text, values), strict=True), rowid)


@contextmanager
def open_tables(image: bytearray, progress: Progress) -> Iterator[Tables]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.text_factory = _as_text
        try:
            connection.deserialize(image)
            for setting in ("trusted_schema = OFF", "temp_store = MEMORY", "cell_size_check = ON"):
                connection.execute(f"PRAGMA {setting}")
            connection.set_authorizer(_authorize)
            # An exception in the handler interrupts the query.
            connection.set_progress_handler(progress.stop_if_cancelled, _STEPS_BETWEEN_CHECKS)
            yield Tables(connection, progress)
        # SQLite's message may quote the schema, in bytes that are not UTF-8.
        except (sqlite3.Error, UnicodeError):
            progress.stop_if_cancelled()
            raise InvalidInputError(_DAMAGED) from None


def _authorize(action: int, *details: str | None) -> int:
    view_or_trigger = details[3]
    return sqlite3.SQLITE_OK if action in _ALLOWED and not view_or_trigger else sqlite3.SQLITE_DENY


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _as_text(value: object) -> str | None:
    """Damaged characters become lone surrogates, so that only their own rows are left out."""
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    return None if value is None else str(value)

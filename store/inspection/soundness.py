"""Is every page of the database authentic, and if not, which tables does that cost?"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from store import migrations
from store.backups import opened
from store.connection import is_read_only
from store.errors import DamagedVaultError
from store.stretches import quoted as quoted

_DERIVED = re.compile(
    r"summary_lines|entity_names|(memory|message)_search(_\w+)?"
    r"|(message_)?vectors|due_(memories|messages)|vector_counters"
)
# What SQLite says of an index or of free space, which a fresh copy puts right.
_COSTS_NO_RECORD = re.compile(r"\bindex\b|fts5|never used|freelist|in database main", re.IGNORECASE)
_STORED_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"


@dataclass(frozen=True, slots=True)
class Soundness:
    revision: str
    pages: int
    bad_pages: int
    # Beyond that, SQLite's own check has a complaint.
    inconsistent: bool
    # Tables that hold records and cannot be read whole, or trusted.
    lost: tuple[str, ...] = ()
    # Derived tables that are hit, and tables of which only an index is.
    rebuildable: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not (self.bad_pages or self.inconsistent)


def is_derived(table: str) -> bool:
    return bool(_DERIVED.fullmatch(table))


def survey(path: Path, key: bytes, report: Callable[[int, int], None]) -> Soundness | None:
    """None if not even the list of tables can be read. Others may write meanwhile."""
    try:
        with opened(path, key) as connection:
            revision = migrations.stored_revision(connection)
            tables = connection.exec_driver_sql(_STORED_TABLES).scalars().all()
            pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
            bad_pages = _bad_pages(connection, path)
    except DamagedVaultError:
        return None
    if revision is None:
        return None
    report(0, 0)
    complaints = _complaints(path, key)
    # An index that only disagrees with its entries is rebuilt in place.
    inconsistent = any("fts5" not in complaint.lower() for complaint in complaints)
    lost, rebuildable = [], []
    for done, table in enumerate(tables if bad_pages or inconsistent else ()):
        report(done, len(tables))
        if not (found := _complaints(path, key, table)):
            continue
        # A page that is authentic and yet does not fit may be an older one, without some rows.
        trusted = bad_pages or all(map(_COSTS_NO_RECORD.search, found))
        if is_derived(table) or (trusted and is_readable(path, key, table)):
            rebuildable.append(table)
        else:
            lost.append(table)
    return Soundness(revision, pages, bad_pages, inconsistent, tuple(lost), tuple(rebuildable))


def is_readable(path: Path, key: bytes, table: str) -> bool:
    try:
        with opened(path, key) as connection:
            for _ in connection.exec_driver_sql(f"SELECT * FROM {quoted(table)} NOT INDEXED"):
                pass
    except DamagedVaultError:
        return False
    return True


def broken_links(connection: Connection) -> Counter[str]:
    """For each table of records, how many rows point to one that is not there."""
    tables = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()
    return Counter(table for table in tables if not is_derived(table))


def _bad_pages(connection: Connection, path: Path) -> int:
    """SQLCipher reads the file itself, so a page that is just being written looks bad once."""
    if not (first := _unauthentic(connection)):
        return 0
    if not is_read_only(path):
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
    return len(first & _unauthentic(connection))


def _unauthentic(connection: Connection) -> set[str]:
    result = connection.exec_driver_sql("PRAGMA cipher_integrity_check")
    return set(result.scalars()) if result.returns_rows else set()


def _complaints(path: Path, key: bytes, table: str | None = None) -> list[str]:
    """On a connection of its own, as one bad page spoils it."""
    check = f"PRAGMA integrity_check({quoted(table)})" if table else "PRAGMA integrity_check"
    try:
        with opened(path, key) as connection:
            said = connection.exec_driver_sql(check).scalars().all()
    except DamagedVaultError:
        return ["unreadable"]
    return [line for text in said if text != "ok" for line in text.splitlines()]

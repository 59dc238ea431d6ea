"""Copies every record out of a database with bad pages into a new one, which takes its place.

In place it cannot be done: SQLite reads a page before it frees or overwrites it.
"""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from store import migrations
from store.backups import opened
from store.connection import damaged
from store.database_files import companions, remove_database, sync_database
from store.errors import VaultBusyError
from store.files import explained, replace_file, sync_folder
from store.folder import VaultFolder
from store.inspection.soundness import is_derived, is_readable, quoted
from store.transaction import Transaction
from store.translation import tr

_BATCH = 1000
# FTS5 makes these from the entries, which are in "content".
_POSTINGS = ("data", "idx", "docsize", "config")

Report = Callable[[int, int], None]


def renew_database(
    folder: VaultFolder, key: bytes, rebuild: Callable[[Transaction], None], report: Report
) -> None:
    """The caller has the vault alone. If one record cannot be read, nothing is changed."""
    source, target = folder.database, folder.repaired_database
    remove_database(target)
    try:
        with explained("create", target):
            target.touch(mode=0o600)
        with opened(target, key) as copy:
            for pragma in ("journal_mode = MEMORY", "synchronous = OFF", "foreign_keys = OFF"):
                copy.exec_driver_sql(f"PRAGMA {pragma}").close()
            copy.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                _copy_all(source, key, copy, report)
            except IntegrityError:
                raise damaged(source) from None
            if migrations.stored_revision(copy) != migrations.LATEST_REVISION:
                migrations.upgrade(copy)
            rebuild(Transaction(copy))
            copy.commit()
            copy.exec_driver_sql("VACUUM")
            if copy.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise damaged(source)
            copy.exec_driver_sql("PRAGMA journal_mode = WAL").close()
        _put_in_place(source, target, key)
    finally:
        remove_database(target)


def _copy_all(source: Path, key: bytes, copy: Connection, report: Report) -> None:
    with opened(source, key) as original:
        listing = "SELECT type, name, rootpage, sql FROM sqlite_master WHERE sql IS NOT NULL"
        schema = original.exec_driver_sql(listing).all()
    virtual = [one.name for one in schema if one.sql.startswith("CREATE VIRTUAL")]
    postings = {f"{name}_{part}" for name in virtual for part in _POSTINGS}
    implied = {"sqlite_sequence", *postings, *(f"{name}_content" for name in virtual)}
    for one in schema:
        if one.type == "table" and one.name not in implied:
            copy.exec_driver_sql(one.sql)
    tables = [one.name for one in schema if one.type == "table" and one.rootpage]
    # Last, as filling the other tables changes it.
    tables.sort(key=lambda name: name == "sqlite_sequence")
    for done, table in enumerate(tables):
        if table not in postings and (not is_derived(table) or is_readable(source, key, table)):
            copy.exec_driver_sql(f"DELETE FROM {quoted(table)}")
            with opened(source, key) as original:
                rows = original.exec_driver_sql(f"SELECT * FROM {quoted(table)} NOT INDEXED")
                insert = f"INSERT INTO {quoted(table)} VALUES ({','.join('?' * len(rows.keys()))})"
                for batch in rows.partitions(_BATCH):
                    report(done, len(tables))
                    copy.exec_driver_sql(insert, list(map(tuple, batch)))
    for one in schema:
        if one.type != "table":
            copy.exec_driver_sql(one.sql)
    for index in (quoted(name) for name in virtual if f"{name}_config" in tables):
        copy.exec_driver_sql(f"INSERT INTO {index} ({index}, rank) VALUES ('secure-delete', 1)")


def _put_in_place(source: Path, target: Path, key: bytes) -> None:
    # The last connection to close takes the log along, unless it has met a bad page.
    with opened(source, key) as original:
        original.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
    if any(path.exists() for path in companions(source)):
        raise VaultBusyError(
            tr(
                "Another program has {source} open. Close it and try again. Nothing was changed.",
                source=source,
            )
        )
    with explained("replace", source):
        sync_database(target)
        replace_file(target, source)
        sync_folder(source.parent)

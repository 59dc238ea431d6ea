"""A backup is never changed in place: a copy is, which then takes its name."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from store import migrations
from store.compaction import rebuild_stale_indexes
from store.connection import explained_failures, open_engine, passes_quick_check
from store.database_files import (
    copy_closed,
    log_of,
    remove_companions,
    remove_database,
    sync_database,
)
from store.errors import DamagedVaultError, NewerFormatError
from store.files import explained, replace_file, sync_folder
from store.transaction import Transaction
from store.translation import tr


class WorkingCopy:
    def __init__(self, original: Path, path: Path, connection: Connection) -> None:
        self.path = path
        self._original, self._connection = original, connection

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        self._connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield Transaction(self._connection)
        self._connection.commit()

    def compact(self) -> None:
        with self.write() as tx:
            rebuild_stale_indexes(tx)
        self._connection.exec_driver_sql("VACUUM")

    def replace_original(self) -> None:
        """The copy cannot be used afterwards."""
        if not passes_quick_check(self._connection):
            raise DamagedVaultError(tr("The backup is damaged."))
        self._connection.invalidate()
        with explained("write", self._original):
            sync_database(self.path)
            # An old log would be played into the new file.
            remove_companions(self._original)
            # The owner may have deleted it meanwhile.
            if self._original.exists():
                replace_file(self.path, self._original)
            sync_folder(self._original.parent)


@contextmanager
def working_copy(original: Path, key: bytes) -> Iterator[WorkingCopy]:
    """In today's schema. The caller holds the erasure lock."""
    path = original.with_name(f"{original.name}.part")
    engine = open_engine(path, key)
    try:
        remove_database(path)
        copy_closed(original, path)
        with explained_failures(path), engine.connect() as connection:
            # After a crash the copy is thrown away, so it needs no journal on disk.
            connection.exec_driver_sql("PRAGMA journal_mode = MEMORY").all()
            connection.exec_driver_sql("PRAGMA synchronous = OFF")
            copy = WorkingCopy(original, path, connection)
            _bring_up_to_date(copy)
            yield copy
    finally:
        engine.dispose()
        remove_database(path)


def digest_of(backup: Path) -> str:
    """Changes with any byte of it, or of a log beside it."""
    digests = []
    for path in (backup, *filter(Path.is_file, [log_of(backup)])):
        with explained("read", path), path.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return "".join(digests)


def _bring_up_to_date(copy: WorkingCopy) -> None:
    with copy.write() as tx:
        revision = migrations.stored_revision(tx.connection)
        if revision is None:
            raise DamagedVaultError(tr("The backup is empty, or is not of a vault."))
        if revision > migrations.LATEST_REVISION:
            raise NewerFormatError(tr("The backup was written by a newer Memlens."))
        if revision < migrations.LATEST_REVISION:
            migrations.upgrade(tx.connection)

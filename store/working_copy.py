"""A backup is never changed in place: a copy is, which then takes its name."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from store import migrations
from store.connection import explained_failures, open_engine
from store.errors import DamagedVaultError, NewerFormatError
from store.files import explained, sync_folder
from store.transaction import Transaction
from store.translation import tr

_SIDE_FILES = ("-wal", "-shm", "-journal")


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
            for index in (tx.index, tx.message_index):
                if index.stale_page_keys():
                    index.rebuild()
        self._connection.exec_driver_sql("VACUUM")

    def replace_original(self) -> None:
        """The copy cannot be used afterwards."""
        if self._connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DamagedVaultError(tr("The backup is damaged."))
        self._connection.invalidate()
        with explained("write", self._original):
            with self.path.open("r+b") as stream:
                os.fsync(stream.fileno())
            # An old log would be played into the new file.
            _remove(self._original, _SIDE_FILES)
            # The owner may have deleted it meanwhile.
            if self._original.exists():
                self.path.replace(self._original)
            sync_folder(self._original.parent)


@contextmanager
def working_copy(original: Path, key: bytes) -> Iterator[WorkingCopy]:
    """In today's schema. The caller holds the erasure lock."""
    path = original.with_name(f"{original.name}.part")
    engine = open_engine(path, key)
    try:
        with explained("copy", original):
            _remove(path, ("", *_SIDE_FILES))
            for ending in ("", "-wal"):
                if not ending or Path(f"{original}{ending}").exists():
                    Path(f"{path}{ending}").touch(mode=0o600)
                    shutil.copyfile(f"{original}{ending}", f"{path}{ending}")
        with explained_failures(path), engine.connect() as connection:
            # After a crash the copy is thrown away, so it needs no journal on disk.
            connection.exec_driver_sql("PRAGMA journal_mode = MEMORY").all()
            connection.exec_driver_sql("PRAGMA synchronous = OFF")
            copy = WorkingCopy(original, path, connection)
            _bring_up_to_date(copy)
            yield copy
    finally:
        engine.dispose()
        with explained("remove", path):
            _remove(path, ("", *_SIDE_FILES))


def digest_of(backup: Path) -> str:
    """Changes with any byte of it, or of a log beside it."""
    digests = []
    for path in (backup, *filter(Path.is_file, [Path(f"{backup}-wal")])):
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


def _remove(path: Path, endings: tuple[str, ...]) -> None:
    for ending in endings:
        Path(f"{path}{ending}").unlink(missing_ok=True)

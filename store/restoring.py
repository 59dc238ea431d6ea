"""The files of a restore. The caller has the vault alone, with the database closed.

The restored database is made ready in a folder of its own. One rename then puts it in place, so
whatever stops the work, the vault is either the old one or wholly the new one.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

from store import migrations
from store.backups import opened
from store.database_files import companions, remove_database, sync_database
from store.database_files import copy_closed as copy_closed
from store.errors import NewerFormatError
from store.files import explained, remove_file, replace_file, sync_folder, write_atomically
from store.folder import VaultFolder
from store.reencryption import export_under_key
from store.translation import tr


@dataclass(frozen=True, slots=True)
class Staging(VaultFolder):
    """It shares the vault's backups, so that what is erased here is erased in them too."""

    @property
    def backups(self) -> Path:
        return VaultFolder(self.path.parent).backups

    @property
    def arriving(self) -> Path:
        """The backup's database, under the key that it came with."""
        return self.path / "arriving.db"

    @property
    def ready(self) -> Path:
        return self.path / "ready"


def staging_folder(folder: VaultFolder) -> Staging:
    return Staging(folder.restoring)


def begin_staging(folder: VaultFolder) -> Staging:
    discard_staging(folder)
    staging = staging_folder(folder)
    with explained("create", staging.path):
        for path in (staging.path, *folder.subfolders):
            path.mkdir(mode=0o700, exist_ok=True)
    return staging


def discard_staging(folder: VaultFolder) -> None:
    staging = staging_folder(folder)
    with explained("remove", staging.path):
        remove_file(staging.ready)
    shutil.rmtree(staging.path, ignore_errors=True)


def convert_arrival(staging: Staging, its_key: bytes, key: bytes) -> None:
    """To today's key and today's format."""
    if its_key == key:
        with explained("write", staging.database):
            replace_file(staging.arriving, staging.database)
    else:
        export_under_key(staging.arriving, its_key, staging.database, key)
    remove_database(staging.arriving)
    with opened(staging.database, key) as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
    bring_up_to_date(staging.database, key)


def revision_of(database: Path, key: bytes) -> str | None:
    with opened(database, key) as connection:
        revision = migrations.stored_revision(connection)
    if revision and revision > migrations.LATEST_REVISION:
        raise NewerFormatError(
            tr(
                "This vault was written by a newer Memlens. Update Memlens to restore over it. "
                "Nothing was changed."
            )
        )
    return revision


def bring_up_to_date(database: Path, key: bytes) -> None:
    if revision_of(database, key) != migrations.LATEST_REVISION:
        with opened(database, key) as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrations.upgrade(connection)
            connection.commit()


def mark_ready(staging: Staging) -> None:
    with explained("write", staging.database):
        sync_database(staging.database)
    write_atomically(staging.ready, b"")


def is_awaited(folder: VaultFolder) -> bool:
    """A restore was stopped at its last step, and there is no old database to fall back on."""
    staging = staging_folder(folder)
    return staging.ready.exists() and staging.database.exists() and not folder.database.exists()


def put_in_place(folder: VaultFolder) -> None:
    """It can be repeated. The ledger goes first: an old database may well know less than it."""
    staging = staging_folder(folder)
    with explained("replace", folder.database):
        if staging.ledger.exists():
            replace_file(staging.ledger, folder.ledger)
        for job in staging.erasures.glob("*.job"):
            replace_file(job, folder.erasures / job.name)
        sync_folder(folder.erasures)
        # The old log must never meet the new file. Its index goes before it.
        for path in reversed(companions(folder.database)):
            remove_file(path)
        sync_folder(folder.path)
        replace_file(staging.database, folder.database)
        sync_folder(folder.path)
        for path in (folder.lost_writes, folder.repaired_database):
            remove_file(path)
    discard_staging(folder)

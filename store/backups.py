"""Managed backups: whole SQLCipher databases under the vault's own database key."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from store import migrations
from store.connection import explained_failures, open_engine, passes_quick_check
from store.database_files import remove_database, sync_database
from store.errors import SEE_DOCTOR, DamagedVaultError, NewerFormatError, StorageError
from store.files import explained, remove_file, replace_file, sync_folder
from store.folder import VaultFolder
from store.ids import new_id
from store.page_caches import small_cache
from store.translation import tr


class Occasion(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}Z)-({'|'.join(Occasion)})-[a-z]+\.[a-z]+")
_SOUND, _DAMAGED = ".db", ".damaged"


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken_at: datetime
    occasion: Occasion


def managed_backups(folder: VaultFolder) -> list[Backup]:
    """Newest first. The names say it all, so that a locked or ruined vault can list them."""
    return _listed(folder, _SOUND)


def damaged_copies(folder: VaultFolder) -> list[Backup]:
    """Ruined databases that a restore replaced. Nothing can be erased inside one."""
    return _listed(folder, _DAMAGED)


def take_backup(
    connection: Connection, folder: VaultFolder, occasion: Occasion, now: datetime
) -> Backup:
    """The caller holds the erasure lock or has the vault alone, so that no erasure misses it."""
    backup = _next_backup(folder, occasion, now, _SOUND)
    copy_database(connection, backup.path)
    return backup


def back_up_before_upgrade(connection: Connection, folder: VaultFolder, now: datetime) -> None:
    """The caller has the vault alone. Another process may have upgraded it while it waited."""
    if migrations.stored_revision(connection) == migrations.LATEST_REVISION:
        return
    try:
        # A damaged vault cannot be copied, but must still open so that it can be exported.
        with suppress(DamagedVaultError), explained_failures(folder.database):
            take_backup(connection, folder, Occasion.BEFORE_UPGRADE, now)
    except StorageError as error:
        raise StorageError(
            tr(
                "This vault is from an earlier Memlens, and is backed up before it is updated. "
                "{error}",
                error=error,
            )
        ) from None


def keep_damaged(folder: VaultFolder, now: datetime) -> Backup:
    """Byte for byte, with its log. The caller has the vault alone, and the database closed."""
    kept = _next_backup(folder, Occasion.BEFORE_RESTORE, now, _DAMAGED)
    for ending in ("", "-wal"):
        source, target = Path(f"{folder.database}{ending}"), Path(f"{kept.path}{ending}")
        if source.is_file():
            with _becoming(target) as part:
                shutil.copyfile(source, part)
    return kept


def copy_database(connection: Connection, path: Path) -> None:
    """One consistent state under the same key, with no free pages.

    It appears whole and checked, or not at all. The connection is outside any transaction.
    Others may write meanwhile.
    """
    with _becoming(path) as part, small_cache(connection):
        try:
            connection.exec_driver_sql("VACUUM INTO ?", (str(part),))
        except DBAPIError as error:
            if any(sign in str(error.orig).lower() for sign in ("disk is full", "disk i/o")):
                raise StorageError(
                    tr(
                        "Could not write a backup in {parent}: {orig}. Check that the disk has "
                        "room. Nothing was changed.",
                        parent=path.parent,
                        orig=error.orig,
                    )
                ) from None
            raise
        connection.exec_driver_sql("ATTACH ? AS copy", (str(part),))
        try:
            sound = _is_sound(connection, "copy")
        finally:
            connection.exec_driver_sql("DETACH copy")
        if not sound:
            raise DamagedVaultError(
                tr(
                    "The copy of the database failed its check, so it was not kept. {see_doctor} "
                    "Nothing was changed.",
                    see_doctor=SEE_DOCTOR,
                )
            )


@contextmanager
def opened(path: Path, key: bytes) -> Iterator[Connection]:
    """A database other than the live one. It is really closed afterwards."""
    engine = open_engine(path, key)
    try:
        with explained_failures(path), engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def examine(path: Path, key: bytes) -> int:
    """Reads every page, and returns the number of memories."""
    with suppress(DamagedVaultError), opened(path, key) as connection:
        revision = migrations.stored_revision(connection)
        if revision and revision > migrations.LATEST_REVISION:
            raise NewerFormatError(
                tr(
                    "This backup was made by a newer Memlens. Update Memlens to use it. Nothing "
                    "was changed."
                )
            )
        if revision and _is_sound(connection, "main"):
            return int(connection.exec_driver_sql("SELECT count(*) FROM memories").scalar_one())
    raise DamagedVaultError(tr("The backup’s database is damaged. Nothing was changed."))


@contextmanager
def scratch_file(folder: VaultFolder) -> Iterator[Path]:
    """A place for a passing copy of the database. The caller holds the erasure lock."""
    _make_folder(folder)
    path = folder.backups / f"{new_id()}.part"
    try:
        yield path
    finally:
        remove_backup(path)


def remove_backup(path: Path) -> None:
    remove_database(path)
    with explained("remove", path):
        sync_folder(path.parent)


def leftovers(folder: VaultFolder) -> list[Path]:
    return [path for path in folder.backups.glob("*.part*") if path.is_file()]


def remove_leftovers(folder: VaultFolder) -> None:
    """What killed processes left. The caller holds the erasure lock or has the vault alone."""
    for path in leftovers(folder):
        with explained("remove", path):
            remove_file(path)


def _is_sound(connection: Connection, schema: str) -> bool:
    """It authenticates every page too."""
    forged = connection.exec_driver_sql(f"PRAGMA {schema}.cipher_integrity_check")
    if forged.returns_rows and forged.all():
        return False
    return passes_quick_check(connection, schema)


@contextmanager
def _becoming(path: Path) -> Iterator[Path]:
    part = path.with_name(f"{path.name}.part")
    with explained("write", path):
        try:
            part.unlink(missing_ok=True)
            part.touch(mode=0o600)
            yield part
            sync_database(part)
            replace_file(part, path)
        finally:
            for ending in ("-journal", ""):
                Path(f"{part}{ending}").unlink(missing_ok=True)
        sync_folder(path.parent)


def _make_folder(folder: VaultFolder) -> None:
    with explained("create", folder.backups):
        folder.backups.mkdir(mode=0o700, exist_ok=True)


def _next_backup(folder: VaultFolder, occasion: Occasion, now: datetime, suffix: str) -> Backup:
    _make_folder(folder)
    taken_at = now.astimezone(UTC).replace(microsecond=0)
    # The names give the order, also within one second.
    in_use = {backup.taken_at for backup in _listed(folder, suffix)}
    while taken_at in in_use:
        taken_at += timedelta(seconds=1)
    name = f"{taken_at:{_STAMP}}-{occasion}-{new_id()[:4]}{suffix}"
    return Backup(folder.backups / name, taken_at, occasion)


def _listed(folder: VaultFolder, suffix: str) -> list[Backup]:
    found = filter(None, map(named, folder.backups.glob(f"*{suffix}")))
    return sorted(found, key=lambda backup: (backup.taken_at, backup.path), reverse=True)


def named(path: Path) -> Backup | None:
    if not (match := _NAME.fullmatch(path.name)):
        return None
    try:
        taken_at = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None
    return Backup(path, taken_at, Occasion(match[2]))

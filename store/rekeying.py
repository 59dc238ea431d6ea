"""Replacing the database key. The caller has the vault alone, with the database closed.

Both keys stay wrapped in keys.json while every file is copied under the new one. Renaming the
database's copy decides it: whatever stops the work earlier is rolled back, and later, finished.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from store.backups import damaged_copies, managed_backups, opened, remove_leftovers
from store.database_files import companions, remove_database
from store.errors import (
    DamagedVaultError,
    MemlensError,
    NoVaultError,
    VaultBusyError,
    WrongPassphraseError,
    cause_of,
)
from store.files import explained, replace_file, sync_folder
from store.folder import VaultFolder
from store.keys import KeyFile, Keys, generate_key
from store.reencryption import Pulse
from store.reencryption import export_under_key as export_under_key
from store.reencryption import opens_with as opens_with
from store.transaction import Transaction
from store.translation import tr
from store.vocabulary import Action, Actor


@dataclass(frozen=True, slots=True)
class Rekeyed:
    backups: int
    # Damaged, so that they could not be copied, yet the old key would have read most of them.
    removed: tuple[Path, ...]
    # The old key did not open them either.
    unreadable: tuple[Path, ...]


def replace_key(
    folder: VaultFolder, keys: Keys, now: datetime, report: Callable[[int, int], None]
) -> Rekeyed:
    """`report` is told the files done and the files in all. It may raise to cancel."""
    keys, new = settled_keys(folder, keys), generate_key()
    backups = [backup.path for backup in managed_backups(folder)]
    readable = [path for path in backups if opens_with(path, keys.database)]
    ruins = [copy.path for copy in damaged_copies(folder)]
    total = 1 + len(readable)
    try:
        keys = KeyFile(folder.keys).set_database_keys(keys, keys.database, new)
        _copy_database(folder, keys.database, new, now, partial(report, 0, total))
        for done, path in enumerate(readable, 1):
            _copy_backup(path, keys.database, new, partial(report, done, total))
        report(total, total)
        _put_in_place(folder)
    except BaseException:
        with suppress(MemlensError):
            settled_keys(folder, keys)
        raise
    try:
        _finish(folder, keys, new)
    except MemlensError as error:
        cause = cause_of(error)
        raise type(error)(
            tr(
                "The database has its new key, but the old one is not dropped yet. {cause} "
                "Memlens will finish at the next unlock.",
                cause=cause,
            )
        ) from None
    removed = tuple(path for path in readable if not path.exists())
    unreadable = tuple(path for path in backups if path not in readable)
    return Rekeyed(len(readable) - len(removed), (*removed, *ruins), unreadable)


def current_keys(folder: VaultFolder, keys: Keys) -> Keys:
    """For whoever read keys.json and then waited for the vault: it may have changed since."""
    if not folder.holds_vault():
        raise NoVaultError(tr("The vault in {path} is no longer there.", path=folder.path))
    try:
        return KeyFile(folder.keys).unlock_with_master_key(keys.master)
    except WrongPassphraseError:
        raise VaultBusyError(
            tr("The vault's keys were changed a moment ago. Nothing was done; unlock it again.")
        ) from None
    except DamagedVaultError:
        # These keys came from another copy of the file.
        return keys


def settled_keys(folder: VaultFolder, keys: Keys) -> Keys:
    """The current keys, after finishing or rolling back a replacement that was interrupted."""
    keys = current_keys(folder, keys)
    if (new := keys.next_database) is None:
        return keys
    # The database itself is the best witness. If it is ruined, its copy tells.
    renamed = opens_with(folder.database, new) or not (
        folder.next_database.exists() or opens_with(folder.database, keys.database)
    )
    return _finish(folder, keys, new) if renamed else _roll_back(folder, keys)


def _copy_database(
    folder: VaultFolder, old: bytes, new: bytes, now: datetime, pulse: Pulse
) -> None:
    export_under_key(folder.database, old, folder.next_database, new, pulse)
    with opened(folder.next_database, new) as connection:
        # In the copy, so that the log says so exactly if the copy is put in place.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        Transaction(connection).activity.log(now, Actor.OWNER, Action.REPLACE_KEY)
        connection.commit()
        connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()


def _copy_backup(path: Path, old: bytes, new: bytes, pulse: Pulse = lambda: None) -> None:
    """The copy gets its name only when it is whole. A damaged backup gets none."""
    part = Path(f"{_next(path)}.part")
    with suppress(DamagedVaultError):
        export_under_key(path, old, part, new, pulse)
        with explained("write", part):
            replace_file(part, _next(path))


def _put_in_place(folder: VaultFolder) -> None:
    # The last connection to close removes the log, so one that is left belongs to somebody.
    if any(path.exists() for path in companions(folder.database)):
        raise VaultBusyError(
            tr(
                "Another program has {database} open. Close it and try again. Nothing was changed.",
                database=folder.database,
            )
        )
    with explained("replace", folder.database):
        sync_folder(folder.path)
        replace_file(folder.next_database, folder.database)
        sync_folder(folder.path)


def _finish(folder: VaultFolder, keys: Keys, new: bytes) -> Keys:
    for backup in managed_backups(folder):
        path = backup.path
        if not opens_with(path, keys.database):
            continue
        if not _next(path).exists():
            _copy_backup(path, keys.database, new)
        if _next(path).exists():
            with explained("replace", path):
                replace_file(_next(path), path)
                sync_folder(folder.backups)
        else:
            remove_database(path)
    for copy in damaged_copies(folder):
        remove_database(copy.path)
    remove_leftovers(folder)
    # What a killed restore left is under the old key too.
    shutil.rmtree(folder.restoring, ignore_errors=True)
    _remove_backups_copies(folder)
    return KeyFile(folder.keys).set_database_keys(keys, new, None)


def _roll_back(folder: VaultFolder, keys: Keys) -> Keys:
    """The copies go first, which makes room on a full disk."""
    _remove_backups_copies(folder)
    remove_database(folder.next_database)
    return KeyFile(folder.keys).set_database_keys(keys, keys.database, None)


def _remove_backups_copies(folder: VaultFolder) -> None:
    for path in folder.backups.glob("*.db.next*"):
        remove_database(path)


def _next(path: Path) -> Path:
    return path.with_name(f"{path.name}.next")

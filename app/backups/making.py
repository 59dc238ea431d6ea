"""Making backups: by themselves, on request, and as a file to keep elsewhere."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from app.backups.keeping import backup_settings, past_keeping, thin_out
from app.backups.listing import BackupView, view_of
from app.backups.turns import between_erasures
from app.progress import Progress
from app.translation import tr
from store.backups import (
    Occasion,
    copy_database,
    managed_backups,
    opened,
    remove_backup,
    scratch_file,
    take_backup,
)
from store.errors import (
    DamagedVaultError,
    InvalidInputError,
    MemlensError,
    StorageError,
    VaultBusyError,
)
from store.files import explained
from store.ids import new_id
from store.keys import KeyFile
from store.saved_backup import is_saved, write_saved
from store.tables.backup_settings import BackupPlan
from store.vault import Vault
from store.vocabulary import Action, Actor, CopyKind

SAVED_SUFFIX = ".memlens-backup"

_COPYING = tr("Backing up")
# Under a day, so that whoever starts each morning gets one each morning.
_BETWEEN_BACKUPS = timedelta(hours=20)
_AN_HOUR = timedelta(hours=1)
_FAILED_AT: WeakKeyDictionary[Vault, datetime] = WeakKeyDictionary()


def back_up(vault: Vault, progress: Progress | None = None) -> BackupView:
    progress = progress or Progress()
    with between_erasures(vault, progress):
        backup = _take(vault, Occasion.MANUAL, progress)
        with vault.write() as tx:
            tx.activity.log(vault.clock(), Actor.OWNER, Action.BACK_UP, count=1)
        thin_out(vault)
    return backup


def back_up_if_due(vault: Vault, progress: Progress | None = None) -> BackupView | None:
    """Also deletes what is past keeping. It waits for no erasure: the next call tries again."""
    progress, settings = progress or Progress(), backup_settings(vault)
    if not (past_keeping(vault, settings) or (settings.automatic and _is_time(vault))):
        return None
    with suppress(VaultBusyError), between_erasures(vault, progress, wait_seconds=0):
        backup = None
        # Deleting first makes room, and spares the latest.
        thin_out(vault)
        if settings.automatic and _is_time(vault) and _has_changed(vault):
            _require_room(vault)
            backup = _take(vault, Occasion.AUTOMATIC, progress)
            with vault.write() as tx:
                tx.activity.log(vault.clock(), Actor.MEMLENS, Action.BACK_UP, count=1)
            thin_out(vault)
        return backup
    return None


def back_up_in_passing(vault: Vault, progress: Progress | None = None) -> BackupView | None:
    """For commands and servers, which wait for it.

    A vault that is still being set up is left for an hour, as is one whose backup has just failed.
    """
    now = vault.clock()
    with vault.read() as tx:
        began = tx.backup_plan.first_used_at()
    if any(at and abs(now - at) < _AN_HOUR for at in (began, _FAILED_AT.get(vault))):
        return None
    try:
        return back_up_if_due(vault, progress)
    except MemlensError:
        _FAILED_AT[vault] = now
        raise


def save_backup(vault: Vault, path: Path, progress: Progress | None = None) -> Path:
    """Given a folder, it names the file itself."""
    progress, path = progress or Progress(), _destination(vault, path)
    with between_erasures(vault, progress), ExitStack() as held:
        progress.report(_COPYING)
        keys, now = vault.keys, vault.clock()
        key_file, ledger = _key_file(vault), vault.ledger.content()
        database = held.enter_context(_passing_copy(vault, path))
        # First, so that no crash leaves a copy that receipts and audits know nothing of.
        with vault.write() as tx:
            earlier = {copy.id for copy in tx.copies.all()}
            tx.copies.record(CopyKind.BACKUP, str(path), now)
            recorded = {copy.id for copy in tx.copies.all()} - earlier
        try:
            report = partial(progress.report, tr("Saving the backup"))
            write_saved(path, keys, key_file, ledger, database, now, report)
        except MemlensError as error:
            # Damage is found by reading the file back, and then it is there.
            if not isinstance(error, DamagedVaultError):
                with suppress(MemlensError), vault.write() as tx:
                    tx.copies.delete(recorded)
            raise
        with vault.write() as tx:
            tx.activity.log(now, Actor.OWNER, Action.BACK_UP, count=1)
    return path


def suggested_name(vault: Vault) -> str:
    return f"Memlens-{vault.clock().astimezone():%Y-%m-%d-%H%M%S}{SAVED_SUFFIX}"


@contextmanager
def _passing_copy(vault: Vault, destination: Path) -> Iterator[Path]:
    """In the vault's folder, where a crash leaves nothing for long, if there is room."""
    with ExitStack() as held, vault.connect() as connection:
        try:
            copy = held.enter_context(scratch_file(vault.folder))
            copy_database(connection, copy)
        except StorageError:
            copy = destination.with_name(f"{new_id()}.part")
            held.callback(remove_backup, copy)
            copy_database(connection, copy)
        yield copy


def _take(vault: Vault, occasion: Occasion, progress: Progress) -> BackupView:
    progress.report(_COPYING)
    with vault.connect() as connection:
        return view_of(take_backup(connection, vault.folder, occasion, vault.clock()))


def _is_time(vault: Vault) -> bool:
    """Measured both ways: a clock that was set back must not stop backups until it catches up."""
    now = vault.clock()
    if any(abs(now - one.taken_at) < _BETWEEN_BACKUPS for one in managed_backups(vault.folder)):
        return False
    with vault.read() as tx:
        return tx.backup_plan.holds_anything()


def _has_changed(vault: Vault) -> bool:
    if not (backups := managed_backups(vault.folder)):
        return True
    now = vault.clock()
    latest = min(backups, key=lambda one: abs(now - one.taken_at))
    with vault.read() as tx:
        state = tx.backup_plan.state()
    try:
        with opened(latest.path, vault.keys.database) as connection:
            return BackupPlan(connection).state() != state
    except (DamagedVaultError, StorageError):
        return True


def _require_room(vault: Vault) -> None:
    """A backup that nobody asked for must not take the room that forgetting and agents need."""
    with explained("read", vault.folder.path):
        needed = 3 * vault.folder.database.stat().st_size
        if shutil.disk_usage(vault.folder.path).free < needed:
            raise StorageError(
                tr(
                    "The disk that holds {path} is nearly full, so no backup was made.",
                    path=vault.folder.path,
                )
            )


def _key_file(vault: Vault) -> bytes:
    """Tried first: a backup with damaged keys would open nowhere."""
    KeyFile(vault.folder.keys).unlock_with_master_key(vault.keys.master)
    with explained("read", vault.folder.keys):
        return vault.folder.keys.read_bytes()


def _destination(vault: Vault, path: Path) -> Path:
    with explained("write", path):
        path = path.expanduser().resolve()
        path = path / suggested_name(vault) if path.is_dir() else path
        if path.is_relative_to(vault.folder.path):
            raise InvalidInputError(
                tr(
                    "Choose a place outside the vault’s own folder, or it would be lost with the "
                    "vault."
                )
            )
        if not path.parent.is_dir():
            raise InvalidInputError(
                tr("There is no folder {parent}. Nothing was changed.", parent=path.parent)
            )
        if path.exists() and not (path.is_file() and (not path.stat().st_size or is_saved(path))):
            raise InvalidInputError(
                tr(
                    "{path} exists and is not a Memlens backup, so it was left alone. Choose "
                    "another name.",
                    path=path,
                )
            )
    return path

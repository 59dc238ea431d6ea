"""Which backups there are."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app.translation import tr
from store.backups import Backup, damaged_copies, managed_backups, named
from store.backups import Occasion as Occasion
from store.errors import NotFoundError
from store.folder import folder_at
from store.saved_backup import is_saved, read_saved
from store.vault import Vault
from store.vocabulary import CopyKind

OCCASION_WORDS = {
    Occasion.AUTOMATIC: tr("Automatic"),
    Occasion.MANUAL: tr("Made by you"),
    Occasion.BEFORE_UPGRADE: tr("Before an update"),
    Occasion.BEFORE_RESTORE: tr("Before a restore"),
}


@dataclass(frozen=True, slots=True)
class BackupView:
    path: Path
    taken_at: datetime
    occasion: Occasion
    size: int


@dataclass(frozen=True, slots=True)
class SavedBackup:
    """One that was saved outside the vault, where forgetting does not reach."""

    path: Path
    saved_at: datetime
    present: bool


def list_backups(path: Path) -> list[BackupView]:
    """The managed ones, newest first. It needs no key."""
    return _views(managed_backups(folder_at(path)))


def list_damaged(path: Path) -> list[BackupView]:
    """Ruined databases that a restore replaced. They cannot be restored."""
    return _views(damaged_copies(folder_at(path)))


def saved_backups(vault: Vault) -> list[SavedBackup]:
    """Newest first, each path once."""
    with vault.read() as tx:
        latest = {c.path: c.exported_at for c in tx.copies.all() if c.kind is CopyKind.BACKUP}
    found = [SavedBackup(Path(path), at, _is_there(Path(path))) for path, at in latest.items()]
    return sorted(found, key=lambda one: one.saved_at, reverse=True)


def saved_at(path: Path) -> datetime | None:
    """When any backup file was made, as far as it says so without a key."""
    if is_saved(path):
        return read_saved(path).saved_at
    return backup.taken_at if (backup := named(path)) else None


def find_backup(vault_path: Path, reference: str) -> Path | None:
    """A managed backup by its number, 1 being the newest, or by its file name."""
    backups = list_backups(vault_path)
    if reference.isascii() and reference.isdecimal() and len(reference) < 10:
        if not 1 <= int(reference) <= len(backups):
            raise NotFoundError(
                tr(
                    "There is no backup number {reference}. “memlens backups” lists them.",
                    reference=reference,
                )
            )
        return backups[int(reference) - 1].path
    every = (*backups, *list_damaged(vault_path))
    return next((one.path for one in every if one.path.name == reference), None)


def view_of(backup: Backup) -> BackupView:
    return BackupView(backup.path, backup.taken_at, backup.occasion, backup.path.stat().st_size)


def _views(backups: list[Backup]) -> list[BackupView]:
    views = []
    for backup in backups:
        # Another process may be thinning them out.
        with suppress(FileNotFoundError):
            views.append(view_of(backup))
    return views


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False

"""Looks in the backups without changing them, and says what to do about one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from app import wording
from app.progress import Progress
from store.backups import damaged_copies, leftovers, managed_backups, named
from store.inspection.backups import BackupFindings, scan_backup
from store.needles import Needles
from store.vault import Vault

_MOST_NAMED = 5
HOW_TO_DELETE = "under Backups or in the vault’s “backups” folder"


@dataclass(slots=True)
class InBackups:
    looked_in: int = 0
    # File names. They give the time and the occasion, and nothing of the owner's.
    holding: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    # Trouble that is not the backups' own.
    obstacle: str | None = None

    @property
    def problem(self) -> str | None:
        if not self.unreadable:
            return self.obstacle
        return (
            f"{the_backups(self.unreadable)} could not be read in full, and may hold it. "
            f"{delete_them(self.unreadable)}, then check again."
        )


class Steady(Progress):
    """Keeps one stage on show while a backup goes through several steps."""

    def __init__(self, progress: Progress, stage: str, done: int, total: int) -> None:
        super().__init__(lambda *_: progress.report(stage, done, total))


def the_backups(names: Sequence[str]) -> str:
    listed = wording.listed_in_part(list(map(_dated, names)), _MOST_NAMED)
    return f"The backup {listed}" if len(names) == 1 else f"The backups {listed}"


def delete_them(names: Sequence[str]) -> str:
    return f"Delete {'it' if len(names) == 1 else 'them'} {HOW_TO_DELETE}"


def backup_files(vault: Vault) -> list[Path]:
    """The managed backups, and the ruined databases that a restore set aside."""
    backups = (*managed_backups(vault.folder), *damaged_copies(vault.folder))
    return [one.path for one in backups if not _is_the_vault(vault, one.path)]


def search_backups(
    vault: Vault, needles: Needles, own_values: Collection[str], stage: str, progress: Progress
) -> InBackups:
    found, whole = InBackups(), backup_files(vault)
    paths = [*whole, *leftovers(vault.folder)]
    for number, path in enumerate(paths, 1):
        of_backup = f"{stage} backup {number} of {len(paths)}"
        findings = scan(vault, path, needles, own_values, of_backup, progress)
        found.looked_in += 1
        found.holding += [path.name] * findings.holds
        found.unreadable += [path.name] * (not findings.readable and path in whole)
    return found


def scan(
    vault: Vault,
    path: Path,
    needles: Needles,
    own_values: Collection[str],
    stage: str,
    progress: Progress,
) -> BackupFindings:
    progress.report(stage)
    try:
        report = partial(progress.report, stage)
        return scan_backup(path, vault.keys.database, needles, own_values, report)
    except OSError as error:
        # One that was deleted meanwhile holds nothing.
        return BackupFindings(holds=False, readable=isinstance(error, FileNotFoundError))


def _dated(name: str) -> str:
    """The window lists backups by their time, and the folder by their names."""
    if not (backup := named(Path(name))):
        return name
    return (
        f"of {wording.local_day(backup.taken_at)} at {backup.taken_at.astimezone():%H:%M} ({name})"
    )


def _is_the_vault(vault: Vault, path: Path) -> bool:
    """Closing a link to the live database would drop this process's locks on it."""
    try:
        return path.samefile(vault.folder.database)
    except OSError:
        return False

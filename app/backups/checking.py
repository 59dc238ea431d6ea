"""Would this backup restore? Checking changes nothing."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.backups.opening import Opened, Secrets, check_bare, keys_inside
from app.backups.turns import between_erasures
from app.progress import Progress
from app.translation import tr
from store.backups import examine, scratch_file
from store.database_files import copy_closed
from store.errors import (
    CancelledError,
    DamagedVaultError,
    MemlensError,
    StorageError,
    VaultBusyError,
    VaultLockedError,
    cause_of,
)
from store.saved_backup import is_saved, read_saved, unpack
from store.vault import Vault

_CHECKING = tr("Checking the backup")
# They say nothing about the backup.
_OUR_TROUBLE = (CancelledError, StorageError, VaultBusyError, VaultLockedError)


@dataclass(frozen=True, slots=True)
class BackupCheck:
    ok: bool
    problem: str | None = None
    memories: int = 0


def check_backup(
    vault: Vault, path: Path, progress: Progress | None = None, *, passphrase: str | None = None
) -> BackupCheck:
    """Managed or saved. Only one from before the master key was replaced needs `passphrase`."""
    progress, keys = progress or Progress(), vault.keys
    try:
        if saved := read_saved(path) if is_saved(path) else None:
            its_keys = keys_inside(saved, keys, Secrets(passphrase))
        else:
            check_bare(vault.folder, path)
            its_keys = keys
        backup = Opened(path=path, saved=saved, keys=keys, its_keys=its_keys)
        with between_erasures(vault, progress), scratch_file(vault.folder) as copy:
            memories, _ = take_out(backup, copy, progress)
    except _OUR_TROUBLE:
        raise
    except MemlensError as error:
        return BackupCheck(ok=False, problem=cause_of(error))
    return BackupCheck(ok=True, memories=memories)


def take_out(backup: Opened, database: Path, progress: Progress) -> tuple[int, bytes]:
    """Copies its database and checks that copy. Returns the number of memories, and its ledger."""
    progress.report(_CHECKING)
    ledger = b""
    if backup.saved:
        report = partial(progress.report, tr("Reading the backup"))
        ledger = unpack(backup.saved, backup.its_keys, database, report)
        progress.report(_CHECKING)
    else:
        copy_closed(backup.path, database)
    try:
        return examine(database, backup.its_keys.database), ledger
    except DamagedVaultError:
        damaged = tr(
            "{path} is damaged. Try another backup. Nothing was changed.", path=backup.path
        )
        foreign = tr(
            "{path} is damaged, or is not a backup under this vault’s present key. Try another "
            "backup. Nothing was changed.",
            path=backup.path,
        )
        raise DamagedVaultError(damaged if backup.saved else foreign) from None

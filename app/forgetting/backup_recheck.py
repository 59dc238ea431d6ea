"""Checks the backups by the ledger alone, when an erasure's words are no longer at hand."""

from contextlib import suppress
from pathlib import Path

from app.forgetting.backup_search import InBackups, Steady, backup_files, scan
from app.forgetting.job import load_job
from app.forgetting.recognising import Recogniser
from app.forgetting.traces import Erasure, erasures_in_ledger
from app.forgetting.turns import one_erasure_at_a_time
from app.progress import Progress
from store.backups import damaged_copies, managed_backups
from store.errors import DamagedVaultError, NewerFormatError, StorageError
from store.job_files import JobFiles
from store.needles import Needles
from store.vault import Vault
from store.working_copy import working_copy

_NO_ROOM = "The backups could not all be checked: that needs room on the disk for a copy of one."


def backups_holding(vault: Vault, erasure_id: str, progress: Progress) -> InBackups:
    """As when a backup from before the erasure was put into the folder."""
    holding = _ruins_holding(vault, erasure_id)
    found = InBackups(len(holding), holding)
    if not managed_backups(vault.folder):
        return found
    with vault.connect(), one_erasure_at_a_time(vault, wait_seconds=120):
        erasures = erasures_in_ledger(vault)
        replays = erasures[erasure_id].replays if erasure_id in erasures else ()
        wanted = [one for id_, one in erasures.items() if id_ in (replays or [erasure_id])]
        managed = {one.path for one in managed_backups(vault.folder)}
        paths = [path for path in backup_files(vault) if path in managed]
        for done, path in enumerate(paths):
            steady = Steady(progress, "Checking the backups", done, len(paths))
            found.looked_in += 1
            try:
                if not scan(vault, path, Needles(), (), "", steady).readable:
                    found.unreadable.append(path.name)
                elif _holds(vault, path, wanted, steady):
                    found.holding.append(path.name)
            except (DamagedVaultError, NewerFormatError):
                found.unreadable.append(path.name)
            except StorageError:
                found.obstacle = _NO_ROOM
    return found


def _ruins_holding(vault: Vault, erasure_id: str) -> list[str]:
    """Only a replay of the erasure had the words to search them with."""
    names, held = [one.path.name for one in damaged_copies(vault.folder)], set[str]()
    for job_id in JobFiles(vault).ids() if names else ():
        with suppress(DamagedVaultError, StorageError):
            if erasure_id in (job := load_job(vault, job_id)).replays:
                held.update(name for name, state in job.backups.items() if state.held)
    return [name for name in names if name in held]


def _holds(vault: Vault, path: Path, erasures: list[Erasure], progress: Progress) -> bool:
    with working_copy(path, vault.keys.database) as copy, copy.write() as tx:
        undergone = tx.eraser.recorded()
        missed = [one for one in erasures if one.id not in undergone]
        return bool(missed) and Recogniser(vault, tx, missed, progress).finds_any()

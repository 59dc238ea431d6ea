"""The state that a restore replaces: it is kept, and asked what must be carried over."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.agents.service import Service
from app.backups.carrying import Carried, read_carried
from app.forgetting.erase import finish_unfinished
from app.forgetting.replay import replay_missed_erasures
from app.progress import Progress
from app.translation import tr
from store.backups import Occasion, keep_damaged, remove_backup, take_backup
from store.database_files import companions
from store.errors import DamagedVaultError, VaultBusyError
from store.folder import VaultFolder
from store.keys import Keys
from store.restoring import bring_up_to_date, revision_of
from store.vault import Clock, Vault

_KEEPING = tr("Keeping the present state")


@dataclass(frozen=True, slots=True)
class Replaced:
    carried: Carried = field(default_factory=Carried)
    kept: Path | None = None
    ruined: bool = False


def keep_replaced(folder: VaultFolder, keys: Keys, clock: Clock, progress: Progress) -> Replaced:
    """The caller has the vault alone, and has merged the ledgers."""
    if not folder.database.is_file():
        return Replaced()
    progress.report(_KEEPING)
    try:
        if revision_of(folder.database, keys.database) is None:
            return Replaced(ruined=True)
        bring_up_to_date(folder.database, keys.database)
    except DamagedVaultError:
        return Replaced(ruined=True)
    with Vault(folder, keys, clock) as vault:
        kept = _back_up(vault, progress)
        carried = read_carried(vault)
    # The last connection to close removes the log, so one that is left belongs to somebody.
    if kept and any(path.exists() for path in companions(folder.database)):
        remove_backup(kept)
        raise VaultBusyError(
            tr(
                "Another program has {database} open. Close it and try again. Nothing was changed.",
                database=folder.database,
            )
        )
    return Replaced(carried, kept, ruined=kept is None)


def keep_ruin(folder: VaultFolder, clock: Clock) -> Path | None:
    """An empty file is not worth keeping."""
    return keep_damaged(folder, clock()).path if folder.database.stat().st_size else None


def _back_up(vault: Vault, progress: Progress) -> Path | None:
    with suppress(DamagedVaultError):
        # What was acknowledged belongs to this state, and what was forgotten anywhere does not.
        finish_unfinished(vault, progress)
        replay_missed_erasures(vault, progress)
        Service(vault).open_drop(progress)
    progress.report(_KEEPING)
    with suppress(DamagedVaultError), vault.connect() as connection:
        return take_backup(connection, vault.folder, Occasion.BEFORE_RESTORE, vault.clock()).path
    return None

"""What a database knows of its erasures, for when the ledger has lost some."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.backups.listing import saved_backups
from app.forgetting.tombstones import LEDGER_KIND, lay_tombstones
from store.errors import DamagedVaultError, MemlensError
from store.folder import VaultFolder
from store.keys import Keys
from store.restoring import bring_up_to_date, revision_of
from store.saved_backup import ledger_in, read_saved
from store.tables.past import Past
from store.vault import Clock, Vault


@dataclass(frozen=True, slots=True)
class Witness:
    undergone: frozenset[str]
    # Of the records that went. None when they could not be read.
    erased_ids: frozenset[str] | None
    saved_backups: tuple[Path, ...]


def ask_database(folder: VaultFolder, keys: Keys, clock: Clock) -> Witness | None:
    """None when it is missing or too damaged to say. The caller has the vault alone."""
    with suppress(DamagedVaultError):
        if folder.database.is_file() and revision_of(folder.database, keys.database):
            bring_up_to_date(folder.database, keys.database)
            with Vault(folder, keys, clock) as vault:
                return _witness(vault)
    return None


def undergone_by(vault: Vault) -> frozenset[str]:
    with vault.read() as tx:
        return frozenset(tx.eraser.recorded())


def logged_as_erased(vault: Vault) -> frozenset[str]:
    with vault.read() as tx:
        ids = Past(tx.connection).forgotten_ids()
        return frozenset(ids - tx.memories.existing(ids) - tx.entities.existing(ids))


def ledgers_in(saved: Iterable[Path]) -> list[bytes]:
    """Of those that are still there."""
    found = []
    for path in saved:
        with suppress(MemlensError):
            found.append(ledger_in(read_saved(path)))
    return found


def lay_again(vault: Vault, erasure_ids: Collection[str], erased_ids: frozenset[str]) -> None:
    """The ids of what went are enough to erase it from an older copy."""
    known = {id_ for entry in vault.ledger.entries(LEDGER_KIND) for id_ in entry["ids"]}
    for erasure_id in sorted(erasure_ids):
        lay_tombstones(vault, erasure_id, erased_ids - known, (), {})


def _witness(vault: Vault) -> Witness:
    undergone, erased_ids = undergone_by(vault), None
    saved: tuple[Path, ...] = ()
    with suppress(DamagedVaultError):
        erased_ids = logged_as_erased(vault)
    with suppress(DamagedVaultError):
        saved = tuple(one.path for one in saved_backups(vault))
    return Witness(undergone, erased_ids, saved)

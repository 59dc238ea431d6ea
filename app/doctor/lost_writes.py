"""What every unlock asks, so that the owner need not think of the doctor first."""

from pathlib import Path

from app.translation import tr
from store.files import explained
from store.folder import VaultFolder
from store.vault import Vault

LOST_WRITES = tr("The last changes before a crash were lost, as the database’s log was cut off.")


def has_lost_writes(vault: Vault) -> bool:
    return vault.folder.lost_writes.exists()


def acknowledge_lost_writes(path: Path) -> None:
    note = VaultFolder(path.expanduser()).lost_writes
    with explained("remove", note):
        note.unlink(missing_ok=True)

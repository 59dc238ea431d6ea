"""What a killed restore or backup leaves for the next unlock."""

from contextlib import suppress

from app.backups.turns import clear_leftovers
from app.exclusive import alone
from store.errors import StorageError
from store.folder import VaultFolder
from store.restoring import discard_staging, is_awaited, put_in_place
from store.vault import Vault


def finish_restoring(folder: VaultFolder) -> None:
    """Before the vault is opened."""
    if is_awaited(folder):
        with alone(folder):
            if is_awaited(folder):
                put_in_place(folder)


def clear_unfinished(vault: Vault) -> None:
    """While the vault is open, no restore can be running."""
    with suppress(StorageError):
        discard_staging(vault.folder)
    clear_leftovers(vault)

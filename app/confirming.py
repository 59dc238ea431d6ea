"""Asks whether the person at an open vault knows its passphrase."""

import hmac

from app.translation import tr
from app.vault import Vault, database_key
from store.errors import MemlensError


def confirm_passphrase(vault: Vault, passphrase: str) -> None:
    """As slow as unlocking. Another vault's key file, put in this one's place, does not pass."""
    if not hmac.compare_digest(
        database_key(vault.folder.path, passphrase), vault.keys.database.hex()
    ):
        raise MemlensError(
            tr(
                "The keys in the vault’s folder are not those of the open vault. Lock it and try "
                "again."
            )
        )

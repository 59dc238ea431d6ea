"""Opens the vault that a command was pointed at."""

from app.vault import Vault, require_vault, unlock_vault
from ui.cli.invocation import Invocation
from ui.cli.passphrases import PASSPHRASE
from ui.cli.progress import progress_bar


def passphrase_for(call: Invocation) -> str:
    """Nobody is asked for the passphrase of a vault that is not there."""
    require_vault(call.folder)
    return PASSPHRASE.obtain(call.passphrase_file)


def unlocked(call: Invocation, passphrase: str | None = None) -> Vault:
    passphrase = passphrase or passphrase_for(call)
    with progress_bar() as progress:
        return unlock_vault(call.folder, passphrase, progress)

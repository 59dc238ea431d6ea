"""A new vault, and how its recovery key is shown."""

from app.vault import Vault, check_new_folder, create_vault
from ui.cli.invocation import Invocation
from ui.cli.passphrases import PASSPHRASE


def create_asked_for(call: Invocation) -> tuple[Vault, str]:
    check_new_folder(call.folder)
    return create_vault(call.folder, PASSPHRASE.obtain(call.passphrase_file, twice=True))


def recovery_lines(recovery_key: str) -> list[str]:
    return [
        f"Recovery key: {recovery_key}",
        "",
        "Keep it somewhere safe, away from this computer. It is not shown again, and it is",
        "the only way in if you lose the passphrase.",
    ]

"""Writing memories to a file."""

from pathlib import Path

import click

from app import wording
from app.errors import DamagedVaultError
from app.exchange.export import export_vault
from app.vault import Vault, unlock_for_rescue
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.progress import progress_bar
from ui.cli.unlocking import passphrase_for, unlocked

commands = Group()


@commands.command()
@click.argument("path", type=path_value)
def export(call: Invocation, path: Path) -> None:
    """Write every memory, with its history, to an unencrypted JSON file that imports back."""
    with _unlocked_even_if_damaged(call) as vault, progress_bar() as progress:
        count = export_vault(vault, path, progress)
    call.answer(
        {"memories": count, "path": str(path)}, [f"Exported {wording.memories(count)} to {path}."]
    )
    console.tell("That file is not encrypted, and forgetting will not reach it.")


def _unlocked_even_if_damaged(call: Invocation) -> Vault:
    passphrase = passphrase_for(call)
    try:
        return unlocked(call, passphrase)
    except DamagedVaultError:
        vault = unlock_for_rescue(call.folder, passphrase)
        console.tell("The vault is damaged. Trying to export it all the same.")
        return vault

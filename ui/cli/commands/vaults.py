"""Creating a vault, and the secrets that open it."""

from pathlib import Path

import click

from app.vault import (
    change_passphrase,
    database_key,
    recover_vault,
    replace_recovery_key,
    require_vault,
)
from ui.cli import console
from ui.cli.commands.trying import demo as demo
from ui.cli.creating import create_asked_for, recovery_lines
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.passphrases import NEW_PASSPHRASE, RECOVERY_KEY
from ui.cli.progress import progress_bar
from ui.cli.unlocking import passphrase_for

commands = Group()

_new_passphrase_option = click.option(
    "--new-passphrase-file",
    type=path_value,
    metavar="FILE",
    help="Read the new passphrase from this file [MEMLENS_NEW_PASSPHRASE].",
)


@commands.command()
def init(call: Invocation) -> None:
    """Create a vault, and show its recovery key once."""
    vault, recovery_key = create_asked_for(call)
    vault.close()
    folder = vault.folder.path
    call.answer(
        {"recovery_key": recovery_key, "path": str(folder)},
        [f"Created a vault in {folder}.", "", *recovery_lines(recovery_key)],
    )


@commands.command("database-key")
def print_database_key(call: Invocation) -> None:
    """Print the raw key with which the sqlcipher shell opens vault.db."""
    key = database_key(call.folder, passphrase_for(call))
    console.tell("Whoever has this key can read the vault, even after the passphrase is changed.")
    call.answer({"key": key}, [key])


@commands.group(cls=Group)
def passphrase() -> None:
    """Change the passphrase, or recover from losing it."""


@passphrase.command()
@_new_passphrase_option
def change(call: Invocation, new_passphrase_file: Path | None) -> None:
    """Replace a passphrase that you know."""
    old = passphrase_for(call)
    change_passphrase(call.folder, old, NEW_PASSPHRASE.obtain(new_passphrase_file, twice=True))
    _say_changed(call)


@passphrase.command()
@click.option(
    "--recovery-key-file", type=path_value, metavar="FILE", help="Read the key from this file."
)
@_new_passphrase_option
def recover(
    call: Invocation, recovery_key_file: Path | None, new_passphrase_file: Path | None
) -> None:
    """Replace a lost passphrase, using the recovery key."""
    require_vault(call.folder)
    recovery_key = RECOVERY_KEY.obtain(recovery_key_file)
    new = NEW_PASSPHRASE.obtain(new_passphrase_file, twice=True)
    with progress_bar() as progress:
        recover_vault(call.folder, recovery_key, new, progress).close()
    _say_changed(call)


@passphrase.command("new-recovery-key")
def new_recovery_key(call: Invocation) -> None:
    """Replace the recovery key."""
    recovery_key = replace_recovery_key(call.folder, passphrase_for(call))
    call.answer(
        {"recovery_key": recovery_key},
        ["The old recovery key no longer opens this vault.", "", *recovery_lines(recovery_key)],
    )


@passphrase.command("new-master-key")
@_new_passphrase_option
def new_master_key(call: Invocation, new_passphrase_file: Path | None) -> None:
    """Replace the master key, passphrase and recovery key, after a leak.

    Run “memlens replace-key” next: an old copy of the vault then opens only itself.
    """
    from app.keys.replacing import replace_master_key

    old = passphrase_for(call)
    new = NEW_PASSPHRASE.obtain(new_passphrase_file, twice=True)
    with progress_bar() as progress:
        done = replace_master_key(call.folder, old, new, progress)
    call.answer(
        {"recovery_key": done.recovery_key},
        [
            "The master key, the passphrase and the recovery key were replaced.",
            "",
            *recovery_lines(done.recovery_key),
        ],
    )
    if done.keychain_problem:
        console.tell(f"The keychain still has the old key. {done.keychain_problem}")
    console.tell("Now run “memlens replace-key”: until then, old copies hold the database key.")


def _say_changed(call: Invocation) -> None:
    call.answer({"changed": True}, ["The passphrase was changed."])
    console.tell("Copies of the vault made before now still open with the old passphrase.")

"""Creating a vault, and the secrets that open it."""

from dataclasses import replace
from pathlib import Path

import click

from app import wording
from app.beliefs.directory import directory
from app.vault import (
    Vault,
    change_passphrase,
    check_new_folder,
    create_vault,
    database_key,
    recover_vault,
    replace_recovery_key,
    require_vault,
)
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.passphrases import NEW_PASSPHRASE, PASSPHRASE, RECOVERY_KEY
from ui.cli.progress import progress_bar
from ui.cli.unlocking import passphrase_for
from ui.cli.window import open_window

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
    vault, recovery_key = _create(call)
    vault.close()
    folder = vault.folder.path
    call.answer(
        {"recovery_key": recovery_key, "path": str(folder)},
        [f"Created a vault in {folder}.", "", *_recovery_lines(recovery_key)],
    )


@commands.command()
@click.option(
    "--into", type=path_value, metavar="DIR", help="Make a lasting vault here; no window."
)
def demo(call: Invocation, into: Path | None) -> None:
    """Open the window on a throwaway vault of invented memories."""
    if into is None:
        open_window(call, demo=True)
        return
    from app.demo import fill_with_demo

    vault, recovery_key = _create(replace(call, vault=into))
    with vault, progress_bar() as progress:
        fill_with_demo(vault, progress)
        count = sum(directory(vault).memories.values())
    folder = vault.folder.path
    call.answer(
        {"demo": True, "recovery_key": recovery_key, "path": str(folder), "memories": count},
        [
            f"Created a vault in {folder} with {wording.memories(count)}, all invented.",
            "",
            *_recovery_lines(recovery_key),
        ],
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
        ["The old recovery key no longer opens this vault.", "", *_recovery_lines(recovery_key)],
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
            *_recovery_lines(done.recovery_key),
        ],
    )
    if done.keychain_problem:
        console.tell(f"The keychain still has the old key. {done.keychain_problem}")
    console.tell("Now run “memlens replace-key”: until then, old copies hold the database key.")


def _create(call: Invocation) -> tuple[Vault, str]:
    check_new_folder(call.folder)
    return create_vault(call.folder, PASSPHRASE.obtain(call.passphrase_file, twice=True))


def _say_changed(call: Invocation) -> None:
    call.answer({"changed": True}, ["The passphrase was changed."])
    console.tell("Copies of the vault made before now still open with the old passphrase.")


def _recovery_lines(recovery_key: str) -> list[str]:
    return [
        f"Recovery key: {recovery_key}",
        "",
        "Keep it somewhere safe, away from this computer. It is not shown again, and it is",
        "the only way in if you lose the passphrase.",
    ]

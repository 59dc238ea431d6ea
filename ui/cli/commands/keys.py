"""Replacing the database key, and destroying the vault."""

import click

from app.errors import CancelledError
from app.keys.destroying import destroy_vault, foresee_destroying, is_half_destroyed
from app.keys.replacing import replace_database_key
from app.vault import require_vault
from ui.cli import console
from ui.cli.confirming import CANCELLED, require_terminal
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import section
from ui.cli.parameters import yes_option
from ui.cli.progress import cancellable
from ui.cli.unlocking import passphrase_for

commands = Group()

_WORD = "destroy"


@commands.command("replace-key")
def replace_key(call: Invocation) -> None:
    """Encrypt the database and its backups with a new key.

    Windows and servers of the vault are locked. The passphrase and the recovery key stay the same.
    """
    passphrase = passphrase_for(call)
    with cancellable() as progress:
        done = replace_database_key(call.folder, passphrase, progress)
    call.answer(
        {
            "replaced": True,
            "backups": done.backups,
            "removed_backups": [str(path) for path in done.removed_backups],
            "unreadable_backups": [str(path) for path in done.unreadable_backups],
        },
        done.sentences,
    )


@commands.command()
@click.option("--dry-run", is_flag=True, help="Only show what would stay.")
@yes_option
def destroy(call: Invocation, dry_run: bool, yes: bool) -> None:
    """Delete the vault, its keys and its backups for good.

    This cannot be undone. Files outside the vault stay, and are listed.
    """
    passphrase, leaves = "", []
    if not is_half_destroyed(call.folder):
        require_vault(call.folder)
        if not (yes or dry_run):
            require_terminal(
                "Destroying the vault cannot be undone, so it needs --yes. --dry-run shows what "
                "would stay. Nothing was changed."
            )
        passphrase = passphrase_for(call)
        leaves = foresee_destroying(call.folder, passphrase)
    if dry_run:
        call.answer(
            {"destroyed": False, "path": str(call.folder), "leaves": leaves},
            [*_warning(call, leaves), "", "Nothing was changed."],
        )
        return
    if passphrase and not yes:
        _ask(call, leaves)
    with cancellable() as progress:
        done = destroy_vault(call.folder, passphrase, progress)
    call.answer(
        {
            "destroyed": True,
            "path": str(done.path),
            "leaves": leaves,
            "kept": [str(path) for path in done.kept],
            "problems": list(done.problems),
        },
        [*done.sentences, *section("Still there, outside the vault", leaves)],
    )
    if done.problems:
        raise click.exceptions.Exit(1)


def _warning(call: Invocation, leaves: list[str]) -> list[str]:
    return [
        f"This deletes the vault in {call.folder}: every memory, conversation and receipt, its "
        "keys and its backups. The recovery key cannot bring it back.",
        *section("What stays", leaves),
    ]


def _ask(call: Invocation, leaves: list[str]) -> None:
    console.tell(*_warning(call, leaves), "")
    typed = click.prompt(f"Type “{_WORD}” to go on", default="", show_default=False, err=True)
    if typed.strip().lower() != _WORD:
        raise CancelledError(CANCELLED)

"""Making, listing and restoring backups."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from app import wording
from app.backups.checking import check_backup
from app.backups.keeping import (
    FEWEST_DAYS,
    MOST_DAYS,
    backup_settings,
    delete_backup,
    past_keeping,
    set_backup_settings,
)
from app.backups.ledgers import WAY_FORWARD
from app.backups.listing import (
    OCCASION_WORDS,
    BackupView,
    find_backup,
    list_backups,
    list_damaged,
    saved_at,
)
from app.backups.making import back_up, save_backup
from app.backups.opening import BackupPassphraseError
from app.backups.outcome import CHECK_NAMES
from app.backups.restoring import Restored, restore
from app.forgetting.receipts import receipt_json
from app.vault import require_vault, vault_exists
from ui.cli import console
from ui.cli.confirming import confirm, require_terminal
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import local_time, section, table
from ui.cli.parameters import Decorator, yes_option
from ui.cli.passphrases import NEW_PASSPHRASE, PASSPHRASE, RECOVERY_KEY, Secret
from ui.cli.progress import cancellable
from ui.cli.unlocking import passphrase_for, unlocked

commands = Group()

_BACKUP_PASSPHRASE = Secret("backup’s passphrase", "--backup-passphrase-file")
# The window shows the same sentences, and has buttons for these.
_IN_A_TERMINAL = {
    WAY_FORWARD: "Here, that is “--ledger FILE”.",
    CHECK_NAMES: "Here, that is “memlens audit --subject NAME”.",
}


def _file_option(name: str, help_: str) -> Decorator:
    return click.option(name, type=path_value, metavar="FILE", help=help_)


@commands.command()
@click.argument("path", type=path_value, required=False)
def backup(call: Invocation, path: Path | None) -> None:
    """Make an encrypted backup.

    Without PATH it is a managed one, in the vault's folder, where forgetting reaches it. With
    PATH (a file or a folder) it is one file that also restores on another computer.
    """
    with unlocked(call, back_up=False) as vault, cancellable() as progress:
        written = save_backup(vault, path, progress) if path else back_up(vault, progress).path
    size = written.stat().st_size
    lines = [f"Backed up to {written} ({_size(size)})."]
    if path:
        lines += [
            "It opens with today’s passphrase or recovery key, on any computer.",
            "Forgetting cannot reach this file; restoring it here erases again what you forgot.",
        ]
    call.answer({"path": str(written), "managed": path is None, "size": size}, lines)


@commands.group(cls=Group, invoke_without_command=True)
@click.pass_context
def backups(ctx: click.Context) -> None:
    """The backups that Memlens manages. Without a command, this lists them.

    BACKUP is a number from the list, a file name from it, or a path.
    """
    if ctx.invoked_subcommand is None:
        _print_list(ctx.ensure_object(Invocation))


@backups.command("list")
def list_(call: Invocation) -> None:
    """List them, newest first. It needs no passphrase."""
    _print_list(call)


@backups.command()
@click.argument("references", metavar="[BACKUP]...", nargs=-1)
def check(call: Invocation, references: tuple[str, ...]) -> None:
    """Read every page of these backups, or of all the managed ones."""
    paths = [_path_of(call, reference) for reference in references]
    passphrase = passphrase_for(call)
    with unlocked(call, passphrase, back_up=False) as vault, cancellable() as progress:
        paths = paths or [one.path for one in list_backups(call.folder)]
        found = {path: check_backup(vault, path, progress, passphrase=passphrase) for path in paths}
    ok = all(one.ok for one in found.values())
    documents = [
        {"path": str(path), "ok": one.ok, "problem": one.problem, "memories": one.memories}
        for path, one in found.items()
    ]
    lines = [
        f"Sound, with {wording.memories(one.memories)}: {path}"
        if one.ok
        else f"Not usable: {one.problem}"
        for path, one in found.items()
    ]
    call.answer({"ok": ok, "backups": documents}, lines or ["There are no backups to check."])
    if not ok:
        raise click.exceptions.Exit(1)


@backups.command()
@click.argument("reference", metavar="BACKUP")
@yes_option
def delete(call: Invocation, reference: str, yes: bool) -> None:
    """Delete a managed backup."""
    path = _path_of(call, reference)
    described = _described(path)
    if not yes:
        _confirm(f"This deletes {described}.")
    with unlocked(call, back_up=False) as vault:
        delete_backup(vault, path)
    call.answer({"path": str(path), "deleted": True}, [f"Deleted {described} ({path})."])


@backups.command()
@click.option("--automatic/--no-automatic", default=None, help="Back up about once a day, or not.")
@click.option(
    "--days",
    type=click.IntRange(FEWEST_DAYS, MOST_DAYS),
    metavar="N",
    help="Delete backups after this many days.",
)
@yes_option
def settings(call: Invocation, automatic: bool | None, days: int | None, yes: bool) -> None:
    """Show or change how backups are made and kept."""
    with unlocked(call, back_up=False) as vault:
        chosen = before = backup_settings(vault)
        chosen = replace(chosen, days=days or chosen.days)
        chosen = chosen if automatic is None else replace(chosen, automatic=automatic)
        going = len(past_keeping(vault, chosen)) if chosen != before else 0
        if going and chosen.days < before.days and not yes:
            _confirm(f"This deletes {wording.counted(going, 'backup')} now.")
        if chosen != before:
            set_backup_settings(vault, chosen)
    deleted = [f"Deleted {wording.counted(going, 'backup')}."] if going else []
    call.answer(
        {"automatic": chosen.automatic, "days": chosen.days, "deleted": going},
        [chosen.sentence, *deleted],
    )


@commands.command("restore")
@click.argument("reference", metavar="PATH|NUMBER")
@yes_option
@_file_option("--ledger", "A later ledger or saved backup, to keep later erasures in force.")
@click.option("--recover", is_flag=True, help="Ask for the recovery key, and a new passphrase.")
@_file_option("--recovery-key-file", "Read the recovery key from this file.")
@_file_option("--new-passphrase-file", "With the recovery key [MEMLENS_NEW_PASSPHRASE].")
@_file_option("--backup-passphrase-file", "For a backup from before the master key was replaced.")
def restore_(
    call: Invocation,
    reference: str,
    yes: bool,
    ledger: Path | None,
    recover: bool,
    recovery_key_file: Path | None,
    new_passphrase_file: Path | None,
    backup_passphrase_file: Path | None,
) -> None:
    """Go back to a backup: a file, or a number from “memlens backups”.

    What was forgotten stays forgotten, every agent is paused, and the present state is kept as a
    backup. Where there is no vault yet, a saved backup makes one. The exit status is 1 if it was
    restored but the receipt for erasing again is not verified.
    """
    recover = recover or recovery_key_file is not None
    if new_passphrase_file and not recover:
        raise click.UsageError("--new-passphrase-file goes with --recover or --recovery-key-file.")
    path = _path_of(call, reference)
    described = _described(path)
    if not yes and vault_exists(call.folder):
        _confirm(f"This puts the vault back to {described}, and pauses every agent.")
    passphrase = None if recover else PASSPHRASE.obtain(call.passphrase_file)
    recovery_key = RECOVERY_KEY.obtain(recovery_key_file) if recover else None
    new = NEW_PASSPHRASE.obtain(new_passphrase_file, twice=True) if recover else None

    def attempt(backup_passphrase: str | None) -> Restored:
        with cancellable() as progress:
            return restore(
                call.folder,
                path,
                passphrase=passphrase,
                recovery_key=recovery_key,
                new_passphrase=new,
                backup_passphrase=backup_passphrase,
                ledger=ledger,
                progress=progress,
            )

    try:
        restored = attempt(_BACKUP_PASSPHRASE.given(backup_passphrase_file))
    except BackupPassphraseError as error:
        if backup_passphrase_file:
            raise
        console.tell(str(error))
        restored = attempt(_BACKUP_PASSPHRASE.obtain(None))
    _print_restored(call, restored)
    if restored.receipt and not restored.receipt.verified:
        raise click.exceptions.Exit(1)


def _print_restored(call: Invocation, restored: Restored) -> None:
    sentences, warnings = _for_terminal(restored.sentences), _for_terminal(restored.warnings)
    call.answer(
        {
            "path": str(restored.path),
            "vault": str(call.folder),
            "taken_at": restored.taken_at.isoformat() if restored.taken_at else None,
            "memories": restored.memories,
            "paused_agents": restored.paused,
            "kept": str(restored.kept) if restored.kept else None,
            "receipt": receipt_json(restored.receipt) if restored.receipt else None,
            "sentences": sentences,
            "warnings": warnings,
        },
        [sentence for sentence in sentences if sentence not in warnings],
    )
    console.tell(*(f"Warning: {warning}" for warning in warnings))


def _for_terminal(sentences: tuple[str, ...]) -> list[str]:
    return [
        " ".join([one, *(how for end, how in _IN_A_TERMINAL.items() if one.endswith(end))])
        for one in sentences
    ]


def _print_list(call: Invocation) -> None:
    require_vault(call.folder)
    numbered, damaged = list(enumerate(list_backups(call.folder), 1)), list_damaged(call.folder)
    rows = [
        (n, local_time(one.taken_at), OCCASION_WORDS[one.occasion], _size(one.size), one.path.name)
        for n, one in numbered
    ]
    lines = ["There are no backups yet. “memlens backup” makes one."]
    if rows:
        lines = [
            *table(("No.", "Made", "Why", "Size", "File"), rows),
            "",
            f"They are in {numbered[0][1].path.parent}. “memlens restore NUMBER” goes back to one.",
            "The numbers shift when any command makes an automatic backup. A file name does not.",
        ]
    ruins = section("Damaged databases that a restore replaced", (o.path.name for o in damaged))
    call.answer(
        {
            "backups": [{"number": number, **_backup_json(one)} for number, one in numbered],
            "damaged": [_backup_json(one) for one in damaged],
        },
        [*lines, *ruins],
    )


def _backup_json(one: BackupView) -> dict[str, Any]:
    return {
        "path": str(one.path),
        "taken_at": one.taken_at.isoformat(),
        "occasion": one.occasion,
        "size": one.size,
    }


def _path_of(call: Invocation, reference: str) -> Path:
    return find_backup(call.folder, reference) or path_value(reference)


def _described(path: Path) -> str:
    taken_at = saved_at(path)
    return f"the backup of {local_time(taken_at)}" if taken_at else str(path)


def _confirm(what: str) -> None:
    require_terminal(f"{what} It needs --yes. Nothing was changed.")
    confirm(f"{what} Go on?")


def _size(size: int) -> str:
    return f"{size / 10**6:,.1f} MB"

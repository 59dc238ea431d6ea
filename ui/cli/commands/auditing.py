"""The audit, and the copies outside the vault that it lists."""

from pathlib import Path

import click

from app import wording
from app.audit.auditing import audit_vault
from app.audit.copies import (
    SORT_WORDS,
    CopyView,
    Presence,
    delete_copy,
    find_copy,
    list_copies,
    unlist_copies,
)
from app.audit.document import audit_json
from app.audit.report import save_audit_report
from app.codec import to_plain
from app.exchange.destination import check_destination
from app.reports.subject import check_subject, save_subject_report, subject_json
from app.vault import Vault
from ui.cli import console
from ui.cli.audit_layout import FEW, audit_lines, copy_lines
from ui.cli.confirming import confirm, require_terminal
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.parameters import yes_option
from ui.cli.progress import cancellable
from ui.cli.subject_layout import subject_lines
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.option(
    "--subject",
    "subjects",
    multiple=True,
    metavar="NAME...",
    help="Check instead that these names occur nowhere. They are not stored.",
)
@click.argument("more_subjects", metavar="", nargs=-1)
@click.option("--case", metavar="REF", help="With --subject: a case reference for the report.")
@click.option("--without-names", is_flag=True, help="With --subject: leave the names out of it.")
@click.option("--report", type=path_value, metavar="PATH", help="Also save it as HTML.")
@click.option("--contents", is_flag=True, help="With --report: add names, paths and memories.")
@click.option("--all", "every", is_flag=True, help=f"List every case, and not the first {FEW}.")
def audit(
    call: Invocation,
    subjects: tuple[str, ...],
    more_subjects: tuple[str, ...],
    case: str | None,
    without_names: bool,
    report: Path | None,
    contents: bool,
    every: bool,
) -> None:
    """Say what is stored, who can read it, and what needs a fix. Status 1 if anything does.

    Several names can follow one --subject. Put quotes around a name that has spaces.
    """
    if not subjects and (more_subjects or case is not None or without_names):
        raise click.UsageError("Names, --case and --without-names go with --subject.")
    if any(name.startswith("--") for name in subjects):
        # An unset variable leaves the next option in its place, which would be found nowhere.
        raise click.UsageError("--subject needs a name.")
    if subjects and (contents or every):
        raise click.UsageError("--contents and --all are for the whole audit, without --subject.")
    if contents and not report:
        raise click.UsageError("--contents goes with --report PATH.")
    with _for_looking(call) as vault:
        if subjects:
            names = [*subjects, *more_subjects]
            ok = _check_names(call, vault, names, case, report, with_names=not without_names)
        else:
            ok = _audit(call, vault, report, contents=contents, every=every)
    if not ok:
        raise click.exceptions.Exit(1)


@commands.group(cls=Group, invoke_without_command=True)
@click.pass_context
def copies(ctx: click.Context) -> None:
    """Exports, reports, imported files, INDEX.md files and backups outside the vault.

    Without a command, this lists them, and whether each is still on disk.
    """
    if ctx.invoked_subcommand is None:
        call = ctx.ensure_object(Invocation)
        with _for_looking(call) as vault:
            found = list_copies(vault)
        call.answer({"copies": to_plain(found)}, copy_lines(found))


@copies.command()
@click.argument("which", metavar="ID|PATH")
@yes_option
def delete(call: Invocation, which: str, yes: bool) -> None:
    """Delete an export, a report or an outside backup for good."""
    with _for_looking(call) as vault:
        copy = find_copy(vault, which)
        if not yes and copy.presence is Presence.ON_DISK:
            _ask_to_delete(copy)
        delete_copy(vault, copy.id)
    call.answer({"id": copy.id, "path": copy.path, "deleted": True}, [f"Deleted {copy.path}."])


@copies.command()
@click.argument("which", metavar="ID|PATH...", nargs=-1, required=True)
def unlist(call: Invocation, which: tuple[str, ...]) -> None:
    """Take copies that you have deleted off the list.

    Receipts then no longer name them. A file that was only moved is still a copy.
    """
    with _for_looking(call) as vault:
        gone = unlist_copies(vault, which)
    said = f"Took {wording.counted(len(gone), 'copy', 'copies')} off the list."
    call.answer({"unlisted": [one.id for one in gone]}, [said])


def _for_looking(call: Invocation) -> Vault:
    """What is overdue is to be reported, and not erased or backed up on the way in."""
    return unlocked(call, erase_overdue=False, read_links=False, back_up=False)


def _audit(
    call: Invocation, vault: Vault, report: Path | None, *, contents: bool, every: bool
) -> bool:
    with cancellable() as progress:
        saved = report and save_audit_report(vault, report, progress, contents=contents)
        found = saved.audit if saved else audit_vault(vault, progress)
    if call.json:
        console.print_json(audit_json(found) | {"report": str(saved.path) if saved else None})
    else:
        console.print_lines(audit_lines(found, every=every))
    if saved:
        holds = "It has names and memories, unencrypted" if contents else "It has counts only"
        console.tell(f"Saved {saved.path}. {holds}.")
    return found.ok


def _check_names(
    call: Invocation,
    vault: Vault,
    names: list[str],
    case: str | None,
    path: Path | None,
    *,
    with_names: bool,
) -> bool:
    path = path and check_destination(vault, path)
    with cancellable() as progress:
        report = check_subject(vault, names, progress, case=case)
    if path:
        save_subject_report(vault, report, path, with_names=with_names)
    lines = subject_lines(report, with_names=with_names)
    call.answer(subject_json(report, with_names=with_names), lines)
    if path:
        console.tell(f"Saved {path}.")
    return report.ok


def _ask_to_delete(copy: CopyView) -> None:
    changed = " It has been changed since Memlens saved it." if copy.changed_since else ""
    what = f"{copy.path} ({SORT_WORDS[copy.sort].lower()}).{changed}"
    require_terminal(f"This would delete {what} That cannot be undone, so it needs --yes.")
    console.tell(what)
    confirm("Delete it for good?")

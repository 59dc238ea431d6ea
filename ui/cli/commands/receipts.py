"""Receipts of erasures, and checking the vault again."""

import os.path
from dataclasses import replace
from pathlib import Path

import click

from app import wording
from app.codec import to_plain
from app.errors import NotFoundError
from app.forgetting.receipts import (
    SOURCE_DETAILS,
    Receipt,
    find_receipt,
    read_saved_receipt,
    receipt_json,
    receipts,
    save_receipt,
)
from app.forgetting.recheck import check_again
from app.forgetting.sources.looking import as_on_receipt, pointing_at
from app.forgetting.sources.removal import Removal
from app.forgetting.sources.report import reports_json
from app.forgetting.sources.trail import Trail
from app.forgetting.verify import Inspection, find_phrase
from app.reports.cases import tidy_case
from app.vault import Vault
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import table
from ui.cli.progress import progress_bar
from ui.cli.source_layout import foreseen_json, removal_lines, source_lines
from ui.cli.source_removal import Outcome, answer_with_receipt, planned, remove_now
from ui.cli.unlocking import unlocked

commands = Group()

_source_at = click.option(
    "--source-at",
    type=path_value,
    metavar="PATH",
    help="Where the source is, if it has moved or its record was erased.",
)


@commands.command()
@click.argument("which", metavar="[RECEIPT]", required=False)
@click.option("--text", metavar="PHRASE", help="Look for this phrase everywhere in the vault.")
@_source_at
def verify(call: Invocation, which: str | None, text: str | None, source_at: Path | None) -> None:
    """Check an erasure again, or look for a phrase. Exits with 1 when anything is found.

    RECEIPT is a receipt's number, its id, or the path of one that was saved. Its
    sources are read again too; what they hold does not change the exit status.
    """
    if (which is None) == (text is None):
        raise click.UsageError("Give either a receipt or --text PHRASE.")
    if source_at and which is None:
        raise click.UsageError("--source-at goes with a receipt.")
    with unlocked(call) as vault:
        if text is None:
            verified = _verify_receipt(call, vault, which or "", source_at)
        else:
            verified = _verify_phrase(call, vault, text)
    if not verified:
        raise click.exceptions.Exit(1)


@commands.command("receipts")
def list_receipts(call: Invocation) -> None:
    """List the receipts of erasures, newest first."""
    with unlocked(call) as vault:
        found = receipts(vault)
    if not found:
        console.tell("Nothing has been forgotten yet.")
    rows = (
        (one.number, one.id, wording.local_day(one.erased_at), one.status, one.what)
        for one in found
    )
    call.answer(
        {"receipts": [receipt_json(one) for one in found]},
        table(("No.", "Id", "Date", "Result", "Erased"), rows),
    )


@commands.command("receipt")
@click.argument("which", metavar="RECEIPT")
@click.option(
    "--save",
    type=path_value,
    metavar="FILE",
    help="Write it to a signed file: a page for .html, text for .txt, else JSON.",
)
@click.option(
    "--case",
    metavar="TEXT",
    help="A case reference, signed into the saved file. The vault does not keep it.",
)
@click.option(
    "--remove-from-source",
    "remove",
    is_flag=True,
    help="Take it out of the Markdown notes or MCP memory file that it came from.",
)
@_source_at
@click.option("--dry-run", is_flag=True, help="Only show the change to the source.")
@click.option("--yes", is_flag=True, help="Do not ask before changing the source.")
def show_receipt(
    call: Invocation,
    which: str,
    save: Path | None,
    case: str | None,
    source_at: Path | None,
    *,
    remove: bool,
    dry_run: bool,
    yes: bool,
) -> None:
    """Show a receipt, by its number or id, or remove what was forgotten from its source."""
    if not remove and (source_at or dry_run or yes):
        raise click.UsageError("--source-at, --dry-run and --yes go with --remove-from-source.")
    if dry_run and save:
        raise click.UsageError("--dry-run saves nothing. Leave out --save.")
    if case is not None and not save:
        raise click.UsageError("--case goes into a saved file. Add --save FILE.")
    case = tidy_case(case)
    with unlocked(call) as vault:
        receipt = _find(vault, which)
        looked = as_on_receipt(vault, receipt, _trail(vault, receipt, source_at))
        if dry_run:
            _print_removal(call, planned(vault, looked))
            return
        outcome = remove_now(vault, looked, ask=not yes) if remove else Outcome(looked)
        if save:
            save_receipt(vault, outcome.looked.receipt, save, case)
            console.tell(f"Saved to {save}.")
    answer_with_receipt(call, outcome)


def _print_removal(call: Invocation, removal: Removal) -> None:
    lines = [*source_lines(removal.reports), *removal_lines(removal), "", "Nothing was changed."]
    call.answer({"dry_run": True, **foreseen_json(removal)}, lines[1:])


def _trail(vault: Vault, receipt: Receipt, source_at: Path | None) -> Trail | None:
    return pointing_at(vault, receipt, source_at) if source_at else None


def _find(vault: Vault, which: str) -> Receipt:
    try:
        return find_receipt(vault, which)
    except NotFoundError:
        # Unlike Path.is_file, this takes any text, however long.
        if os.path.isfile(which):  # noqa: PTH113
            return read_saved_receipt(vault, Path(which))
        raise


def _verify_receipt(call: Invocation, vault: Vault, which: str, source_at: Path | None) -> bool:
    receipt = _find(vault, which)
    with progress_bar() as progress:
        recheck = check_again(vault, receipt.id, progress, _trail(vault, receipt, source_at))
    receipt, inspection = recheck.receipt, recheck.inspection
    rows = ((check.label, check.before or 0, check.after) for check in inspection.checks)
    lines = [
        f"Receipt {receipt.number}: {_verdict(inspection)}",
        "",
        *table(("Where we looked", "Before", "Now"), rows),
    ]
    if not recheck.searched_for_text:
        lines += [
            "",
            "The vault keeps none of the forgotten text, so this looked for ids, stray records,",
            "unwiped space and statements that came back word for word.",
            "To look for other wordings, use “memlens verify --text PHRASE”.",
        ]
    lines += source_lines(recheck.sources.reports, receipt.number)
    document = {
        "id": receipt.id,
        "verified": inspection.verified,
        "checks": to_plain(inspection.checks),
        "problem": inspection.problem,
        "searched_for_text": recheck.searched_for_text,
        SOURCE_DETAILS: reports_json(recheck.sources.reports),
    }
    call.answer(document, lines)
    return inspection.verified


def _verify_phrase(call: Invocation, vault: Vault, phrase: str) -> bool:
    with progress_bar() as progress:
        inspection = find_phrase(vault, phrase, progress)
    checks = [replace(check, before=check.after) for check in inspection.checks]
    rows = ((check.label, check.after) for check in checks)
    call.answer(
        {
            "verified": inspection.verified,
            "checks": to_plain(checks),
            "problem": inspection.problem,
            "remark": inspection.remark,
        },
        [_verdict(inspection), "", *table(("Where we looked", "Found"), rows)],
    )
    console.tell(inspection.remark)
    return inspection.verified


def _verdict(inspection: Inspection) -> str:
    if inspection.verified:
        return "Nothing was found."
    places = sum(1 for check in inspection.checks if check.after)
    found = f"Found in {wording.counted(places, 'place')}." if places else "Not proved gone."
    return f"{found} {inspection.problem or ''}"

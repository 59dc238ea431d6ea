"""Receipts of erasures, and checking the vault again."""

import os.path
from dataclasses import replace
from pathlib import Path

import click

from app import wording
from app.codec import to_plain
from app.errors import NotFoundError
from app.forgetting.receipts import (
    Receipt,
    find_receipt,
    read_saved_receipt,
    receipt_json,
    receipt_text,
    receipts,
    save_receipt,
)
from app.forgetting.recheck import check_again
from app.forgetting.verify import Inspection, find_phrase
from app.vault import Vault
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.layout import table
from ui.cli.progress import progress_bar
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.argument("which", metavar="[RECEIPT]", required=False)
@click.option("--text", metavar="PHRASE", help="Look for this phrase everywhere in the vault.")
def verify(call: Invocation, which: str | None, text: str | None) -> None:
    """Check an erasure again, or look for a phrase. Exits with 1 when anything is found.

    RECEIPT is a receipt's number, its id, or the path of one that was saved as JSON.
    """
    if (which is None) == (text is None):
        raise click.UsageError("Give either a receipt or --text PHRASE.")
    with unlocked(call) as vault:
        if text is None:
            verified = _verify_receipt(call, vault, which or "")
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
    help="Write it to a file: text for .txt, else signed JSON.",
)
def show_receipt(call: Invocation, which: str, save: Path | None) -> None:
    """Show a receipt, by its number or id."""
    with unlocked(call) as vault:
        receipt = _find(vault, which)
        if save:
            save_receipt(vault, receipt, save)
            console.tell(f"Saved to {save}.")
    call.answer(receipt_json(receipt), receipt_text(receipt).splitlines())


def _find(vault: Vault, which: str) -> Receipt:
    try:
        return find_receipt(vault, which)
    except NotFoundError:
        # Unlike Path.is_file, this takes any text, however long.
        if os.path.isfile(which):  # noqa: PTH113
            return read_saved_receipt(vault, Path(which))
        raise


def _verify_receipt(call: Invocation, vault: Vault, which: str) -> bool:
    with progress_bar() as progress:
        recheck = check_again(vault, _find(vault, which).id, progress)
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
    document = {
        "id": receipt.id,
        "verified": inspection.verified,
        "checks": to_plain(inspection.checks),
        "problem": inspection.problem,
        "searched_for_text": recheck.searched_for_text,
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

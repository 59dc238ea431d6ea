"""Removing what was forgotten from its source, for `forget` and `receipt` alike."""

from dataclasses import dataclass, replace

import click

from app.errors import MemlensError
from app.forgetting.receipts import SOURCE_DETAILS, SOURCE_REMOVAL, receipt_json, receipt_text
from app.forgetting.sources.changes import FileChange
from app.forgetting.sources.looking import Looked
from app.forgetting.sources.removal import Removal, plan_removal, remove
from app.forgetting.sources.report import reports_json
from app.vault import Vault
from ui.cli import console
from ui.cli.confirming import confirm, require_terminal
from ui.cli.invocation import Invocation
from ui.cli.lines import section
from ui.cli.progress import progress_bar
from ui.cli.source_layout import file_json, removal_lines, source_lines

_CANCELLED = "Cancelled. The source was not changed."


@dataclass(frozen=True, slots=True)
class Outcome:
    looked: Looked
    # None when no removal was asked for.
    written: tuple[FileChange, ...] | None = None
    problem: str | None = None


def planned(vault: Vault, looked: Looked) -> Removal:
    with progress_bar() as progress:
        return plan_removal(vault, looked.receipt, looked.trail, progress)


def remove_now(vault: Vault, looked: Looked, *, ask: bool) -> Outcome:
    if ask:
        require_terminal(
            "Changing the source cannot be undone, so it needs --yes. --dry-run shows the change. "
            "Nothing was changed."
        )
    removal = planned(vault, looked)
    if not removal.changes:
        console.tell(*removal_lines(removal)[1:])
        problem = " ".join(removal.why_nothing) if removal.stays else None
        return Outcome(replace(looked, reports=removal.reports), (), problem)
    if ask:
        console.tell(*removal_lines(removal), "")
        confirm(f"{removal.extent.capitalize()}? No copy is kept.", _CANCELLED)
    after = remove(vault, looked.receipt, removal)
    said = {caution for report in after.reports for caution in report.cautions}
    if not ask:
        console.tell(*(caution for caution in removal.cautions if caution not in said))
    return Outcome(after, removal.changes)


def try_removing(vault: Vault, looked: Looked, *, ask: bool) -> Outcome:
    """The erasure is done, and its receipt is printed whatever becomes of this."""
    try:
        return remove_now(vault, looked, ask=ask)
    except (MemlensError, click.Abort) as error:
        problem = str(error) or _CANCELLED
        console.tell(f"It is forgotten here, but was not removed from its source. {problem}")
        return Outcome(looked, (), problem)


def answer_with_receipt(call: Invocation, outcome: Outcome) -> None:
    """The changed lines are told by number alone, as this may go to a log."""
    receipt, reports = outcome.looked.receipt, outcome.looked.reports
    document = receipt_json(receipt)
    if reports:
        document[SOURCE_DETAILS] = reports_json(reports)
    if outcome.written is not None:
        files = [file_json(change) for change in outcome.written]
        document[SOURCE_REMOVAL] = {"files": files, "problem": outcome.problem}
    written = (
        f"{'Deleted' if change.deletes_file else 'Changed'} {change.file.real}"
        for change in outcome.written or ()
    )
    lines = [
        *receipt_text(receipt).splitlines(),
        *source_lines(reports, receipt.number),
        *section("In the source:", written),
    ]
    call.answer(document, lines)


# Kept for programs written against an earlier release.
class RemovalNotConfirmedError(MemlensError):
    code = "not_confirmed"

"""How long memories that have ended are kept."""

from collections.abc import Mapping

import click

from app import wording
from app.forgetting.receipts import receipt_json, receipt_text
from app.forgetting.retention import (
    MOST_MONTHS,
    Overdue,
    apply_retention,
    overdue,
    retention,
    set_retention,
)
from app.vault import Vault
from app.vocabulary import Status
from ui.cli import console
from ui.cli.confirming import confirm, require_terminal
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import section
from ui.cli.listing import first_few, print_memories
from ui.cli.parameters import Decorator, yes_option
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_STATUSES = {"expired": Status.EXPIRED, "retired": Status.RETIRED, "replaced": Status.SUPERSEDED}
_NEVER = 0


def _months(text: str) -> int:
    if text.lower() == "never":
        return _NEVER
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_MONTHS:
        return int(text)
    raise click.BadParameter(f"Give a number of months from 1 to {MOST_MONTHS}, or “never”.")


def _limit_option(name: str) -> Decorator:
    help_ = f"Erase {name} memories after this many months."
    return click.option(f"--{name}", type=_months, metavar="N|never", help=help_)


@commands.group("retention", cls=Group, invoke_without_command=True)
@click.pass_context
def retention_(ctx: click.Context) -> None:
    """How long expired, retired and replaced memories are kept before they are erased.

    Without a command, this shows the limits and what is overdue.
    """
    if ctx.invoked_subcommand is None:
        call = ctx.ensure_object(Invocation)
        with unlocked(call, erase_overdue=False) as vault:
            _print_outlook(call, vault, retention(vault), overdue(vault), dry_run=False)


@retention_.command("set")
@_limit_option("expired")
@_limit_option("retired")
@_limit_option("replaced")
@click.option("--dry-run", is_flag=True, help="Only show what would be erased.")
@yes_option
def set_limits(call: Invocation, dry_run: bool, yes: bool, **given: int | None) -> None:
    """Change the limits, and erase now what is past them.

    From then on Memlens erases what falls due by itself, once a day, each time with a receipt.
    """
    changes = {_STATUSES[name]: n or None for name, n in given.items() if n is not None}
    if not changes:
        raise click.UsageError("Give at least one of --expired, --retired and --replaced.")
    with unlocked(call, erase_overdue=False) as vault:
        limits, due = retention(vault) | changes, overdue(vault, changes)
        if dry_run:
            _print_outlook(call, vault, limits, due, dry_run=True)
            return
        if not yes and (due.ids or any(changes.values())):
            _ask(vault, limits, due)
        set_retention(vault, changes)
        _erase(call, vault)


@retention_.command()
def run(call: Invocation) -> None:
    """Erase what is overdue now, and print the receipt."""
    with unlocked(call, erase_overdue=False) as vault:
        _erase(call, vault)


def _ask(vault: Vault, limits: Mapping[Status, int | None], due: Overdue) -> None:
    require_terminal(
        f"This would erase {wording.memories(len(due.ids))} now, and others as they fall due. "
        "That cannot be undone, so it needs --yes. --dry-run shows what would go. "
        "Nothing was changed."
    )
    console.tell(*_outlook_lines(vault, limits, due), "")
    now = f"{wording.memories(len(due.ids))} now, and others" if due.ids else "memories"
    confirm(f"Erase {now} as they fall due? This cannot be undone.")


def _erase(call: Invocation, vault: Vault) -> None:
    with cancellable() as progress:
        receipt = apply_retention(vault, progress)
    limits, held_back = retention(vault), overdue(vault).held_back
    result = receipt_text(receipt).splitlines() if receipt else ["Nothing was due to be erased."]
    call.answer(
        {
            "limits": _limits_json(limits),
            "held_back": held_back,
            "receipt": receipt_json(receipt) if receipt else None,
        },
        [*_limit_lines(limits), "", *result, *_held_back_lines(held_back)],
    )
    if receipt and not receipt.verified:
        console.tell(f"Not verified. {receipt.reason}")
        raise click.exceptions.Exit(1)


def _print_outlook(
    call: Invocation,
    vault: Vault,
    limits: Mapping[Status, int | None],
    due: Overdue,
    *,
    dry_run: bool,
) -> None:
    if call.json:
        extra = {"limits": _limits_json(limits), "held_back": due.held_back, "dry_run": dry_run}
        print_memories(call, vault, due.ids, None, **extra)
    else:
        closing = ["", "Nothing was changed."] if dry_run else []
        console.print_lines([*_outlook_lines(vault, limits, due), *closing])


def _limits_json(limits: Mapping[Status, int | None]) -> dict[str, int | None]:
    return {name: limits[status] for name, status in _STATUSES.items()}


def _outlook_lines(vault: Vault, limits: Mapping[Status, int | None], due: Overdue) -> list[str]:
    heading = f"Overdue, and to be erased for good: {wording.memories(len(due.ids))}"
    return [
        *_limit_lines(limits),
        *(section(heading, first_few(vault, due.ids)) or ["", "Nothing is due to be erased."]),
        *_held_back_lines(due.held_back),
    ]


def _limit_lines(limits: Mapping[Status, int | None]) -> list[str]:
    return [
        f"{name.capitalize()} memories are "
        + (f"erased after {wording.counted(months, 'month')}." if months else "kept for ever.")
        for name, months in _limits_json(limits).items()
    ]


def _held_back_lines(number: int) -> list[str]:
    reason = "as a memory that is not due says the same or came from it"
    return ["", f"Kept past the limit, {reason}: {wording.memories(number)}."] if number else []

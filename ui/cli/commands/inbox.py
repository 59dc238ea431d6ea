"""What waits for the owner, and the owner's decisions on it."""

from collections.abc import Callable, Sequence
from functools import partial

import click

from app.beliefs.change import Done
from app.progress import Progress
from app.review import inbox
from app.review.inbox import InboxTab
from app.search.browse import browse_inbox
from app.vault import Vault
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.listing import print_done, print_memories
from ui.cli.parameters import OneOf, memory_ids
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_optional_ids = click.argument("ids", metavar="[ID]...", nargs=-1)
_all_option = click.option(
    "--all", "all_waiting", is_flag=True, help="Everything that waits, except what is snoozed."
)


@commands.command("inbox")
@click.option("--tab", type=OneOf(InboxTab), default=InboxTab.WAITING.value, show_default=True)
def list_inbox(call: Invocation, tab: InboxTab) -> None:
    """List what waits for your decision, starting with what needs a closer look."""
    with unlocked(call) as vault:
        counts = inbox.inbox_counts(vault)
        print_memories(
            call,
            vault,
            browse_inbox(vault, tab).ids,
            counts=counts.tabs,
            secrets_refused_this_week=counts.secrets_this_week,
        )
    if not call.json:
        totals = [f"{count:,} {name}" for name, count in counts.tabs.items()]
        if counts.secrets_this_week:
            totals.append(f"{counts.secrets_this_week:,} refused as secret this week")
        console.tell(" · ".join(totals))


@commands.command()
@_optional_ids
@_all_option
@click.option("--keep-both", is_flag=True, help="A memory that this would replace stays current.")
def approve(call: Invocation, ids: tuple[str, ...], all_waiting: bool, keep_both: bool) -> None:
    """Make waiting memories current."""
    _check_choice(ids, all_waiting=all_waiting)
    _decide(call, partial(inbox.approve, keep_both=keep_both), ids, "Approved")


@commands.command()
@_optional_ids
@_all_option
@click.option("--reason", help="Why, for the record.")
def reject(call: Invocation, ids: tuple[str, ...], all_waiting: bool, reason: str | None) -> None:
    """Turn waiting memories down. The same proposal will not come back."""
    _check_choice(ids, all_waiting=all_waiting)
    _decide(call, partial(inbox.reject, reason=reason), ids, "Rejected")


@commands.command()
@memory_ids
@click.option(
    "--days",
    type=click.IntRange(1, inbox.LONGEST_SNOOZE_DAYS),
    default=inbox.DEFAULT_SNOOZE_DAYS,
    show_default=True,
    metavar="N",
)
def snooze(call: Invocation, ids: tuple[str, ...], days: int) -> None:
    """Put waiting memories off for some days."""
    _decide(call, partial(inbox.snooze, days=days), ids, "Snoozed")


@commands.command()
@memory_ids
def wake(call: Invocation, ids: tuple[str, ...]) -> None:
    """End a snooze early."""
    _decide(call, inbox.wake, ids, "Woke")


def _check_choice(ids: Sequence[str], *, all_waiting: bool) -> None:
    if bool(ids) == all_waiting:
        raise click.UsageError("Give either ids or --all.")


def _decide(
    call: Invocation,
    decision: Callable[[Vault, Sequence[str], Progress], Done],
    ids: Sequence[str],
    verb: str,
) -> None:
    """Without ids, on everything that waits."""
    with unlocked(call) as vault:
        ids = ids or browse_inbox(vault).ids
        if not ids:
            call.answer({"memories": []}, ["Nothing is waiting."])
            return
        with cancellable() as progress:
            done = decision(vault, ids, progress)
        print_done(call, vault, verb, done)

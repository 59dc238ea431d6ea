"""What waits for the owner, and the owner's decisions on it."""

from functools import partial
from typing import Any

import click

from app.meaning.indexing import Shelf
from app.review import inbox
from app.review.inbox import InboxTab
from app.review.lapses import mark_seen
from app.review.paraphrases import Paraphrases, find_paraphrases
from app.review.requests import (
    decline_requests,
    grant_requests,
    waiting_requests,
)
from app.search.browse import browse_inbox
from ui.cli import console
from ui.cli.deciding import Choice, decide_on, tell_aftermath
from ui.cli.inbox_layout import (
    alike_json,
    count_lines,
    counts_json,
    request_json,
    request_lines,
    waiting_lines,
)
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import section
from ui.cli.listing import print_affected, print_done, print_memories
from ui.cli.lookup import find_reader_ids
from ui.cli.parameters import OneOf, memory_ids
from ui.cli.progress import cancellable
from ui.cli.review.dialogue import Dialogue
from ui.cli.review.sitting import Sitting
from ui.cli.unlocking import unlocked

commands = Group()

_optional_ids = click.argument("ids", metavar="[ID]...", nargs=-1)
_all_option = click.option(
    "--all", "all_waiting", is_flag=True, help="Every memory that waits and is not snoozed."
)
_agent_option = click.option("--from-agent", metavar="NAME", help="All that this agent proposed.")
_source_option = click.option("--from-source", metavar="REF", help="All that cite this source.")


@commands.command("inbox")
@click.option(
    "--tab",
    type=OneOf(InboxTab),
    default=InboxTab.WAITING.value,
    show_default=True,
    help="Which part of the inbox.",
)
def list_inbox(call: Invocation, tab: InboxTab) -> None:
    """List what waits for your decision, starting with what needs a closer look."""
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        listing = browse_inbox(vault, tab)
        alike = find_paraphrases(vault, listing) if tab is InboxTab.WAITING else Paraphrases()
        ids = alike.arranged(listing).ids
        # First, so that the dates on which they lapse are shown as they now stand.
        mark_seen(vault, ids)
        counts = inbox.inbox_counts(vault)
        requests = waiting_requests(vault) if tab is InboxTab.WAITING else []
        if call.json:
            asked = [request_json(one) for one in requests]
            extra = {**counts_json(counts), **alike_json(alike)}
            print_memories(call, vault, ids, **extra, requests=asked)
            return
        console.print_lines(waiting_lines(vault, ids, alike))
    console.print_lines(section("Requests from agents", request_lines(requests)))
    console.tell(*count_lines(counts))
    if alike.groups:
        console.tell("“memlens approve ID --instead-of ID” keeps one of those that say the same.")
    if tab is InboxTab.WAITING and counts.tabs[InboxTab.SET_ASIDE]:
        console.tell("“memlens inbox --tab set-aside” shows what was set aside, and why.")


@commands.command()
def review(call: Invocation) -> None:
    """Go through the inbox one card at a time. Each decision is saved as you make it.

    Answer with a letter and Enter; ? explains the letters. Answers can also be piped in.
    """
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        summary = Sitting(vault, Dialogue(aside=call.json)).run()
    call.answer(summary.document(), summary.lines())


@commands.command()
@_optional_ids
@_all_option
@_agent_option
@_source_option
@click.option("--keep-both", is_flag=True, help="What this replaces or contradicts stays current.")
@click.option("--replace", is_flag=True, help="What this contradicts is superseded.")
@click.option(
    "--share-with", multiple=True, metavar="NAME", help="This agent may read the sensitive ones."
)
@click.option(
    "--even-if-stale", is_flag=True, help="Grant a request although its memory has changed since."
)
@click.option(
    "--instead-of", multiple=True, metavar="ID", help="Reject this one, which says the same."
)
def approve(
    call: Invocation,
    keep_both: bool,
    replace: bool,
    share_with: tuple[str, ...],
    even_if_stale: bool,
    instead_of: tuple[str, ...] = (),
    **chosen: Any,
) -> None:
    """Make waiting memories current, or grant agents’ requests."""
    choice = Choice(**chosen)
    if keep_both and replace:
        raise click.UsageError("Give either --keep-both or --replace.")
    if instead_of:
        if len(choice.ids) != 1 or keep_both or replace:
            raise click.UsageError("--instead-of takes one id, and no --keep-both or --replace.")
        _keep_one(call, choice.ids[0], instead_of, share_with)
        return
    with unlocked(call) as vault:
        decide = partial(
            inbox.approve,
            keep_both=keep_both,
            replace_rivals=replace,
            share_with=find_reader_ids(vault, share_with),
        )
        grant = partial(grant_requests, even_if_stale=even_if_stale)
        approved = decide_on(call, vault, choice, decide, grant, ("Approved", "Granted"))
        tell_aftermath(vault, approved, sharing=bool(share_with))


def _keep_one(
    call: Invocation, memory_id: str, instead_of: tuple[str, ...], share_with: tuple[str, ...]
) -> None:
    others = list(dict.fromkeys(instead_of))
    with unlocked(call) as vault:
        done = inbox.keep_one(
            vault, memory_id, others, share_with=find_reader_ids(vault, share_with)
        )
        news = f"Approved 1 memory, and rejected {len(others):,}."
        print_affected(call, vault, news, done.memory_ids, requests=[], rejected=others)
        tell_aftermath(vault, done.memory_ids, sharing=bool(share_with))


@commands.command()
@_optional_ids
@_all_option
@_agent_option
@_source_option
@click.option("--reason", help="Why. The agent can read it, and learn from it.")
@click.option(
    "--no-lesson",
    is_flag=True,
    help="Do not tell agents what you rejected, and why, when they ask about similar work.",
)
def reject(call: Invocation, reason: str | None, no_lesson: bool, **chosen: Any) -> None:
    """Turn waiting memories or agents’ requests down. The same proposal will not come back."""
    choice = Choice(**chosen)
    decide = partial(inbox.reject, reason=reason, lesson=not no_lesson)
    decline = partial(decline_requests, reason=reason)
    with unlocked(call) as vault:
        decide_on(call, vault, choice, decide, decline, ("Rejected", "Declined"))


@commands.command()
@memory_ids
@click.option(
    "--days",
    type=click.IntRange(1, inbox.LONGEST_SNOOZE_DAYS),
    default=inbox.DEFAULT_SNOOZE_DAYS,
    show_default=True,
    metavar="N",
    help="For how many days.",
)
def snooze(call: Invocation, ids: tuple[str, ...], days: int) -> None:
    """Put waiting memories off for some days."""
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = inbox.snooze(vault, ids, progress, days=days)
        print_done(call, vault, "Snoozed", done)


@commands.command()
@memory_ids
def wake(call: Invocation, ids: tuple[str, ...]) -> None:
    """End a snooze early."""
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = inbox.wake(vault, ids, progress)
        print_done(call, vault, "Woke", done)

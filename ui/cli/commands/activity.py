"""The log of who did what, and the check of its chain."""

from typing import Any

import click

from app.activity.chain import WHAT_IT_SHOWS, check_chain, in_groups, read_head
from app.activity.deeds import DeedKind
from app.activity.log import MEMLENS, OWNER, EntryView, LogFilter, entry_numbers, read_entries
from app.agents.registry import find_agent
from app.errors import InvalidInputError
from app.vault import Vault
from app.vocabulary import Moment
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import local_time, table
from ui.cli.lookup import find_entity_ids
from ui.cli.parameters import OneOf, date_value
from ui.cli.progress import progress_bar
from ui.cli.unlocking import unlocked

commands = Group()

_SHOWN = 50
_ACTORS = {"you": OWNER, "me": OWNER, "owner": OWNER, "memlens": MEMLENS}


def _head_value(text: str) -> str:
    try:
        return read_head(text)
    except InvalidInputError as error:
        raise click.BadParameter(str(error)) from None


@commands.command()
@click.option("--by", metavar="WHO", help="you, memlens, or an agent’s name or id.")
@click.option("--kind", "kinds", type=OneOf(DeedKind), multiple=True, help="May be repeated.")
@click.option("--since", type=date_value, metavar="DATE", help="From this day or time on.")
@click.option("--until", type=date_value, metavar="DATE", help="Up to and including this.")
@click.option("--person", metavar="NAME", help="Only what concerns this person.")
@click.option("--project", metavar="NAME", help="Only what concerns this project.")
@click.option("--about", metavar="NAME", help="The same, for a name of any kind.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"The newest N, or all with 0 [default: {_SHOWN}].",
)
@click.option("--check", is_flag=True, help="Check the chain instead. Exits with 1 if it breaks.")
@click.option(
    "--head",
    type=_head_value,
    metavar="HEX",
    help="Check too that the log still leads through this head, noted earlier.",
)
def activity(
    call: Invocation,
    by: str | None,
    kinds: tuple[DeedKind, ...],
    since: Moment | None,
    until: Moment | None,
    limit: int | None,
    head: str | None,
    *,
    check: bool,
    **names: str | None,
) -> None:
    """List who did what, newest first, or check the log’s chain."""
    if check or head:
        if kinds or any(one is not None for one in (by, since, until, limit, *names.values())):
            raise click.UsageError("The chain is checked whole. Leave out the filters and --limit.")
        _check(call, head)
        return
    limit = _SHOWN if limit is None else limit
    with unlocked(call) as vault, progress_bar() as progress:
        wanted = LogFilter(_actor(vault, by), kinds, since, until, find_entity_ids(vault, names))
        numbers = entry_numbers(vault, wanted, progress, limit=limit + 1 if limit else None)
        entries = read_entries(vault, numbers[: limit or None], progress)
    more = len(numbers) > len(entries)
    rows = ((one.number, _when(one), one.sentence) for one in entries)
    call.answer(
        {"entries": [_entry_json(one) for one in entries] if call.json else [], "more": more},
        [] if call.json else table(("No.", "When", "What"), rows),
    )
    if not entries:
        console.tell("The log is empty." if wanted == LogFilter() else "No entries match.")
    elif more and not call.json:
        console.tell("There are older entries. “--limit 0” lists them all.")


def _check(call: Invocation, head: str | None) -> None:
    with unlocked(call) as vault, progress_bar() as progress:
        found = check_chain(vault, progress, noted_head=head)
    fields = ("ok", "entries", "broken_at", "head", "noted_at", "sentence")
    head_line = [f"Head: {in_groups(found.head)}"] if found.head else []
    call.answer(
        {name: getattr(found, name) for name in fields},
        [found.sentence, *head_line, "", WHAT_IT_SHOWS],
    )
    if not found.ok:
        raise click.exceptions.Exit(1)


def _actor(vault: Vault, who: str | None) -> str | None:
    return None if who is None else _ACTORS.get(who.casefold()) or find_agent(vault, who).id


def _when(entry: EntryView) -> str:
    return local_time(entry.at) if entry.at else "unknown"


def _entry_json(entry: EntryView) -> dict[str, Any]:
    return {
        "number": entry.number,
        "at": entry.at.isoformat() if entry.at else None,
        "actor": entry.actor,
        "who": entry.who,
        "action": entry.action,
        "kind": entry.kind,
        "sentence": entry.sentence,
        "memory_ids": entry.memory_ids,
        "entity_ids": entry.entity_ids,
    }

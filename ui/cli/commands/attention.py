"""What needs a look, and settling it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import click

from app import wording
from app.attention import settling
from app.attention.comparing import compare, compare_few, compare_new
from app.attention.items import OLD, Item, Reason
from app.attention.looking import needs_a_look
from app.attention.reasons import HEADINGS
from app.beliefs.directory import find_entity
from app.beliefs.views import EntityLabel, MemoryView, memory_views
from app.codec import to_plain
from app.errors import CancelledError, NotFoundError, VaultBusyError
from app.progress import Progress
from app.vault import Vault
from app.vocabulary import Action, EntityKind
from ui.cli import console
from ui.cli.documents import memories_json
from ui.cli.invocation import Group, Invocation
from ui.cli.layout import memory_lines
from ui.cli.listing import print_affected, tell_untouched
from ui.cli.parameters import OneOf, kind_option, memory_ids
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_Shown = tuple[Reason, list[MemoryView], list[EntityLabel]]

_ADVICE = {
    Reason.CONFLICT: "“memlens settle ID ID” with --keep ID, --projects A B, --both or --neither",
    Reason.DUPLICATE: "“memlens settle ID ID” with --keep ID or --both",
    Reason.NAMESAKE: "“memlens entity merge NAME INTO” or “memlens tell-apart NAME NAME”",
    **dict.fromkeys(OLD, "“memlens confirm ID”, or edit, pin, done, retire or later"),
}


@commands.command()
@click.option("--reason", type=OneOf(Reason), help="Only those that are listed for this reason.")
@click.option("--compare-all", is_flag=True, help="First compare all that a large import brought.")
def look(call: Invocation, reason: Reason | None, compare_all: bool) -> None:
    """List conflicts, likely duplicates, similar names and memories that have grown old."""
    with unlocked(call) as vault:
        _compare(vault, everything=compare_all)
        with cancellable() as progress:
            found = needs_a_look(vault, progress)
        items = [item for item in found.items if reason in (None, item.reason)]
        shown = _read(vault, items)
        if call.json:
            console.print_json({"items": list(map(_json, shown)), "uncompared": found.uncompared})
        elif items:
            console.print_lines(_lines(shown))
        else:
            console.print_lines([f"Nothing needs a look{' for that reason' if reason else ''}."])
    if found.uncompared:
        console.tell(
            f"Not yet compared: {wording.memories(found.uncompared)}, which may hide conflicts "
            "and duplicates. “memlens look --compare-all” compares them."
        )


@commands.command()
@click.argument("ids", metavar="ID ID", nargs=2)
@click.option("--keep", metavar="ID", help="This one of the two stays, and replaces the other.")
@click.option("--neither", is_flag=True, help="Retire both.")
@click.option("--both", is_flag=True, help="Both stand: they neither disagree nor repeat.")
@click.option(
    "--projects", nargs=2, metavar="A B", help='Each holds in its own project; "" is personal.'
)
def settle(
    call: Invocation,
    ids: tuple[str, str],
    keep: str | None,
    neither: bool,
    both: bool,
    projects: tuple[str, str] | None,
) -> None:
    """Settle a conflict or a duplicate. In a conflict, copies of either side go with it."""
    if [keep is not None, neither, both, projects is not None].count(True) != 1:
        raise click.UsageError("Give one of --keep, --neither, --both and --projects.")
    with unlocked(call) as vault:
        if keep is not None:
            done = settling.prefer(vault, *settling.kept_first(vault, keep, ids))
            others = wording.memories(len(done.memory_ids) - 1)
            joined = done.action is Action.JOIN
            headline = "Joined the two." if joined else f"Kept one, which replaces {others}."
        elif projects:
            first, second = (name.strip() or None for name in projects)
            done = settling.keep_both_in(vault, *ids, (first, second))
            headline = "Kept both, each in its own place."
            # Until they are compared again, they count as disputed.
            with suppress(VaultBusyError):
                compare(vault, done.memory_ids)
        elif neither:
            done = settling.keep_neither(vault, *ids)
            headline = f"Retired {wording.memories(len(done.memory_ids))}."
        else:
            done, headline = settling.keep_both(vault, *ids), "Kept both."
        print_affected(call, vault, headline, done.memory_ids, **tell_untouched(done))


@commands.command("tell-apart")
@click.argument("names", metavar="NAME NAME", nargs=2)
@kind_option
def tell_apart(call: Invocation, names: tuple[str, str], kind: EntityKind | None) -> None:
    """Say that two similar names are not the same, so that it is not asked again."""
    with unlocked(call) as vault:
        one, other = (find_entity(vault, name, kind) for name in names)
        settling.tell_apart(vault, one.id, other.id)
    call.answer({"entities": to_plain((one, other))}, [f"{one.name} is not {other.name}."])


@commands.command()
@memory_ids
@click.option(
    "--days",
    type=int,
    default=settling.PUT_OFF_DAYS,
    show_default=True,
    metavar="N",
    help="For how many days.",
)
def later(call: Invocation, ids: tuple[str, ...], days: int) -> None:
    """Leave old memories out of “memlens look” for some days. They go on fading."""
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = settling.put_off(vault, ids, progress, days=days)
        what, length = wording.memories(len(done.memory_ids)), wording.counted(days, "day")
        print_affected(call, vault, f"Put {what} off for {length}.", done.memory_ids)


def _compare(vault: Vault, *, everything: bool) -> None:
    try:
        with cancellable() as progress:
            if everything:
                compare_new(vault, progress)
            else:
                # What is known already can be listed, and the rest is counted as not compared.
                with suppress(VaultBusyError):
                    compare_few(vault, progress)
    except CancelledError:
        raise CancelledError("Stopped. What was compared so far is kept.") from None


def _read(vault: Vault, items: Sequence[Item]) -> Iterator[_Shown]:
    """What was forgotten meanwhile is left out."""
    for batch in Progress().batches("", items):
        views = {one.id: one for one in memory_views(vault, [i for one in batch for i in one.ids])}
        for item in batch:
            if item.reason is Reason.NAMESAKE:
                with suppress(NotFoundError):
                    yield item.reason, [], [find_entity(vault, id_) for id_ in item.ids]
            elif all(id_ in views for id_ in item.ids):
                yield item.reason, [views[id_] for id_ in item.ids], []


def _json(shown: _Shown) -> dict[str, Any]:
    reason, memories, entities = shown
    if entities:
        return {"reason": reason, "entities": to_plain(tuple(entities))}
    return {"reason": reason, "memories": memories_json(memories)}


def _lines(shown: Iterator[_Shown]) -> Iterator[str]:
    for position, (reason, group) in enumerate(groupby(shown, key=lambda one: one[0])):
        yield from [""] if position else []
        yield HEADINGS[reason]
        yield f"To settle: {_ADVICE[reason]}"
        for number, (_, memories, entities) in enumerate(group):
            yield from [""] if not number or reason not in OLD else []
            yield from (f"  {line}" for line in memory_lines(memories))
            yield from (f"  {one.id}  {one.name}  [{one.kind}]" for one in entities)

"""Erasing memories, people, projects, conversations and imported files."""

from collections.abc import Sequence

import click

from app.beliefs.directory import find_entity
from app.codec import to_plain
from app.conversations.views import find_conversation
from app.errors import NotFoundError
from app.forgetting import erase
from app.forgetting.offers import Offer
from app.forgetting.preview import Preview, preview, preview_with_related
from app.forgetting.sources.removal import Removal, foresee_removal
from app.forgetting.target import Target
from app.meaning.indexing import Shelf
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.confirming import NotConfirmedError as NotConfirmedError
from ui.cli.confirming import confirm, require_terminal
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import at_most, section
from ui.cli.listing import print_memories
from ui.cli.lookup import find_source_id
from ui.cli.parameters import yes_option
from ui.cli.preview_layout import extent, preview_lines
from ui.cli.progress import cancellable, progress_bar
from ui.cli.source_layout import foreseen_json, removal_lines
from ui.cli.source_removal import Outcome, answer_with_receipt, try_removing
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--person", multiple=True, metavar="NAME", help="A person and all about them.")
@click.option("--project", multiple=True, metavar="NAME", help="A project and all in it.")
@click.option("--organisation", multiple=True, metavar="NAME", help="An organisation, likewise.")
@click.option("--thing", multiple=True, metavar="NAME", help="A thing, likewise.")
@click.option("--source", multiple=True, metavar="ID|PATH", help="All from an imported file.")
@click.option("--conversation", multiple=True, metavar="ID", help="It, and the memories from it.")
@click.option("--related", is_flag=True, help="Also mentions, near copies and names left unused.")
@click.option(
    "--remove-from-source",
    "remove",
    is_flag=True,
    help="Also take it out of the Markdown notes or MCP memory file that it came from.",
)
@click.option("--dry-run", is_flag=True, help="Only show what would be erased.")
@yes_option
def forget(
    call: Invocation,
    related: bool,
    remove: bool,
    dry_run: bool,
    yes: bool,
    **chosen: tuple[str, ...],
) -> None:
    """Erase for good, check that no copy is left, and print the receipt.

    This cannot be undone. To keep a memory stored but unused, retire it instead.
    """
    if sum(map(bool, chosen.values())) != 1:
        raise click.UsageError(
            "Give either ids or one of --person, --project, --organisation, --thing, --source "
            "and --conversation."
        )
    if not (yes or dry_run):
        require_terminal(
            "Forgetting cannot be undone, so it needs --yes. --dry-run shows what would go. "
            "Nothing was changed."
        )
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        target, foreseen = _foresee(vault, _target(vault, **chosen), related=related)
        if dry_run:
            _print_preview(
                call, vault, foreseen, _foresee_removal(vault, target) if remove else None
            )
            return
        if not yes:
            _ask(vault, foreseen)
        with cancellable() as progress:
            looked = erase.forget_and_look(vault, target, progress)
        outcome = try_removing(vault, looked, ask=not yes) if remove else Outcome(looked)
    answer_with_receipt(call, outcome)
    receipt = outcome.looked.receipt
    _mention_kept(foreseen.offers)
    if not receipt.verified:
        console.tell(f"Not verified. {receipt.reason}")
        raise click.exceptions.Exit(1)


def _target(
    vault: Vault,
    ids: tuple[str, ...],
    source: tuple[str, ...],
    conversation: tuple[str, ...],
    **names: tuple[str, ...],
) -> Target:
    return Target(
        ids,
        tuple(
            _entity_id(vault, name, EntityKind(kind))
            for kind, of_kind in names.items()
            for name in of_kind
        ),
        tuple(find_source_id(vault, one) for one in source),
        tuple(find_conversation(vault, one) for one in conversation),
    )


def _entity_id(vault: Vault, name: str, kind: EntityKind) -> str:
    try:
        return find_entity(vault, name, kind).id
    except NotFoundError as error:
        raise NotFoundError(
            f"{error} To erase a name that is only mentioned, as in a conversation, first add it "
            "with “memlens entity add”."
        ) from None


def _foresee(vault: Vault, target: Target, *, related: bool) -> tuple[Target, Preview]:
    with progress_bar() as progress:
        if related:
            return preview_with_related(vault, target, progress)
        return target, preview(vault, target, progress)


def _ask(vault: Vault, foreseen: Preview) -> None:
    console.tell(*preview_lines(vault, foreseen), "")
    confirm(f"Forget {extent(foreseen)} for good? This cannot be undone.")


def _foresee_removal(vault: Vault, target: Target) -> Removal:
    with progress_bar() as progress:
        return foresee_removal(vault, target, progress)


def _print_preview(
    call: Invocation, vault: Vault, foreseen: Preview, removal: Removal | None
) -> None:
    if not call.json:
        change = removal_lines(removal) if removal else []
        console.print_lines([*preview_lines(vault, foreseen), *change, "", "Nothing was changed."])
        return
    print_memories(
        call,
        vault,
        foreseen.memory_ids,
        id=None,
        dry_run=True,
        verified=False,
        checks=[],
        beyond_reach=foreseen.beyond_reach,
        names=foreseen.entity_names,
        erased=to_plain(foreseen.erased),
        rewritten=to_plain(foreseen.rewritten),
        offers=to_plain(foreseen.offers),
        offers_note=foreseen.offers_note,
        names_and_paths=foreseen.names_and_paths,
        **(foreseen_json(removal) if removal else {}),
    )


def _mention_kept(offers: Sequence[Offer]) -> None:
    """By id alone: their text may repeat what was just forgotten, and this may go to a log."""
    if offers:
        lines = at_most([f"{offer.id}  {offer.reason}" for offer in offers])
        console.tell(
            *section("Kept, though it may be connected", lines),
            "Look at one with “memlens show ID” or “memlens entity show ID”.",
        )

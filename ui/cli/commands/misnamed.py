"""The `entity` commands that correct what an import took for a name."""

import click

from app import wording
from app.beliefs import misnamed
from app.beliefs.change import Done
from app.beliefs.directory import find_entity
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.commands import refiling
from ui.cli.invocation import Command, Invocation
from ui.cli.listing import print_affected
from ui.cli.parameters import OneOf, kind_option
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

_names_argument = click.argument("names", nargs=-1, required=True, metavar="NAME...")


@click.command("change-kind", cls=Command)
@_names_argument
@click.option("--to", "new_kind", type=OneOf(EntityKind), required=True, help="What they are.")
@kind_option
@refiling.keep_sensitive_option
@refiling.dry_run_option
def change_kind(
    call: Invocation,
    names: tuple[str, ...],
    new_kind: EntityKind,
    kind: EntityKind | None,
    **options: bool,
) -> None:
    """Correct what names are. Memories move into a new project, and out of a former one."""
    with unlocked(call) as vault:
        found = [find_entity(vault, name, kind).id for name in names]
        with cancellable() as progress:
            done = misnamed.change_kind(vault, found, new_kind, progress, **options)
        _print_corrected(call, vault, done, options["dry_run"])


@click.command("not-a-name", cls=Command)
@_names_argument
@kind_option
@refiling.keep_sensitive_option
@refiling.dry_run_option
def not_a_name(
    call: Invocation, names: tuple[str, ...], kind: EntityKind | None, **options: bool
) -> None:
    """Take names off the lists. Their memories stay, unfiled."""
    with unlocked(call) as vault:
        found = [find_entity(vault, name, kind).id for name in names]
        with cancellable() as progress:
            done = misnamed.dismiss_names(vault, found, progress, **options)
        _print_corrected(call, vault, done, options["dry_run"])


def _print_corrected(call: Invocation, vault: Vault, done: Done, dry_run: bool) -> None:
    console.tell(done.notice)
    names = wording.counted(len(done.entity_ids), "name")
    verb = "Would change" if dry_run else "Changed"
    headline = f"{verb} {names} and {wording.memories(len(done.memory_ids))}."
    print_affected(call, vault, headline, done.memory_ids, notice=done.notice, dry_run=dry_run)

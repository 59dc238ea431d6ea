"""Looks for the memory that other programs keep on this computer."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict

import click

from app.exchange.looking import FoundSource, look_on_this_computer, places_looked_in
from app.vault import vault_exists
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import local_time
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.option("--without-vault", is_flag=True, help="Leave the vault locked.")
def discover(call: Invocation, without_vault: bool) -> None:
    """Look on this computer for what other programs remember.

    It lists known places, and reads only the settings that say where things are. Nothing is
    imported. A vault, if there is one, adds its projects’ folders and knows what was imported.
    """
    use_vault = not without_vault and vault_exists(call.folder)
    with unlocked(call) if use_vault else nullcontext() as vault, cancellable() as progress:
        found = look_on_this_computer(vault, progress)
    places = places_looked_in()
    nothing = ["Nothing was found. Memlens looked for:", *(f"  {place}" for place in places)]
    call.answer(
        {"found": [_document(one) for one in found], "looked_in": places},
        [line for one in found for line in _lines(one)] or nothing,
    )
    if found:
        console.tell("Nothing was imported. “memlens import PATH --dry-run” shows what one holds.")


def _document(one: FoundSource) -> dict[str, object]:
    changed_at = one.changed_at and one.changed_at.isoformat(timespec="seconds")
    return {**asdict(one), "path": str(one.path), "changed_at": changed_at}


def _lines(one: FoundSource) -> Iterator[str]:
    remarks = [f"changed {local_time(one.changed_at)}"] if one.changed_at else []
    remarks += ["imported before"] if one.imported else []
    yield f"{one.program}: {one.title}" + (f" ({', '.join(remarks)})" if remarks else "")
    yield f"  {one.path}"

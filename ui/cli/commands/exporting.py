"""Writing memories to a file."""

from collections.abc import Iterator
from pathlib import Path

import click

from app import wording
from app.errors import DamagedVaultError
from app.exchange.export import (
    FORMATS,
    ExportCounts,
    ExportFormat,
    ExportOptions,
    chosen_ids,
    export_memories,
    format_suggested_by,
    sensitive_memories,
)
from app.search.browse import Selection
from app.vault import Vault, unlock_for_rescue
from app.vocabulary import Status
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lookup import find_entity_ids, find_source_id
from ui.cli.parameters import OneOf
from ui.cli.progress import progress_bar
from ui.cli.unlocking import passphrase_for, unlocked

commands = Group()


@commands.command()
@click.argument("path", type=path_value)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option(
    "--format",
    "format_",
    type=click.Choice([one.value for one in ExportFormat], case_sensitive=False),
    help="json, unless you say otherwise, whatever PATH ends in. mcp-memory is the file of the "
    "reference MCP memory server.",
)
@click.option("--person", metavar="NAME", help="Only those about this person.")
@click.option("--project", metavar="NAME", help="Only those in or about this project.")
@click.option("--organisation", metavar="NAME", help="Only those about this organisation.")
@click.option("--thing", metavar="NAME", help="Only those about this thing.")
@click.option("--status", type=OneOf(Status, "all"), help="Only those with this status.")
@click.option("--source", metavar="ID|PATH", help="Only those from this imported file.")
@click.option("--search", metavar="QUERY", help="Only those that this search finds.")
@click.option("--no-sensitive", is_flag=True, help="Leave sensitive memories out.")
def export(
    call: Invocation,
    path: Path,
    ids: tuple[str, ...],
    format_: str | None,
    status: Status | str | None,
    source: str | None,
    search: str | None,
    no_sensitive: bool,
    **names: str | None,
) -> None:
    """Write memories to an unencrypted file.

    Without IDs or a filter it is every memory, of every status. With several, a memory must match
    them all. JSON keeps the history, and imports back without loss.
    """
    if search is not None and not search.strip():
        raise click.UsageError("--search needs something to search for.")
    with _unlocked_even_if_damaged(call) as vault, progress_bar() as progress:
        selection = Selection(
            text=search or "",
            status=status if isinstance(status, Status) else None,
            entity_ids=find_entity_ids(vault, names),
            source_id=None if source is None else find_source_id(vault, source),
        )
        options = ExportOptions(
            format=ExportFormat(format_ or ExportFormat.JSON),
            memory_ids=chosen_ids(vault, ids, selection),
            entity_ids=selection.entity_ids,
            with_sensitive=not no_sensitive,
        )
        counts = export_memories(vault, path, options, progress)
    notes = list(_notes(path, options, counts, format_given=format_ is not None))
    document = {
        "memories": counts.memories,
        "path": str(path),
        "format": options.format,
        "sensitive": counts.sensitive if options.with_sensitive else 0,
        "left_out": _left_out(options, counts),
        "notes": notes,
    }
    call.answer(document, [f"Exported {wording.memories(counts.memories)} to {path}."])
    console.tell(*notes)


def _left_out(options: ExportOptions, counts: ExportCounts) -> dict[str, int]:
    return {
        "sensitive": 0 if options.with_sensitive else counts.sensitive,
        "not_current": counts.not_current if options.leaves_out_past else 0,
    }


def _notes(
    path: Path, options: ExportOptions, counts: ExportCounts, *, format_given: bool
) -> Iterator[str]:
    written, suggested = FORMATS[options.format], format_suggested_by(path)
    # Older releases of the reference server call their file memory.json.
    expected = (options.format, suggested) == (ExportFormat.MCP_MEMORY, ExportFormat.JSON)
    if suggested not in (None, options.format) and not expected:
        hint = "" if format_given else f" --format {suggested} writes what the name suggests."
        yield f"The name ends in {path.suffix}, but the format is {written.name}.{hint}"
    if options.format is not ExportFormat.JSON:
        yield written.lacks
    if past := _left_out(options, counts)["not_current"]:
        what = wording.counted(past, "memory that is", "memories that are")
        yield f"Left out {what} not current."
    if counts.sensitive and options.with_sensitive:
        yield f"It has {sensitive_memories(counts.sensitive)} (see --no-sensitive)."
    elif counts.sensitive:
        yield f"Left out {sensitive_memories(counts.sensitive)}."
    yield "That file is not encrypted, and forgetting will not reach it."


def _unlocked_even_if_damaged(call: Invocation) -> Vault:
    passphrase = passphrase_for(call)
    try:
        return unlocked(call, passphrase)
    except DamagedVaultError:
        vault = unlock_for_rescue(call.folder, passphrase)
        console.tell("The vault is damaged. Trying to export it all the same.")
        return vault

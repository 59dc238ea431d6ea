"""Importing files, and reading them again."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from app import wording
from app.codec import to_plain
from app.errors import InvalidInputError
from app.exchange.importing import (
    ImportOptions,
    LoadedFile,
    import_file,
    load_file,
    load_text,
    preview_import,
)
from app.exchange.linking import link_source, refresh_source, unlink_source
from app.exchange.naming.shapes import NameChoice
from app.exchange.readers.limits import MAX_PASTED_CHARACTERS
from app.exchange.readers.text import decode
from app.exchange.sources import list_sources
from app.progress import Progress
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.commands.exporting import export as export
from ui.cli.import_layout import (
    import_document,
    link_state,
    refresh_lines,
    report_lines,
    untouched_sentences,
)
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import table
from ui.cli.lookup import find_source_id
from ui.cli.meaning import load_ahead, read_what_came_in
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_NO_NAME = "none"
_source_argument = click.argument("which", metavar="ID|PATH")


@commands.command("import")
@click.argument("path", type=path_value)
@click.option("--project", metavar="NAME", help="For what names no project itself.")
@click.option("--review", is_flag=True, help="Put everything in the inbox first.")
@click.option(
    "--keep-sensitive",
    is_flag=True,
    help="Take secrets, health details and the like as they are, marked sensitive, instead of "
    "masking them or holding them in the inbox.",
)
@click.option("--bring-back", is_flag=True, help="Also take what you once had forgotten.")
@click.option(
    "--include-deleted",
    is_flag=True,
    help="Also take what the other program had marked deleted but kept. It comes in retired.",
)
@click.option("--link", is_flag=True, help="Read it again at each unlock, into the inbox.")
@click.option(
    "--name",
    "kinds",
    type=(str, click.Choice([*(kind.value for kind in EntityKind), _NO_NAME])),
    multiple=True,
    metavar="NAME KIND",
    help="Say what a name in free text is: person, project, organisation, thing or none.",
)
@click.option(
    "--rename",
    "renames",
    type=(str, str),
    multiple=True,
    metavar="NAME NEW",
    help="File what was found under NAME under NEW instead.",
)
@click.option("--no-names", is_flag=True, help="Look for no people or projects in free text.")
@click.option(
    "--only",
    type=click.Choice(["memories", "conversations"]),
    help="For a path that holds both.",
)
@click.option(
    "--by-folder/--no-by-folder",
    default=None,
    help="Make a project of each folder that an agent worked in. It is the default when PATH is "
    "a folder.",
)
@click.option("--dry-run", is_flag=True, help="Only say what would come in.")
def import_(call: Invocation, path: Path, dry_run: bool, **given: Any) -> None:
    """Bring in memories or conversations from a file, a folder or a zip.

    Memories: from mem0, OpenMemory, Letta, Claude Code, CLAUDE.md and AGENTS.md, OpenClaw, Basic
    Memory, LangGraph, Graphiti, Zep, Claude.ai, a list copied from ChatGPT, the MCP memory server,
    plain JSON or CSV, or a Memlens export. With - as PATH, text is read from standard input.

    Conversations: from Claude Code, Codex, ChatGPT, Claude.ai or OpenAI-style messages. What is
    useful later in them goes to the inbox.
    """
    kinds, renames = dict(given.pop("kinds")), dict(given.pop("renames"))
    only, no_names = given.pop("only"), given.pop("no_names")
    options = ImportOptions(
        **given,
        find_names=not no_names,
        with_memories=only != "conversations",
        with_conversations=only != "memories",
    )
    with unlocked(call) as vault:
        load_ahead(vault)
        with cancellable() as progress:
            file = _load(path, progress)
            if options.link and not (options.with_memories and file.can_be_linked):
                raise InvalidInputError(
                    "Only another program’s memories, or a plain file of them, can stay linked. "
                    "Nothing was imported."
                )
            if kinds or renames:
                options = _with_names(vault, file, options, kinds, renames, progress)
            report = (preview_import if dry_run else import_file)(vault, file, options, progress)
        if not dry_run:
            read_what_came_in(vault)
    console.tell(*report.notes, *(f"Line {one.line}: {one.message}" for one in report.problems))
    call.answer(import_document(report, dry_run=dry_run), report_lines(report, dry_run=dry_run))
    console.tell(*untouched_sentences(report))


@commands.command()
def sources(call: Invocation) -> None:
    """List the files that were imported, newest first."""
    with unlocked(call) as vault:
        found = list_sources(vault)
    if not found:
        console.tell("No file has been imported.")
    rows = (
        (one.id, wording.local_day(one.imported_at), one.format, one.memories, one.path)
        for one in found
    )
    lines = table(("Id", "Imported", "Format", "Memories", "File"), rows)
    links = [f"{one.path}: {link_state(one.link)}" for one in found if one.link]
    call.answer({"sources": to_plain(found)}, [*lines, *([""] if links else []), *links])


@commands.group(cls=Group)
def source() -> None:
    """Keep up with a file or folder of memories that was imported.

    What is new or changed in it waits in the inbox. The source itself is only read.
    """


@source.command()
@_source_argument
def link(call: Invocation, which: str) -> None:
    """Read it again at each unlock."""
    with unlocked(call) as vault:
        link_source(vault, source_id := find_source_id(vault, which))
    call.answer({"id": source_id, "linked": True}, ["It will be read again at each unlock."])


@source.command()
@_source_argument
def unlink(call: Invocation, which: str) -> None:
    """Stop reading it. Its memories stay."""
    with unlocked(call, read_links=False) as vault:
        unlink_source(vault, source_id := find_source_id(vault, which))
    call.answer({"id": source_id, "linked": False}, ["It is no longer read. Its memories stay."])


@source.command()
@_source_argument
def refresh(call: Invocation, which: str) -> None:
    """Read it again now, linked or not."""
    with unlocked(call, read_links=False) as vault, cancellable() as progress:
        source_id = find_source_id(vault, which)
        refreshed = refresh_source(vault, source_id, progress)
    console.tell(*(f"Line {one.line}: {one.message}" for one in refreshed.problems))
    call.answer({"id": source_id, **to_plain(refreshed)}, refresh_lines(refreshed))


def _load(path: Path, progress: Progress) -> LoadedFile:
    if path != path_value("-") or path.exists():
        return load_file(path, progress)
    # A character takes at most four bytes.
    text, _ = decode(sys.stdin.buffer.read(4 * MAX_PASTED_CHARACTERS + 4))
    return load_text(text, progress)


def _with_names(
    vault: Vault,
    file: LoadedFile,
    options: ImportOptions,
    kinds: dict[str, str],
    renames: dict[str, str],
    progress: Progress,
) -> ImportOptions:
    if unsaid := renames.keys() - kinds.keys():
        report = preview_import(vault, file, replace(options, with_conversations=False), progress)
        found = {one.name.casefold(): one.kind for one in report.names}
        for name in sorted(unsaid):
            if name.casefold() not in found:
                raise InvalidInputError(
                    f"“{name}” is not among the names that were found. --dry-run lists them, "
                    "and --name adds one. Nothing was imported."
                )
            kinds[name] = found[name.casefold()]
    choices = (
        NameChoice(name, None if kind == _NO_NAME else EntityKind(kind), renames.get(name))
        for name, kind in kinds.items()
    )
    return replace(options, names=tuple(choices))

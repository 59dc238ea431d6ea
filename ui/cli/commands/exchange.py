"""Importing files."""

from pathlib import Path
from typing import Any

import click

from app import wording
from app.codec import to_plain
from app.exchange.importing import (
    ImportOptions,
    ImportReport,
    import_file,
    load_file,
    preview_import,
)
from app.exchange.sources import CONVERSATION_FORMATS, FORMAT_NAMES, list_sources
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.commands.exporting import export as export
from ui.cli.conversation_layout import import_lines
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.layout import section, table
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()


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
    "--by-folder/--no-by-folder",
    default=None,
    help="Make a project of each folder that an agent worked in. It is the default when PATH is "
    "a folder.",
)
@click.option("--dry-run", is_flag=True, help="Only say what would come in.")
def import_(call: Invocation, path: Path, dry_run: bool, **options: Any) -> None:
    """Bring in memories or conversations.

    Memories: JSON Lines, JSON, CSV, an MCP memory file or a Memlens export. Conversations: from
    Claude Code, Codex, ChatGPT, Claude.ai or OpenAI-style messages, as a file, a zip or a folder.
    What is useful later in them goes to the inbox.
    """
    with unlocked(call) as vault, cancellable() as progress:
        take = preview_import if dry_run else import_file
        report = take(vault, load_file(path, progress), ImportOptions(**options), progress)
    console.tell(*report.notes, *(f"Line {one.line}: {one.message}" for one in report.problems))
    document = {
        "format": report.format,
        "memories": report.memories,
        "conversations": report.conversations,
        "messages": report.messages,
        "skipped": report.skipped,
        "pending": report.pending,
        "masked": report.masked,
        "sensitive": report.sensitive,
        "duplicates": report.duplicates,
        "forgotten": report.forgotten,
        "problems": to_plain(report.problems),
        "notes": report.notes,
        "source_id": report.source_id,
        "dry_run": dry_run,
    }
    if report.format in CONVERSATION_FORMATS:
        document |= {"blanked": sum(report.blanked.values()), "held_back": report.held_back}
    call.answer(document, _report_lines(report, dry_run=dry_run))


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
    call.answer(
        {"sources": to_plain(found)}, table(("Id", "Imported", "Format", "Memories", "File"), rows)
    )


def _report_lines(report: ImportReport, *, dry_run: bool) -> list[str]:
    if report.format in CONVERSATION_FORMATS:
        return import_lines(report, dry_run=dry_run)
    counts = {
        "Waiting in the inbox": report.pending,
        "Of those, held as sensitive": report.sensitive,
        "With a secret masked": report.masked,
        **{f"New {_plural(kind)}": count for kind, count in report.new_entities.items()},
        "Skipped, already in the vault": report.duplicates,
        "Skipped, once forgotten (see --bring-back)": report.forgotten,
        "Skipped, with a problem": len(report.problems),
    }
    verb = "Would import" if dry_run else "Imported"
    return [
        f"{verb} {wording.memories(report.memories)} ({FORMAT_NAMES[report.format]}).",
        *(f"  {what}: {count:,}" for what, count in counts.items() if count),
        *section("For example", report.examples if dry_run else ()),
    ]


def _plural(kind: EntityKind) -> str:
    return "people" if kind is EntityKind.PERSON else f"{kind}s"

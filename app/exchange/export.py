"""Writes all memories, or a selection, to a plain-text file."""

from collections.abc import Sequence
from pathlib import Path

from app import wording
from app.beliefs.lookup import load_memories
from app.exchange.destination import check_destination
from app.exchange.writers import complete, graph, notes, table
from app.exchange.writers.complete import EXPORT_FORMAT, EXPORT_VERSION
from app.exchange.writers.extract import ExportCounts, ExportOptions, Extract
from app.exchange.writers.formats import FORMATS, ExportFormat, format_suggested_by
from app.progress import Progress
from app.search.browse import Selection, browse
from app.translation import in_english, tr
from store.errors import InvalidInputError
from store.files import atomic_writer
from store.vault import Vault
from store.vocabulary import Action, Actor
from store.words import storable

__all__ = [
    "EXPORT_FORMAT",
    "EXPORT_VERSION",
    "FORMATS",
    "ExportCounts",
    "ExportFormat",
    "ExportOptions",
    "chosen_ids",
    "count_export",
    "export_memories",
    "export_vault",
    "format_suggested_by",
    "sensitive_memories",
    "why_nothing",
]

_WRITERS = {
    ExportFormat.JSON: complete.write,
    ExportFormat.CSV: table.write,
    ExportFormat.MARKDOWN: notes.write,
    ExportFormat.MCP_MEMORY: graph.write,
}


def export_vault(vault: Vault, path: Path, progress: Progress | None = None) -> int:
    """Writes every memory, of every status, as JSON. Returns how many there are."""
    return export_memories(vault, path, ExportOptions(), progress).memories


def chosen_ids(vault: Vault, ids: Sequence[str], selection: Selection) -> tuple[str, ...] | None:
    """Those of `ids`, if any are given, that match. None when nothing narrows the export."""
    with vault.read() as tx:
        named = tuple(memory.id for memory in load_memories(tx, ids))
    if selection == Selection(status=None):
        return named or None
    found = browse(vault, selection).ids
    return tuple(set(found).intersection(named) if named else found)


def count_export(vault: Vault, options: ExportOptions) -> ExportCounts:
    with vault.read() as tx:
        return Extract(tx, options, vault.clock(), Progress()).counts


def export_memories(
    vault: Vault, path: Path, options: ExportOptions, progress: Progress | None = None
) -> ExportCounts:
    path = check_destination(vault, path)
    now = vault.clock()
    with atomic_writer(path) as stream, vault.read() as tx:
        extract = Extract(tx, options, now, progress or Progress())
        if reason := why_nothing(options, extract.counts):
            raise InvalidInputError(tr("{reason} No file was written.", reason=reason))
        with in_english():
            _WRITERS[options.format](stream, extract)
    place = storable(path)
    # So that a later receipt can say that this copy is beyond its reach.
    with vault.write() as tx:
        tx.provenance.record_export(
            place if extract.is_everything else f"{place} (of some memories only)",
            now,
        )
        tx.activity.log(now, Actor.OWNER, Action.EXPORT, count=extract.counts.memories)
    return extract.counts


def why_nothing(options: ExportOptions, counts: ExportCounts) -> str | None:
    """None when there is something to write. JSON also holds people who have no memories."""
    if counts.memories:
        return None
    if counts.sensitive:
        return tr("All that there is to export is sensitive, and is left out.")
    if counts.not_current:
        only = (
            tr("this format holds")
            if options.format is ExportFormat.MCP_MEMORY
            else tr("you chose")
        )
        return tr("None of these memories is current, and {only} only current ones.", only=only)
    if options.memory_ids is not None:
        return tr("No memory matches.")
    return None if options.format is ExportFormat.JSON else tr("The vault has no memories.")


def sensitive_memories(count: int) -> str:
    return wording.counted(count, "sensitive memory", "sensitive memories")

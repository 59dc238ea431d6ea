"""Importing what was read: show what it would bring, then bring it in."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from app.beliefs.change import Change, changing
from app.bulk import full_collections_postponed
from app.conversations.importing import gather_conversations, import_conversations
from app.exchange.exported import ExportFile
from app.exchange.fitting import ExportFitter
from app.exchange.gathering import Haul, gather_items
from app.exchange.loading import LoadedFile as LoadedFile
from app.exchange.loading import load_file as load_file
from app.exchange.loading import load_files as load_files
from app.exchange.loading import load_text as load_text
from app.exchange.report import ImportOptions as ImportOptions
from app.exchange.report import ImportReport as ImportReport
from app.exchange.reporting import joined, report_of
from app.exchange.sources import is_pasted
from app.progress import Progress
from app.review.intake import Route, take_in
from app.translation import tr
from store.compaction import empty_log
from store.errors import InvalidInputError
from store.ids import new_id
from store.tables.source_links import SourceLink
from store.vault import Vault
from store.vocabulary import Action


class _RehearsalOverError(Exception):
    pass


@full_collections_postponed()
def preview_import(
    vault: Vault, file: LoadedFile, options: ImportOptions, progress: Progress | None = None
) -> ImportReport:
    """Exactly what `import_file` would do. Nothing is written."""
    progress, file = progress or Progress(), _as_chosen(file, options)
    if file.conversations and not file.readings:
        return import_conversations(vault, file.conversations, options, progress, dry_run=True)
    if file.conversations:
        # Cards from conversations must see the memories, so this is stored and rolled back.
        with suppress(_RehearsalOverError), changing(vault, Action.IMPORT, progress) as change:
            report = _store(change, file, options, progress)
            raise _RehearsalOverError
        empty_log(vault)
    else:
        with vault.read() as tx:
            change = Change(vault, tx, Action.IMPORT)
            report = report_of(change, file, options, _gather(change, file, options, progress))
    return replace(report, source_id=None, source_ids=(), conversation_ids=())


@full_collections_postponed()
def import_file(
    vault: Vault, file: LoadedFile, options: ImportOptions, progress: Progress | None = None
) -> ImportReport:
    """One transaction and one undo step."""
    progress, file = progress or Progress(), _as_chosen(file, options)
    if file.conversations and not file.readings:
        return import_conversations(vault, file.conversations, options, progress)
    with vault.write() as tx, tx.upkeep.room_for(_size_of(file)):
        change = Change(vault, tx, Action.IMPORT)
        report = _store(change, file, options, progress)
        change.apply(progress)
    return replace(report, undo_step=change.undo_step)


def _size_of(file: LoadedFile) -> int:
    if file.export:
        return len(file.export.memories)
    return sum(len(reading.items) for reading in file.readings)


def _as_chosen(file: LoadedFile, options: ImportOptions) -> LoadedFile:
    conversations = file.conversations if options.with_conversations else None
    readings = file.readings if options.with_memories else ()
    if not (conversations or readings):
        raise InvalidInputError(
            tr("It holds only memories.") if file.readings else tr("It holds only conversations.")
        )
    return replace(file, conversations=conversations, readings=readings)


def _store(
    change: Change, file: LoadedFile, options: ImportOptions, progress: Progress
) -> ImportReport:
    with change.part(progress) as part:
        haul = _gather(part, file, options, progress)
        report = report_of(part, file, options, haul)
    haul.save_seen(change)
    for source in haul.sources if options.link else ():
        if not is_pasted(source.path):
            change.tx.source_links.save(SourceLink(source_id=source.id, read_at=change.now))
    if file.conversations:
        return joined(report, gather_conversations(change, file.conversations, options, progress))
    return report


def _gather(change: Change, file: LoadedFile, options: ImportOptions, progress: Progress) -> Haul:
    if file.export:
        return _take_export(change, file.export, options, progress)
    return gather_items(change, file.readings, options, progress)


def _take_export(
    change: Change, export: ExportFile, options: ImportOptions, progress: Progress
) -> Haul:
    if options.project:
        raise InvalidInputError(
            tr("A Memlens export keeps its own projects; leave the project out.")
        )
    # It keeps its own sources too. The id only tells intake that this is an import.
    route = Route(
        source_id=new_id(),
        review=options.review,
        keep_sensitive=options.keep_sensitive,
        bring_back=options.bring_back,
    )
    fitter = ExportFitter(change, export, bring_back=options.bring_back)
    outcomes = take_in(change, fitter.arrivals(), route, progress)
    fitter.complete()
    problems = sorted(export.problems, key=lambda problem: problem.line)
    return Haul(Counter(outcome.verdict for outcome in outcomes), problems)

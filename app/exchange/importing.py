"""Importing a file: read it once, show what it would bring, then bring it in."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from app.beliefs.change import Change, changing
from app.beliefs.names import NameBook, references
from app.conversations.importing import import_conversations
from app.exchange.exported import ExportFile, parse_export
from app.exchange.fitting import ExportFitter
from app.exchange.readers import read_file
from app.exchange.readers.conversations import ConversationFile, open_conversations
from app.exchange.reading import Problem, Reading
from app.exchange.report import EXAMPLES, HELD_FLAGS
from app.exchange.report import ImportOptions as ImportOptions
from app.exchange.report import ImportReport as ImportReport
from app.progress import Progress
from app.review.gate import has_secret
from app.review.intake import Outcome, Route, Verdict, take_in
from app.review.limits import tidy_name, tidy_ref
from app.review.succession import filed_as_replaced
from store.errors import InvalidInputError
from store.ids import new_id
from store.records import Source
from store.vault import Vault
from store.vocabulary import Action, Flag


@dataclass(frozen=True, slots=True)
class LoadedFile:
    path: Path
    reading: Reading
    export: ExportFile | None
    # These are read only as they are stored, so `reading` is empty.
    conversations: ConversationFile | None = None


def load_file(path: Path, progress: Progress | None = None) -> LoadedFile:
    """Needs no vault."""
    progress = progress or Progress()
    if found := open_conversations(path.expanduser().absolute()):
        return LoadedFile(found.path, Reading(found.format), None, found)
    reading = read_file(path.expanduser(), progress)
    export = parse_export(reading.export, progress) if reading.export else None
    return LoadedFile(path.expanduser().absolute(), replace(reading, export=None), export)


def preview_import(
    vault: Vault, file: LoadedFile, options: ImportOptions, progress: Progress | None = None
) -> ImportReport:
    """Exactly what `import_file` would do. Nothing is written."""
    if file.conversations:
        return import_conversations(vault, file.conversations, options, progress, dry_run=True)
    with vault.read() as tx:
        report = _gather(Change(vault, tx, Action.IMPORT), file, options, progress or Progress())
    return replace(report, source_id=None)


def import_file(
    vault: Vault, file: LoadedFile, options: ImportOptions, progress: Progress | None = None
) -> ImportReport:
    """One transaction and one undo step."""
    if file.conversations:
        return import_conversations(vault, file.conversations, options, progress)
    with changing(vault, Action.IMPORT, progress) as change:
        report = _gather(change, file, options, progress or Progress())
    return replace(report, undo_step=change.undo_step)


def _gather(
    change: Change, file: LoadedFile, options: ImportOptions, progress: Progress
) -> ImportReport:
    path = str(file.path).encode(errors="replace").decode()
    known = (one for one in change.tx.provenance.sources().values() if one.path == path)
    stored = next(known, None)
    source = stored or Source(
        id=new_id(), path=path, format=file.reading.format, imported_at=change.now
    )
    route = Route(
        source_id=source.id,
        review=options.review,
        keep_sensitive=options.keep_sensitive,
        bring_back=options.bring_back,
    )
    if file.export:
        if options.project:
            raise InvalidInputError(
                "A Memlens export keeps its own projects; leave the project out."
            )
        outcomes, problems = _take_export(change, file.export, route, progress)
    else:
        outcomes, problems = _take_items(change, file.reading, options.project, route, progress)
    used = not file.export and bool(change.evidence or change.entities.added)
    if used and not stored:
        change.sources.append(source)
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    added = list(change.memories.added.values())
    return ImportReport(
        format=file.reading.format,
        memories=len(added),
        pending=verdicts[Verdict.PENDING],
        masked=sum(Flag.SECRET in memory.flags for memory in added),
        duplicates=verdicts[Verdict.DUPLICATE],
        forgotten=verdicts[Verdict.FORGOTTEN],
        problems=tuple(sorted(problems, key=lambda problem: problem.line)),
        notes=tuple(file.reading.notes),
        new_entities=dict(Counter(entity.kind for entity in change.entities.added.values())),
        examples=tuple(memory.statement for memory in added[:EXAMPLES]),
        source_id=source.id if used or stored else None,
        undo_step=None,
        sensitive=sum(not HELD_FLAGS.isdisjoint(memory.flags) for memory in added),
    )


def _take_export(
    change: Change, export: ExportFile, route: Route, progress: Progress
) -> tuple[Sequence[Outcome], list[Problem]]:
    fitter = ExportFitter(change, export, bring_back=route.bring_back)
    outcomes = take_in(change, fitter.arrivals(), route, progress)
    fitter.complete()
    return outcomes, export.problems


def _take_items(
    change: Change, reading: Reading, project: str | None, route: Route, progress: Progress
) -> tuple[Sequence[Outcome], list[Problem]]:
    proposals = [item.proposal for item in reading.items]
    if project:
        project = tidy_name(project)
        proposals = [one if one.project else replace(one, project=project) for one in proposals]
    proposals = [filed_as_replaced(change.tx, one, change.now) for one in proposals]
    names = NameBook(change, route.source_id)
    outcomes = take_in(change, proposals, route, progress, names)
    refused = [
        Problem(item.line, outcome.reason)
        for item, outcome in zip(reading.items, outcomes, strict=True)
        if outcome.reason
    ]
    _add_bare_entities(reading, names)
    return outcomes, reading.problems + refused


def _add_bare_entities(reading: Reading, names: NameBook) -> None:
    """Only those with no memory in the file: the others may have been forgotten."""
    if not reading.entities:
        return
    described = {
        ref.name for item in reading.items for ref in references(item.proposal).values() if ref
    }
    for declared in reading.entities:
        if declared.name not in described and not has_secret(declared):
            with suppress(InvalidInputError):
                if ref := tidy_ref(declared):
                    names.ensure(ref)

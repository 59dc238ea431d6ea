"""Removes what was forgotten from the files that it came from, when the owner asks for that."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from app import wording
from app.beliefs.names import references
from app.forgetting.plan import make_plan
from app.forgetting.receipts import Receipt
from app.forgetting.sources.changes import (
    FileChange,
    SourceChangedError,
    require_as_shown,
    require_writable,
    write,
)
from app.forgetting.sources.checks import REMOVABLE_FORMATS, Obstacle, SourceCheck, SourceState
from app.forgetting.sources.edits import changes_of, staying
from app.forgetting.sources.graph_edits import forgotten_names
from app.forgetting.sources.looking import (
    Looked,
    recogniser_of,
    renew,
    survey_all,
    with_stored_paths,
)
from app.forgetting.sources.marks import file_mark, keep_marks
from app.forgetting.sources.recognising import Recogniser
from app.forgetting.sources.report import SourceReport, places_in_words
from app.forgetting.sources.survey import INDEX_NAME
from app.forgetting.sources.surveyed import Survey
from app.forgetting.sources.trail import Trail, first_checks, imported_texts, trail_of
from app.forgetting.target import Target, all_names, doomed_by
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.translation import tr, trn
from store.errors import InvalidInputError, MemlensError, StorageError
from store.vault import Vault
from store.vocabulary import SourceFormat
from store.words import normal_form

_RUNNING_SERVER = tr(
    "A memory server that is running may write it back. Close the programs that use it first."
)


@dataclass(frozen=True, slots=True)
class Removal:
    """Exactly what would be written. Nothing else is."""

    changes: tuple[FileChange, ...]
    # Of every source, as it is now.
    reports: tuple[SourceReport, ...]
    # The ids of those that it changes.
    source_ids: frozenset[str]
    # The places that will go on holding it.
    stays: tuple[str, ...]
    cautions: tuple[str, ...]
    trail: Trail

    @property
    def why_nothing(self) -> list[str]:
        """For each source, when there are no changes."""
        return list(dict.fromkeys(map(_why_nothing, self.reports)))

    @property
    def extent(self) -> str:
        """Such as "change 2 files and delete 1 file"."""
        deleted = sum(change.deletes_file for change in self.changes)
        counts = {"change": len(self.changes) - deleted, "delete": deleted}
        return wording.listed(
            [f"{verb} {wording.counted(n, 'file')}" for verb, n in counts.items() if n]
        )


def plan_removal(
    vault: Vault, receipt: Receipt, trail: Trail | None = None, progress: Progress | None = None
) -> Removal:
    trail = with_stored_paths(vault, receipt, trail or Trail())
    return _plan(
        receipt.source_checks, recogniser_of(vault, receipt), trail, progress or Progress()
    )


def foresee_removal(vault: Vault, target: Target, progress: Progress | None = None) -> Removal:
    """What `plan_removal` would give after forgetting this."""
    progress = progress or Progress()
    with vault.read() as tx:
        plan = make_plan(tx, doomed_by(tx, target), progress)
        doomed, checks, trail = plan.doomed, first_checks(tx, plan), trail_of(tx, plan)
        names = all_names(tx, {id_ for memory in plan.wordings for id_ in memory.entity_ids})
        ids = doomed.memories | doomed.entities
        imported, keys = imported_texts(tx, plan), tx.source_links.digests_of(doomed.memories)
        tombstones = Tombstones.unlaid(vault, ids, plan.wordings, names, imported, keys)
    recogniser = Recogniser(vault, tombstones, vault.clock(), bool(doomed.entities))
    return _plan(checks, recogniser, trail, progress)


def remove(
    vault: Vault, receipt: Receipt, removal: Removal, progress: Progress | None = None
) -> Looked:
    """Raises SourceChangedError, with no file touched, if one is no longer as it was shown."""
    if not removal.changes:
        raise InvalidInputError(tr("There is nothing that Memlens can remove in the source."))
    progress = progress or Progress()
    progress.report(tr("Removing it"))
    named = (file for report in removal.reports for file in report.named_files)
    keep_marks(vault, receipt.id, {file_mark(vault, file) for file in named})
    _write_all(removal.changes)
    # The files have changed, so from here on there is no cancelling.
    before = {report.check.source_id: report for report in removal.reports}
    recogniser = recogniser_of(vault, receipt)
    after = {id_: _checked(before[id_], removal, recogniser) for id_ in removal.source_ids}
    renewed = renew(vault, receipt, (report.check for report in after.values()))
    return Looked(renewed, tuple((before | after).values()), removal.trail)


def _why_nothing(report: SourceReport) -> str:
    if report.check.state is not SourceState.HOLDS:
        return report.check.sentence
    return report.why_not_removable or (
        tr(
            "Memlens changes only Markdown notes and the MCP memory server’s file, not: {kind}.",
            kind=report.kind,
        )
    )


def _checked(first: SourceReport, removal: Removal, recogniser: Recogniser) -> SourceReport:
    trail, path = removal.trail, removal.trail.paths[first.check.source_id]
    deleted = any(one.deletes_file and one.file.path == path for one in removal.changes)
    deleted = deleted and not os.path.lexists(path)
    if deleted:
        # Its index is all that is left to read.
        trail = replace(trail, paths={first.check.source_id: path.with_name(INDEX_NAME)})
    [(report, _)] = survey_all([first.check], recogniser, trail, Progress())
    check = replace(report.check, before=first.check.found)
    if check.state is SourceState.CLEAR or (deleted and check.obstacle is Obstacle.MISSING):
        check = replace(check, state=SourceState.REMOVED, obstacle=None, deleted=deleted)
    if deleted and not report.check.was_read:
        check = replace(check, shared=0, file_names=0)
    return replace(report, check=check, path=path, cautions=first.cautions)


def _write_all(changes: tuple[FileChange, ...]) -> None:
    done: list[str] = []
    try:
        for change in changes:
            require_as_shown(change)
            require_writable(change)
        for change in changes:
            write(change)
            done.append(f"“{change.name}”")
    except MemlensError as error:
        kind = SourceChangedError if isinstance(error, SourceChangedError) else StorageError
        so_far = tr("Nothing was changed.")
        if done:
            so_far = trn(
                "Only {files} was changed.",
                "Only {files} were changed.",
                len(done),
                files=wording.listed_in_part(done, 5),
            )
        raise kind(f"{error} {so_far}") from None


def _plan(
    checks: Iterable[SourceCheck], recogniser: Recogniser, trail: Trail, progress: Progress
) -> Removal:
    reports, ids, stays, cautions = [], set(), [], []
    changes: dict[Path, FileChange] = {}
    phrases, statements = trail.phrases, trail.statements
    for report, survey in survey_all(checks, recogniser, trail, progress):
        progress.stop_if_cancelled()
        reports.append(report)
        if not (survey and survey.spots and report.check.format in REMOVABLE_FORMATS):
            continue
        own = list(changes_of(survey))
        stays += places_in_words(staying(survey, own), survey.path)
        stays += report.remains({change.file.real for change in own if change.deletes_file})
        if own:
            ids.add(report.check.source_id)
            phrases |= survey.phrases
            statements |= survey.statements
            cautions += [*_cautions(survey, own), *report.cautions]
        # A note may have been imported both alone and with its folder.
        for change in own:
            changes.setdefault(change.file.real, change)
    return Removal(
        tuple(changes.values()),
        tuple(reports),
        frozenset(ids),
        tuple(stays),
        tuple(dict.fromkeys(cautions)),
        replace(trail, phrases=phrases, statements=statements),
    )


def _cautions(survey: Survey, changes: list[FileChange]) -> Iterator[str]:
    others = 0
    gone = forgotten_names(survey) if survey.format is SourceFormat.MCP_MEMORY else set()
    for change in changes:
        items = survey.items.get(change.file.real, ())
        others += sum(
            any(ref and normal_form(ref.name) in gone for ref in references(item.proposal).values())
            for item in (one.item for one in items if not one.forgotten)
            if item.line in change.edits
        )
        if change.file.path.is_symlink():
            yield tr(
                "“{name}” is a link. What is changed is {real}.",
                name=change.file.path.name,
                real=change.file.real,
            )
        if change.file.names_on_disk > 1:
            yield tr(
                "“{name}” has a hard link elsewhere, which will keep the old text.",
                name=change.name,
            )
    if others:
        yield tr(
            "The forgotten name takes along {memories} that you did not forget.",
            memories=wording.memories(others),
        )
    if survey.format is SourceFormat.MCP_MEMORY:
        yield _RUNNING_SERVER

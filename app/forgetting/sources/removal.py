"""Removes what was forgotten from the files that it came from, when the owner asks for that."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from app import wording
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
from app.forgetting.sources.graph_edits import graph_edits
from app.forgetting.sources.looking import (
    Looked,
    recogniser_of,
    renew,
    survey_all,
    with_stored_paths,
)
from app.forgetting.sources.note_edits import NoteEditor
from app.forgetting.sources.recognising import Recogniser
from app.forgetting.sources.report import SourceReport, name_within, places_in_words
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.survey import INDEX_NAME, Survey
from app.forgetting.sources.text_file import lines_holding
from app.forgetting.sources.trail import Trail, first_checks, imported_texts, trail_of
from app.forgetting.target import Target, all_names, doomed_by
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from store.errors import InvalidInputError, MemlensError, StorageError
from store.vault import Vault
from store.vocabulary import SourceFormat

_RUNNING_SERVER = (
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
        tombstones = Tombstones.unlaid(vault, ids, plan.wordings, names, imported_texts(tx, plan))
    recogniser = Recogniser(vault, tombstones, vault.clock(), bool(doomed.entities))
    return _plan(checks, recogniser, trail, progress)


def remove(
    vault: Vault, receipt: Receipt, removal: Removal, progress: Progress | None = None
) -> Looked:
    """Raises SourceChangedError, with no file touched, if one is no longer as it was shown."""
    if not removal.changes:
        raise InvalidInputError("There is nothing that Memlens can remove in the source.")
    progress = progress or Progress()
    progress.report("Removing it")
    _write_all(removal.changes)
    # The files have changed, so from here on there is no cancelling.
    before = {report.check.source_id: report for report in removal.reports}
    recogniser = recogniser_of(vault, receipt)
    after = {id_: _checked(before[id_], removal, recogniser) for id_ in removal.source_ids}
    renewed = renew(vault, receipt, (report.check for report in after.values()))
    return Looked(renewed, tuple((before | after).values()), removal.trail)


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
    return SourceReport(check, path, report.spots, first.cautions)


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
        so_far = f"Only {wording.listed_in_part(done, 5)}" if done else "Nothing"
        raise kind(f"{error} {so_far} {'were' if done[1:] else 'was'} changed.") from None


def _plan(
    checks: Iterable[SourceCheck], recogniser: Recogniser, trail: Trail, progress: Progress
) -> Removal:
    reports, ids, stays, cautions = [], set(), [], []
    changes: dict[Path, FileChange] = {}
    phrases = trail.phrases
    for report, survey in survey_all(checks, recogniser, trail, progress):
        progress.stop_if_cancelled()
        reports.append(report)
        if not (survey and survey.spots and report.check.format in REMOVABLE_FORMATS):
            continue
        own = list(_changes(survey))
        stays += places_in_words(_staying(survey, own), survey.path)
        if own:
            ids.add(report.check.source_id)
            phrases |= survey.phrases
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
        replace(trail, phrases=phrases),
    )


def _changes(survey: Survey) -> Iterator[FileChange]:
    """A zip has no `texts`, so nothing in one is ever changed."""
    deleted = set()
    if survey.format is SourceFormat.MCP_MEMORY:
        edits = {real: graph_edits(survey, file) for real, file in survey.texts.items()}
    else:
        editor = NoteEditor(survey)
        edits, deleted = editor.edits, editor.deleted
    for real, file in survey.texts.items():
        # A few code pages spell one letter in two ways, and would change lines that stay.
        if edits[real] and file.encoded(file.lines) == file.raw:
            yield FileChange(file, name_within(real, survey.path), edits[real], real in deleted)


def _staying(survey: Survey, changes: list[FileChange]) -> list[Spot]:
    changed = {change.file.real: change for change in changes}
    spots = [
        spot
        for spot in survey.spots
        if spot.file not in changed or spot.line not in changed[spot.file].edits
    ]
    for real, change in changed.items():
        rewritten = [change.edits.get(n, "") for n in range(1, len(change.file.lines) + 1)]
        kind = SpotKind.INSIDE if survey.format is SourceFormat.MCP_MEMORY else SpotKind.TEXT
        spots += [Spot(real, kind, number) for number in lines_holding(rewritten, survey.matcher)]
    return spots


def _cautions(survey: Survey, changes: list[FileChange]) -> Iterator[str]:
    others = 0
    for change in changes:
        items = survey.items.get(change.file.real, ())
        others += sum(not one.forgotten and change.edits.get(one.item.line) == "" for one in items)
        if change.file.path.is_symlink():
            yield f"“{change.file.path.name}” is a link. What is changed is {change.file.real}."
        if change.file.names_on_disk > 1:
            yield f"“{change.name}” has a hard link elsewhere, which will keep the old text."
    if others:
        yield f"The forgotten name takes along {wording.memories(others)} that you did not forget."
    if survey.format is SourceFormat.MCP_MEMORY:
        yield _RUNNING_SERVER

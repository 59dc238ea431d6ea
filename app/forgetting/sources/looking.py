"""Looks in each of a receipt's sources, and renews the receipt with what was seen."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from app.exchange.sources import CONVERSATION_FORMATS
from app.forgetting.receipts import Receipt, find_receipt, issue, with_source_checks
from app.forgetting.sources.checks import (
    MARKDOWN_FORMATS,
    REMOVABLE_FORMATS,
    Hindrance,
    Obstacle,
    ObstacleError,
    SourceCheck,
    SourceState,
)
from app.forgetting.sources.conversations import survey_conversations
from app.forgetting.sources.edits import changes_of, hindrance_of
from app.forgetting.sources.labels import telling_files
from app.forgetting.sources.marks import file_mark, keep_marks, rewording_mark
from app.forgetting.sources.raw import Budget
from app.forgetting.sources.recognising import Match, Recogniser
from app.forgetting.sources.report import SourceReport, cautions_about
from app.forgetting.sources.spots import SpotKind
from app.forgetting.sources.survey import take_survey
from app.forgetting.sources.surveyed import Survey
from app.forgetting.sources.text_file import as_obstacle, real_path, size_of
from app.forgetting.sources.trail import Trail, path_of
from app.forgetting.tombstones import Tombstones
from app.forgetting.turns import one_erasure_at_a_time
from app.progress import Progress
from app.translation import tr
from store.errors import CancelledError, InvalidInputError, MemlensError
from store.vault import Vault
from store.words import clear_word_cache

_LINES_KEPT = 20
_GONE = (SourceState.CLEAR, SourceState.REMOVED)


@dataclass(frozen=True, slots=True)
class Looked:
    receipt: Receipt
    reports: tuple[SourceReport, ...]
    # For looking again, or removing, in the same sitting.
    trail: Trail


def as_on_receipt(vault: Vault, receipt: Receipt, trail: Trail | None = None) -> Looked:
    """Adds the paths that the vault still has. No source is opened."""
    trail = with_stored_paths(vault, receipt, trail or Trail())
    reports = (SourceReport(one, trail.paths.get(one.source_id)) for one in receipt.source_checks)
    return Looked(receipt, tuple(reports), trail)


def look_in_sources(
    vault: Vault, receipt: Receipt, trail: Trail | None = None, progress: Progress | None = None
) -> Looked:
    """Holds no lock while it reads. Trouble with a source, or a cancel, is in its report."""
    trail = with_stored_paths(vault, receipt, trail or Trail())
    if not receipt.source_checks:
        return Looked(receipt, (), trail)
    recogniser = recogniser_of(vault, receipt)
    reports, marks = [], set[bytes]()
    for report, survey in survey_all(
        receipt.source_checks, recogniser, trail, progress or Progress()
    ):
        reports.append(report)
        marks |= {file_mark(vault, file) for file in report.named_files}
        found = (one for items in survey.items.values() for one in items) if survey else ()
        marks |= {rewording_mark(vault, one.item) for one in found if one.match is Match.REWORDED}
    # Looking put the forgotten words back into it.
    clear_word_cache()
    signed = {check.source_id: check for check in receipt.source_checks}
    news = [one.check for one in reports if _is_news(signed[one.check.source_id], one.check, trail)]
    # The report is true whether or not it could be signed just now.
    with suppress(MemlensError):
        keep_marks(vault, receipt.id, marks)
        receipt = renew(vault, receipt, news)
    return Looked(receipt, tuple(reports), trail)


def pointing_at(vault: Vault, receipt: Receipt, path: Path) -> Trail:
    """The path stands for each source that is missing, or else for the only one."""
    trail = with_stored_paths(vault, receipt, Trail())
    ids = [one.source_id for one in receipt.source_checks if one.state is not SourceState.PASTED]
    lost = [id_ for id_ in ids if id_ not in trail.paths or not os.path.lexists(trail.paths[id_])]
    if not lost and len(ids) != 1:
        raise InvalidInputError(tr("None of this receipt’s sources is missing, so give no path."))
    for id_ in lost or ids:
        trail = trail.pointing(id_, path)
    return trail


def recogniser_of(vault: Vault, receipt: Receipt) -> Recogniser:
    return Recogniser(vault, Tombstones(vault, receipt.id), receipt.erased_at, receipt.entities > 0)


def with_stored_paths(vault: Vault, receipt: Receipt, trail: Trail) -> Trail:
    if not (ids := {check.source_id for check in receipt.source_checks}):
        return trail
    with vault.read() as tx:
        sources = [one for one in tx.provenance.sources().values() if one.id in ids]
    stored = {source.id: path for source in sources if (path := path_of(source))}
    return replace(trail, paths={**stored, **trail.paths})


def renew(vault: Vault, receipt: Receipt, checks: Iterable[SourceCheck]) -> Receipt:
    if not (news := {check.source_id: check for check in checks}):
        return receipt
    with one_erasure_at_a_time(vault, wait_seconds=30):
        last = find_receipt(vault, receipt.id)
        merged = tuple(news.get(check.source_id, check) for check in last.source_checks)
        return issue(vault, with_source_checks(last, merged))


def survey_all(
    checks: Iterable[SourceCheck], recogniser: Recogniser, trail: Trail, progress: Progress
) -> Iterator[tuple[SourceReport, Survey | None]]:
    budget = Budget()
    for last in checks:
        path, survey = trail.paths.get(last.source_id), None
        if last.state is SourceState.PASTED:
            yield SourceReport(last, None), None
            continue
        blank = replace(last, found=0, traces=0, reworded=0, lines=(), hindrance=None)
        blank, report = replace(blank, looked_at=recogniser.vault.clock()), None
        try:
            survey = _survey(last, recogniser, trail, budget, progress)
            check = _judged(replace(blank, folder=survey.path.is_dir()), last, survey)
            report = _report(check, survey, progress)
        except ObstacleError as error:
            check, survey = replace(blank, state=error.state, obstacle=error.obstacle), None
            if last.deleted and error.obstacle is Obstacle.MISSING:
                check = blank
        except CancelledError:
            check = replace(blank, state=SourceState.NOT_LOOKED, obstacle=Obstacle.CANCELLED)
        except Exception:
            # Nothing in someone else's file may keep the owner from the receipt.
            check = replace(blank, state=SourceState.UNREADABLE, obstacle=Obstacle.FAULT)
        yield (report, survey) if report else (SourceReport(check, path), None)


def _report(check: SourceCheck, survey: Survey, progress: Progress) -> SourceReport:
    shared, named = tuple(survey.shared), tuple(telling_files(survey))
    has_words = bool(survey.trail.phrases)
    hindrance = _hindrance(check, survey, progress)
    check = replace(check, shared=len(shared), file_names=len(named), hindrance=hindrance)
    spots, cautions = tuple(survey.spots), cautions_about(check, survey.path)
    return SourceReport(check, survey.path, spots, cautions, shared, named, has_words)


def _hindrance(check: SourceCheck, survey: Survey, progress: Progress) -> Hindrance | None:
    """The removal is worked out, so that it is offered only where it would change something."""
    if check.state is not SourceState.HOLDS or check.format not in REMOVABLE_FORMATS:
        return None
    if not any(changes_of(survey)):
        return hindrance_of(survey)
    if survey.forgotten or not survey.trail.phrases:
        return None
    later = _survey(check, survey.recogniser, survey.trail.without_words(), Budget(), progress)
    return None if any(changes_of(later)) else Hindrance.NEEDS_WORDS


def _survey(
    check: SourceCheck, recogniser: Recogniser, trail: Trail, budget: Budget, progress: Progress
) -> Survey:
    progress.report(tr("Looking in the source"))
    if (path := trail.paths.get(check.source_id)) is None:
        raise ObstacleError(Obstacle.PLACE_ERASED)
    _require_openable(path, recogniser.vault)
    budget.next_source()
    survey = Survey(path, check.format, trail, recogniser, source_id=check.source_id)
    if check.format in CONVERSATION_FORMATS:
        return survey_conversations(survey, budget, progress)
    take_survey(survey, budget, progress)
    kinds = MARKDOWN_FORMATS if check.format in MARKDOWN_FORMATS else {check.format}
    is_alike = any(reading.format in kinds for reading in survey.readings)
    is_emptied = not survey.readings and bool(survey.spots or survey.texts or path.is_dir())
    if check.source_id in trail.pointed and not (is_alike or is_emptied):
        raise ObstacleError(Obstacle.OTHER_KIND)
    return survey


def _require_openable(path: Path, vault: Vault) -> None:
    with as_obstacle():
        # Closing any handle on the vault's database would drop this process's locks on it.
        if real_path(path).is_relative_to(real_path(vault.folder.path)):
            raise ObstacleError(Obstacle.OTHER_KIND)
        if not path.is_dir():
            size_of(path)


def _judged(check: SourceCheck, last: SourceCheck, survey: Survey) -> SourceCheck:
    if spots := survey.spots:
        lines = sorted({spot.line for spot in spots if spot.line})
        return replace(
            check,
            state=SourceState.HOLDS,
            obstacle=None,
            found=len(spots),
            traces=sum(spot.is_trace for spot in spots),
            reworded=sum(spot.kind is SpotKind.REWORDED for spot in spots),
            before=None,
            lines=tuple(lines[:_LINES_KEPT]),
        )
    if survey.obstacle:
        raise ObstacleError(survey.obstacle)
    talks = check.format in CONVERSATION_FORMATS
    emptied_folder = check.folder and check.format in MARKDOWN_FORMATS
    if not (survey.readings or survey.texts or talks or emptied_folder):
        raise ObstacleError(Obstacle.DAMAGED)
    if not survey.readings and any("\x00" in x for t in survey.texts.values() for x in t.lines):
        raise ObstacleError(Obstacle.DAMAGED)
    if last.state in _GONE:
        return replace(check, state=last.state, obstacle=None)
    state = SourceState.CLEAR if _saw_everything(last, survey) else SourceState.UNLISTED
    return replace(check, state=state, obstacle=None, before=None)


def _saw_everything(last: SourceCheck, survey: Survey) -> bool:
    """Without the words, only where the memories are all that ever held it."""
    if survey.trail.phrases:
        return True
    if last.state is not SourceState.HOLDS or last.traces or not survey.texts:
        return False
    if survey.readings:
        return not any(reading.problems for reading in survey.readings)
    return not any("".join(text.lines).strip("[]{} \r\n") for text in survey.texts.values())


def _is_news(signed: SourceCheck, seen: SourceCheck, trail: Trail) -> bool:
    """A failed look does not undo what an earlier one saw, nor does a look at some other file."""
    if seen.source_id in trail.pointed and seen.state is not SourceState.HOLDS:
        return False
    if not seen.was_read:
        return not signed.was_read and seen.obstacle is not signed.obstacle
    return any(
        getattr(seen, one) != getattr(signed, one) for one in ("state", "hindrance", "file_names")
    )

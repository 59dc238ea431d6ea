"""Reads one source again, and finds the places in it that hold what was forgotten."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.forgetting.sources import raw
from app.forgetting.sources.checks import (
    MARKDOWN_FORMATS,
    MOST_FILES,
    REMOVABLE_FORMATS,
    Obstacle,
    ObstacleError,
)
from app.forgetting.sources.history_rows import earlier_rows
from app.forgetting.sources.recognising import Match
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.survey_items import read_items
from app.forgetting.sources.surveyed import Found as Found
from app.forgetting.sources.surveyed import Survey
from app.forgetting.sources.text_file import TextFile, lines_holding, load_text, real_path
from app.progress import Progress
from app.translation import tr
from store.vocabulary import SourceFormat

INDEX_NAME = "MEMORY.md"
_NOTE_SUFFIXES = (".md", ".markdown", ".mdc")
# Elsewhere a record's text lies further down than the line on which it starts.
_LINE_BY_LINE = REMOVABLE_FORMATS | {SourceFormat.JSON_LINES, SourceFormat.MEMORY_LIST}
_MOST_BYTES_FINGERPRINTED = 100_000


def take_survey(survey: Survey, budget: raw.Budget, progress: Progress) -> Survey:
    zipped = not survey.path.is_dir() and raw.is_zip(survey.path)
    # The text comes first: a removal refuses a file that has changed since then.
    _load_texts(survey, _text_files(survey.path, survey.format, progress), budget)
    read_items(survey, zipped, progress)
    if survey.format in MARKDOWN_FORMATS and not zipped:
        # Such as the files that a CLAUDE.md takes in.
        others = [file for file in survey.items if file not in survey.texts]
        if others := [file for file in others if file.suffix.lower() in _NOTE_SUFFIXES]:
            _load_texts(survey, others, budget)
            read_items(survey, zipped, progress)
    if not survey.trail.phrases:
        _recover_words(survey, progress)
    if survey.format is SourceFormat.MEM0_HISTORY and not zipped and survey.forgotten:
        by_key = {item.key: item for item in survey.forgotten if item.key}
        survey.spots += earlier_rows(real_path(survey.path), by_key, survey.recogniser, progress)
    for text in survey.texts.values():
        progress.stop_if_cancelled()
        _search_text(survey, text)
    _search_bytes(survey, budget, progress)
    survey.spots = sorted(set(survey.spots), key=lambda s: (s.file, s.member or "", s.line or 0))
    return survey


def _load_texts(survey: Survey, files: Iterable[Path], budget: raw.Budget) -> None:
    for file in files:
        try:
            text = load_text(file)
        except ObstacleError as error:
            if file == survey.path:
                raise
            survey.obstacle = error.obstacle
        else:
            budget.spend(len(text.raw))
            survey.texts.setdefault(text.real, text)


def _recover_words(survey: Survey, progress: Progress) -> None:
    """It costs a fingerprint for each run of words, so only where nothing else gives them back."""
    size = sum(len(text.raw) for text in survey.texts.values())
    if survey.forgotten or size > _MOST_BYTES_FINGERPRINTED:
        return
    for text in survey.texts.values():
        for line in text.lines:
            progress.stop_if_cancelled()
            spans = survey.recogniser.tombstones.spans_in(line)
            survey.recovered.update(line[start:end] for start, end in spans)


def _text_files(path: Path, format_: SourceFormat, progress: Progress) -> Iterator[Path]:
    if not path.is_dir():
        if not (raw.is_zip(path) or raw.is_database(path)):
            yield path
            index = path.with_name(INDEX_NAME)
            if format_ is SourceFormat.CLAUDE_CODE_MEMORY and index.is_file():
                yield index
        return
    seen = 0
    for parent, folders, names in os.walk(path, onerror=_unlisted):
        progress.report(tr("Looking in the source"))
        folders[:] = sorted(one for one in folders if one not in (".git", "node_modules"))
        if (seen := seen + len(names) + len(folders)) > MOST_FILES:
            raise ObstacleError(Obstacle.TOO_LARGE)
        notes = (Path(parent, one) for one in sorted(names) if one.lower().endswith(_NOTE_SUFFIXES))
        if format_ in MARKDOWN_FORMATS:
            yield from (note for note in notes if note.is_file())


def _unlisted(error: OSError) -> None:
    denied = isinstance(error, PermissionError)
    raise ObstacleError(Obstacle.NO_PERMISSION if denied else Obstacle.DAMAGED)


def _search_text(survey: Survey, text: TextFile) -> None:
    items = survey.items.get(text.real, [])
    if survey.format not in _LINE_BY_LINE and any(one.file == text.real for one in survey.spots):
        return
    counted = {number for one in items if one.match is not Match.NONE for number in one.lines}
    lines = ["\n" if n in counted else line for n, line in enumerate(text.lines, 1)]
    numbers = lines_holding(lines, survey.matcher)
    of_others = {number for one in items for number in one.lines}
    survey.spots += [
        Spot(text.real, SpotKind.INSIDE if number in of_others else SpotKind.TEXT, number)
        for number in numbers
    ]


def _search_bytes(survey: Survey, budget: raw.Budget, progress: Progress) -> None:
    if not survey.matcher.needles.phrases:
        return
    own = [] if survey.path.is_dir() else [real_path(survey.path)]
    files = [one for one in dict.fromkeys([*own, *survey.items]) if one not in survey.texts]
    known = {(spot.file, spot.member) for spot in survey.spots}
    try:
        for file in files:
            if file.is_dir():
                continue
            for one in [file, *(raw.beside_database(file) if raw.is_database(file) else [])]:
                if (one, None) in known and not raw.is_zip(one):
                    continue
                members = raw.streams_holding(one, survey.matcher, budget, progress)
                survey.spots += [
                    Spot(one, SpotKind.BYTES, member=member)
                    for member in members
                    if (one, member) not in known
                ]
    except ObstacleError as error:
        survey.obstacle = error.obstacle

"""Reads one source again, and finds the places in it that hold what was forgotten."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from app.exchange.exported import parse_export
from app.exchange.reading import Item, Reading
from app.forgetting.sources import raw
from app.forgetting.sources.checks import (
    MARKDOWN_FORMATS,
    MOST_FILES,
    REMOVABLE_FORMATS,
    Obstacle,
    ObstacleError,
)
from app.forgetting.sources.history_rows import earlier_rows
from app.forgetting.sources.likeness import telling_sentences
from app.forgetting.sources.marks import digest_of, slot_of
from app.forgetting.sources.recognising import Match, Recogniser
from app.forgetting.sources.screening import Screen
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.text_file import TextFile, lines_holding, load_text, real_path
from app.forgetting.sources.trail import Trail
from app.progress import Progress
from app.review.proposal import Standing
from app.translation import tr
from store.errors import InvalidInputError
from store.needles import Matcher, Needles
from store.vocabulary import SourceFormat
from store.words import normal_form

INDEX_NAME = "MEMORY.md"
_NOTE_SUFFIXES = (".md", ".markdown", ".mdc")
# Elsewhere a record's text lies further down than the line on which it starts.
_LINE_BY_LINE = REMOVABLE_FORMATS | {SourceFormat.JSON_LINES, SourceFormat.MEMORY_LIST}
_FEWEST_WORDS = 3
_SHORTEST_CODE = 6
_MOST_BYTES_FINGERPRINTED = 100_000


@dataclass(frozen=True, slots=True)
class Found:
    item: Item
    format: SourceFormat
    match: Match
    # The first look showed that it is no forgotten statement.
    cleared: bool = False

    @property
    def forgotten(self) -> bool:
        return self.match in (Match.FORGOTTEN, Match.EARLIER, Match.REWORDED)

    @property
    def lines(self) -> range:
        return range(self.item.line, (self.item.last_line or self.item.line) + 1)


@dataclass(repr=False)
class Survey:
    path: Path
    format: SourceFormat
    trail: Trail
    recogniser: Recogniser
    readings: list[Reading] = field(default_factory=list)
    # Both by real path, so that a file with a link to it counts once.
    texts: dict[Path, TextFile] = field(default_factory=dict)
    items: dict[Path, list[Found]] = field(default_factory=lambda: defaultdict(list))
    spots: list[Spot] = field(default_factory=list)
    # Why a part of it could not be searched.
    obstacle: Obstacle | None = None
    source_id: str = ""
    # The forgotten statements that fingerprints found outside any memory.
    recovered: set[str] = field(default_factory=set)

    @property
    def forgotten(self) -> list[Item]:
        return [one.item for items in self.items.values() for one in items if one.forgotten]

    @cached_property
    def statements(self) -> frozenset[str]:
        """An item that was known by its fingerprint gives its words back."""
        every = [one for items in self.items.values() for one in items]
        own = (one for one in every if one.match in (Match.FORGOTTEN, Match.REWORDED))
        return self.trail.statements.union(self.recovered, (o.item.proposal.statement for o in own))

    @cached_property
    def phrases(self) -> frozenset[str]:
        own = self.statements - self.trail.statements
        return self.trail.phrases.union(
            map(normal_form, [*own, *telling_sentences(self.statements)])
        )

    @property
    def shared(self) -> list[Spot]:
        """Other memories that have the very same words, and so do not count as holding it."""
        phrases, was_imported = self.phrases, self.recogniser.tombstones.was_imported
        return [
            Spot(file, SpotKind.INSIDE, one.item.line, key=one.item.key)
            for file, items in self.items.items()
            for one in items
            if one.match is Match.NONE
            and (
                normal_form(said := one.item.proposal.statement) in phrases
                or (not one.cleared and was_imported(said))
            )
        ]

    @cached_property
    def matcher(self) -> Matcher:
        """For text outside the forgotten items, where a word or two would be no copy."""
        telling = {one for one in self.phrases if one in self.trail.names or _is_telling(one)}
        if self.texts and not self.readings:
            # No reader has told its memories apart, so the shortest counts as well.
            telling = set(self.phrases)
        if telling:
            others = (one for items in self.items.values() for one in items if not one.forgotten)
            telling -= {normal_form(one.item.proposal.statement) for one in others}
        return Matcher(Needles(frozenset(telling)))


def take_survey(survey: Survey, budget: raw.Budget, progress: Progress) -> Survey:
    zipped = not survey.path.is_dir() and raw.is_zip(survey.path)
    # The text comes first: a removal refuses a file that has changed since then.
    _load_texts(survey, _text_files(survey.path, survey.format, progress), budget)
    _read_items(survey, zipped, progress)
    if survey.format in MARKDOWN_FORMATS and not zipped:
        # Such as the files that a CLAUDE.md takes in.
        others = [file for file in survey.items if file not in survey.texts]
        if others := [file for file in others if file.suffix.lower() in _NOTE_SUFFIXES]:
            _load_texts(survey, others, budget)
            _read_items(survey, zipped, progress)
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


def _read_items(survey: Survey, zipped: bool, progress: Progress) -> None:
    # Every unlock imports this module, and few need the readers.
    from app.exchange.readers.stores import read_stores
    from app.forgetting.sources.plain_lines import read_suspect_lines

    survey.items.clear()
    survey.spots.clear()
    has_all_words = (
        survey.trail.digests is not None and not survey.recogniser.tombstones.were_added_to
    )
    screen = Screen(survey.trail) if has_all_words and survey.trail.phrases else None
    text, suspects = survey.texts.get(real_path(survey.path)), None
    if screen and text and survey.format is SourceFormat.JSON_LINES:
        part = read_suspect_lines(text, screen, progress)
        if part and (suspects := _suspects(survey, [part], screen, progress)) is not None:
            survey.readings = [part]
    if suspects is None:
        try:
            survey.readings = read_stores(survey.path, progress)
        except InvalidInputError:
            # A file from which the last memory was taken is refused as well.
            survey.readings = []
        suspects = _suspects(survey, survey.readings, screen, progress) if screen else None
    for reading in survey.readings:
        _add_items(survey, reading, suspects, zipped, progress)


def _suspects(
    survey: Survey, readings: list[Reading], screen: Screen, progress: Progress
) -> set[int] | None:
    """The `id` of each item that needs a close look. None if they all do."""
    vault, trail = survey.recogniser.vault, survey.trail
    items = [item for reading in readings for item in reading.items]
    telling = screen.suspects((text for item in items for text in _wordings(item)), progress)
    met = {digest_of(vault, item) for item in items if item.proposal.statement in telling}
    # An item may have given a memory in quite other words, and then only its digest tells.
    if not met.issuperset(trail.digests or ()):
        return None
    return {
        id(item)
        for item in items
        if not telling.isdisjoint(_wordings(item))
        or (trail.slots and (survey.source_id, slot_of(vault, item)) in trail.slots)
    }


def _wordings(item: Item) -> list[str]:
    earlier = item.proposal.past.wordings if item.proposal.past else ()
    return [item.proposal.statement, *(one.statement for one in earlier)]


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


def _is_telling(phrase: str) -> bool:
    is_code = len(phrase) >= _SHORTEST_CODE and any(map(str.isdigit, phrase))
    return is_code or phrase.count(" ") + 1 >= _FEWEST_WORDS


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


def _add_items(
    survey: Survey, reading: Reading, suspects: set[int] | None, zipped: bool, progress: Progress
) -> None:
    own = reading.path or survey.path
    folder = own if own.is_dir() else own.parent
    files = {
        way: real_path(folder / way if way and not zipped else own)
        for way in {item.file for item in reading.items}
    }
    judged = [item for item in reading.items if suspects is None or id(item) in suspects]
    matches = dict(zip(map(id, judged), survey.recogniser.matches(judged, progress), strict=True))
    others = (item for item in judged if matches[id(item)] is Match.NONE)
    reworded = survey.recogniser.reworded(others, survey.trail, survey.source_id, progress)
    for item in reading.items:
        match = Match.REWORDED if id(item) in reworded else matches.get(id(item), Match.NONE)
        file = files[item.file]
        survey.items[file].append(Found(item, reading.format, match, id(item) not in matches))
        if match is not Match.NONE:
            member = item.file if zipped else None
            survey.spots.append(Spot(file, _kind(item, match), item.line, member, item.key))
    if reading.export:
        tombstones = survey.recogniser.tombstones
        for one in parse_export(reading.export, progress).memories:
            if one.memory.id in tombstones.ids or tombstones.covers(
                one.memory.statement, one.names
            ):
                survey.spots.append(Spot(real_path(own), SpotKind.MEMORY, key=one.memory.id))


def _kind(item: Item, match: Match) -> SpotKind:
    if match is Match.FORGOTTEN:
        return SpotKind.DELETED if item.standing is Standing.DELETED else SpotKind.MEMORY
    if match is Match.REWORDED:
        return SpotKind.REWORDED
    return SpotKind.EARLIER if match is Match.EARLIER else SpotKind.INSIDE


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

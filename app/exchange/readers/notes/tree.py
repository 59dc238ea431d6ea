"""Reads the Markdown files of a folder or a zip, one reading for each store."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes import (
    basic_memory,
    claude_code,
    instructions,
    markdown,
    openclaw,
    projects,
)
from app.exchange.readers.notes.grouping import Store, stores_in
from app.exchange.readers.notes.note import Collector, Note, plain_name, printable
from app.exchange.readers.notes.shelf import Shelf, place_of
from app.exchange.readers.notes.single import read_note
from app.exchange.readers.records import add_problem
from app.exchange.reading import Reading
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat


def read_tree(
    root: Path, files: Sequence[FoundFile], progress: Progress, *, only_known: bool
) -> list[Reading]:
    """Known stores shut out other Markdown. A reading may hold nothing but problems."""
    tree = _Tree(root, files, progress)
    stores = stores_in(tree.top, tree.notes)
    readings = [*map(tree.read_store, stores), *tree.read_instructions()]
    if readings or only_known:
        readings += tree.read_lone_memory_files()
    else:
        readings = [tree.read_store(Store(SourceFormat.MARKDOWN, tree.top, list(tree.notes)))]
    return [one for one in readings if one.items or one.entities or one.problems]


class _Tree:
    def __init__(self, root: Path, files: Sequence[FoundFile], progress: Progress) -> None:
        self._root, self._progress = root, progress
        self._on_disk = all(one.path for one in files)
        self._shelf = Shelf(progress, on_disk=self._on_disk, files=files)
        self.top = place_of(root) if self._on_disk else PurePosixPath()
        self._seen: set[object] = set()
        self._causes: dict[PurePosixPath, str] = {}
        places = sorted(one for one in self._shelf.files if one.is_relative_to(self.top))
        self.notes = {one: self._load(one) for one in progress.over(tr("Reading notes"), places)}

    def _load(self, place: PurePosixPath) -> Note | None:
        try:
            return self._shelf.note(place, place.name, None)
        except InvalidInputError as error:
            self._causes[place] = str(error)
            return None

    def _path(self, place: PurePosixPath) -> Path:
        return self._root / place.relative_to(self.top) if self._on_disk else self._root

    def _is_link(self, place: PurePosixPath) -> bool:
        return self._on_disk and Path(place).is_symlink()

    def _open(self, place: PurePosixPath, reading: Reading, name: str) -> Note | None:
        """None when it was read already, or cannot be read, which is then a problem."""
        identity, note = self._shelf.identity(place), self.notes[place]
        if identity in self._seen:
            return None
        self._seen.add(identity)
        if note:
            try:
                return note.parsed()
            except InvalidInputError as error:
                self._causes[place] = str(error)
        add_problem(reading.problems, 1, f"“{printable(name)}”: {self._causes[place]}")
        return None

    def read_store(self, store: Store) -> Reading:
        reading = Reading(store.format, path=self._path(store.folder))
        notes = {}
        for place in self._progress.over(
            tr("Reading notes"), sorted(store.places, key=self._is_link)
        ):
            name = str(place.relative_to(store.folder))
            if note := self._open(place, reading, name):
                note.name, note.file = name, name if self._on_disk else str(place)
                notes[place] = note
        match store.format:
            case SourceFormat.CLAUDE_CODE_MEMORY:
                self._claude_code(reading, store, notes)
            case SourceFormat.MARKDOWN:
                for note in notes.values():
                    markdown.collect(Collector(reading, note))
            case _:
                self._linked_notes(reading, store, list(notes.values()))
        return reading

    def _claude_code(
        self, reading: Reading, store: Store, notes: dict[PurePosixPath, Note]
    ) -> None:
        likely = projects.of_memory_folder(Path(store.folder)) if self._on_disk else ()
        for place, note in notes.items():
            into = Collector(reading, note, likely)
            if note.base == claude_code.INDEX and not claude_code.is_typed(note):
                claude_code.collect_index(into, self._shelf, place.parent)
            else:
                claude_code.collect(into)

    def _linked_notes(self, reading: Reading, store: Store, notes: list[Note]) -> None:
        """An OpenClaw workspace may keep Basic Memory's notes among its own."""
        in_workspace = store.format is SourceFormat.OPENCLAW
        entities = {
            note: None
            for note in notes
            if not in_workspace or (basic_memory.says_so(note) and not openclaw.says_so(note))
        }
        known = basic_memory.entities_by_link(entities)
        for note in notes:
            if note in entities:
                basic_memory.collect(Collector(reading, note), known)
            else:
                openclaw.collect(Collector(reading, note))
        beside = (place.name for place in self.notes if place.parent == store.folder)
        if in_workspace and (setup := [n for n in beside if plain_name(n) in openclaw.SETUP_FILES]):
            names = ", ".join(map(printable, setup))
            reading.notes.append(
                tr("Files that set the agent up were left out: {names}.", names=names)
            )

    def read_instructions(self) -> list[Reading]:
        """A file that another imports is read as part of that one."""
        places = [place for place in self.notes if instructions.is_named_so(place)]
        reach = {}
        for place in self._progress.over(tr("Reading notes"), places):
            seen: set[object] = set()
            if note := self.notes[place]:
                try:
                    instructions.read(note, place, self._shelf, (), seen)
                except InvalidInputError:
                    continue  # Reported below.
            reach[place] = len(seen)
        places.sort(key=lambda place: (-reach.get(place, 0), self._is_link(place)))
        return [self._read_alone(place, SourceFormat.INSTRUCTIONS) for place in places]

    def read_lone_memory_files(self) -> list[Reading]:
        places = (place for place in self.notes if plain_name(place.name) == claude_code.INDEX)
        return [self._read_alone(place, SourceFormat.MARKDOWN) for place in places]

    def _read_alone(self, place: PurePosixPath, format_: SourceFormat) -> Reading:
        reading = Reading(format_)
        if note := self._open(place, reading, place.name):
            note.file = None if self._on_disk else str(place)
            reading = read_note(note, place, self._shelf, self._seen)
        reading.path = self._path(place)
        return reading

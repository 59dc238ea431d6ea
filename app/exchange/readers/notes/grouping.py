"""Sorts the Markdown files of a folder into the stores that programs keep.

A store is told by its own place and content, never by what lies beside it, so that reading its
folder alone finds the same store.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from posixpath import commonpath

from app.exchange.readers.notes import basic_memory, claude_code, instructions, openclaw
from app.exchange.readers.notes.note import Note, plain_name
from store.vocabulary import SourceFormat

# None for a file that could not be read.
Notes = Mapping[PurePosixPath, Note | None]


@dataclass(frozen=True, slots=True)
class Store:
    format: SourceFormat
    folder: PurePosixPath
    places: list[PurePosixPath]


def is_claude_folder(folder: PurePosixPath) -> bool:
    if folder.parent.name in ("agent-memory", "agent-memory-local"):
        return True
    slug = folder.parent.name
    slugged = slug.startswith("-") or slug[1:3] == "--" or folder.parts[-4:-3] == (".claude",)
    return folder.name == "memory" and folder.parent.parent.name == "projects" and slugged


def stores_in(root: PurePosixPath, notes: Notes) -> list[Store]:
    """Instruction files are in none of them."""
    sorter = _Sorter(root, notes)
    for folder in sorter.folders:
        if is_claude_folder(folder):
            sorter.take(SourceFormat.CLAUDE_CODE_MEMORY, folder, sorter.below(folder))
    for format_, members in (
        (SourceFormat.OPENCLAW, sorter.of_workspace),
        (SourceFormat.CLAUDE_CODE_MEMORY, sorter.of_claude_code),
    ):
        for folder in sorter.folders:
            sorter.take(format_, folder, members(folder))
    for folder in sorter.basic_folders():
        sorter.take(SourceFormat.BASIC_MEMORY, folder, sorter.of_basic_memory(folder))
    return sorter.stores


class _Sorter:
    def __init__(self, root: PurePosixPath, notes: Notes) -> None:
        self._root = root
        self._free = {at: note for at, note in notes.items() if not instructions.is_named_so(at)}
        self._below: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
        for place in self._free:
            for folder in place.parents[: len(place.parts) - len(root.parts)]:
                self._below[folder].append(place)
        # Outermost first.
        self.folders = sorted(self._below)
        self.stores: list[Store] = []

    def take(
        self, format_: SourceFormat, folder: PurePosixPath, places: Iterable[PurePosixPath]
    ) -> None:
        if members := sorted(set(places)):
            self.stores.append(Store(format_, folder, members))
            for place in members:
                del self._free[place]

    def below(self, folder: PurePosixPath) -> list[PurePosixPath]:
        return [place for place in self._below.get(folder, ()) if place in self._free]

    def _directly_in(self, folder: PurePosixPath) -> list[PurePosixPath]:
        return [one for one in self.below(folder) if len(one.parts) == len(folder.parts) + 1]

    def _notes(self, places: Iterable[PurePosixPath]) -> Iterator[tuple[PurePosixPath, Note]]:
        return ((place, note) for place in places if (note := self._free[place]))

    def of_workspace(self, folder: PurePosixPath) -> list[PurePosixPath]:
        direct = self._directly_in(folder)
        if folder == self._root and folder.name == "memory":
            return self.below(folder) if self._has_days(folder) else []
        names = {plain_name(place.name) for place in direct}
        curated = [place for place in direct if plain_name(place.name) in openclaw.MEMORY_FILES]
        told = (
            openclaw.is_workspace_name(folder)
            or self._has_days(folder / "memory")
            or (curated and len(names & {*openclaw.MEMORY_FILES, "soul.md", "identity.md"}) > 1)
            or any(
                note.base == "memory.md" and openclaw.says_so(note)
                for _, note in self._notes(curated)
            )
        )
        if not told or any(claude_code.is_typed(note) for _, note in self._notes(direct)):
            return []
        return [*curated, *self.below(folder / "memory")]

    def _has_days(self, folder: PurePosixPath) -> bool:
        direct = self._directly_in(folder)
        typed = any(claude_code.is_typed(note) for _, note in self._notes(direct))
        return not typed and any(openclaw.day_of(place.name) for place in direct)

    def of_claude_code(self, folder: PurePosixPath) -> list[PurePosixPath]:
        direct = self._directly_in(folder)
        members = {place for place, note in self._notes(direct) if claude_code.is_typed(note)}
        for place, note in self._notes(direct):
            if claude_code.is_index(note):
                listed = {folder / way for way in claude_code.listed_in(note)}
                members |= {place, *(listed & set(self.below(folder)))}
        if not members:
            return []
        # One stray note does not make a memory folder of all that lies beside it.
        if folder.name == "memory" or 2 * len(members) > len(direct):
            return [*members, *direct]
        return [*members, *(one for one in direct if plain_name(one.name) == claude_code.INDEX)]

    def basic_folders(self) -> list[PurePosixPath]:
        named = {folder for folder in self.folders if folder.name == "basic-memory"}
        told = {at: note for at, note in self._notes(self._free) if basic_memory.says_so(note)}
        # A repository may have that name too.
        folders = {folder for folder in named if any(folder in at.parents for at in told)}
        folders |= {
            self._project_of(at, note)
            for at, note in told.items()
            if basic_memory.permalink_of(note)
        }
        if rest := [str(at.parent) for at in told if folders.isdisjoint(at.parents)]:
            folders.add(PurePosixPath(commonpath(rest)))
        return sorted(folders)

    def _project_of(self, place: PurePosixPath, note: Note) -> PurePosixPath:
        """A permalink repeats the way from the project's folder to the note."""
        folder = place.parent
        for part in reversed((basic_memory.permalink_of(note) or "").split("/")[:-1]):
            if folder == self._root or _letters(part) != _letters(folder.name):
                break
            folder = folder.parent
        return folder

    def of_basic_memory(self, folder: PurePosixPath) -> list[PurePosixPath]:
        below = self.below(folder)
        told = [place for place, note in self._notes(below) if basic_memory.says_so(note)]
        return below if folder.name == "basic-memory" or 2 * len(told) >= len(below) else told


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))

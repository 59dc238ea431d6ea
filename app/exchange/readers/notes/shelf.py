"""The files that a note may point to: on disk, in a zip, or none at all for pasted text."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from posixpath import normpath

from app.exchange.readers.files import load_bytes
from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes.note import Note
from app.progress import Progress


def place_of(path: Path) -> PurePosixPath:
    return PurePosixPath(Path(os.path.abspath(path)).as_posix())  # noqa: PTH100


class Shelf:
    """A place is a file's whole path on disk, or its way inside a zip."""

    def __init__(
        self, progress: Progress, *, on_disk: bool, files: Sequence[FoundFile] = ()
    ) -> None:
        self.on_disk, self._progress = on_disk, progress
        self.files = {place_of(one.path) if one.path else one.way: one for one in files}

    def has(self, place: PurePosixPath) -> bool:
        return place in self.files or (self.on_disk and os.path.isfile(place))  # noqa: PTH113

    def identity(self, place: PurePosixPath) -> object:
        """The same for a file and a link to it."""
        return os.path.realpath(place) if self.on_disk else place

    def inside(self, folder: PurePosixPath, written: str) -> PurePosixPath | None:
        """The file that is meant, if it lies in the folder or below, links included."""
        if self.on_disk and written.startswith("~/"):
            written = str(place_of(Path.home()) / written[2:])
        place = PurePosixPath(normpath(folder / written.replace("\\", "/")))
        if not place.is_relative_to(folder) or not self.has(place):
            return None
        real, around = (Path(str(self.identity(one))) for one in (place, folder))
        return place if real.is_relative_to(around) else None

    def note(self, place: PurePosixPath, name: str, file: str | None) -> Note:
        """Raises InvalidInputError, naming the cause."""
        path = Path(place)
        found = self.files.get(place) or FoundFile(place, path, partial(load_bytes, path))
        note = Note.load(found, self._progress)
        note.name, note.file = name, file
        return note

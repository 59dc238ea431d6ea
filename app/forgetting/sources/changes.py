"""A change to one of another program's files: what is shown, and writing exactly that."""

import os
import stat
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.forgetting.sources.checks import ObstacleError
from app.forgetting.sources.text_file import TextFile, real_path, size_of, without_end
from app.translation import tr
from store.errors import MemlensError, StorageError
from store.files import atomic_writer, explained, sync_file, sync_folder, take_permissions
from store.words import storable

# By line number: the line that takes its place, with its line end, or "" for none.
Edits = dict[int, str]


class SourceChangedError(MemlensError):
    code = "source_changed"


@dataclass(frozen=True, slots=True)
class LineChange:
    line: int
    old: str
    # None when the line is removed.
    new: str | None


@dataclass(frozen=True, slots=True, repr=False)
class FileChange:
    file: TextFile
    # As it reads inside the source's folder.
    name: str
    edits: Mapping[int, str]
    deletes_file: bool = False

    @property
    def new_lines(self) -> list[str]:
        """As many as before, with "" for each that is removed."""
        return [self.edits.get(number, line) for number, line in enumerate(self.file.lines, 1)]

    def lines(self) -> Iterator[LineChange]:
        for number, new in sorted(self.edits.items()):
            old = self.file.lines[number - 1]
            yield LineChange(number, _shown(old), _shown(new) if new else None)


def require_as_shown(change: FileChange) -> None:
    file = change.file
    try:
        same = real_path(file.path) == file.real and size_of(file.real) == len(file.raw)
        same = same and file.real.read_bytes() == file.raw
    except (OSError, ObstacleError):
        same = False
    if not same:
        raise SourceChangedError(
            tr("“{name}” was edited after Memlens showed it to you.", name=change.name)
        )


def require_writable(change: FileChange) -> None:
    real = change.file.real
    # A rename would replace even a read-only file.
    with explained("change", real):
        allowed = real.stat().st_mode & stat.S_IWUSR and os.access(real, os.W_OK)
    if not (allowed and os.access(real.parent, os.W_OK)):
        raise StorageError(tr("“{name}” or its folder is read-only.", name=change.name))


def write(change: FileChange) -> None:
    real = change.file.real
    if change.deletes_file:
        require_as_shown(change)
        with explained("delete", real):
            real.unlink()
            sync_folder(real.parent)
        return
    with atomic_writer(real) as stream:
        stream.write(change.file.encoded(change.new_lines))
        take_permissions(stream.fileno(), real.stat())
        # The slow part comes first, so that next to no time lies between the look and the rename.
        stream.flush()
        sync_file(stream.fileno())
        require_as_shown(change)


def _shown(line: str) -> str:
    return storable(without_end(line))

"""Finds the files in a folder and the streams in a file. Nothing is unpacked to disk."""

import io
import os
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, NamedTuple

from app.exchange.readers.conversations import limits
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZSTD = b"\x28\xb5\x2f\xfd"
_ENCRYPTED = 0x1
_SUFFIXES = (".json", ".jsonl", ".ndjson", ".zst", ".zip")
# Tool output and uploads may look like conversations, but are not the person's.
_SKIPPED_FOLDERS = frozenset({"tool-results", "__MACOSX", ".git", "node_modules"})
_UPLOAD = re.compile(r"file[-_][A-Za-z0-9]{20,}")
_UNPACKING_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, zstd.ZstdError),
    *(EOFError, ValueError, OverflowError, NotImplementedError),
)


class Place(NamedTuple):
    """A stream of bytes that may hold conversations."""

    # The way to it through zips, which is empty for a file on disk.
    inside: tuple[str, ...]
    # Raises InvalidInputError when the bytes cannot be had.
    read: Callable[[int], bytes]
    # Set when the bytes are those of the file on disk, which may grow.
    file: IO[bytes] | None = None


class DamagedError(InvalidInputError):
    def __init__(self) -> None:
        super().__init__(tr("It is damaged or cut off. Download or copy it again."))


class TooLargeError(InvalidInputError):
    """Ends the reading of a whole zip, where other errors end that of one member."""


def files_in(
    folder: Path,
    progress: Progress,
    wanted: Callable[[str], bool] | None = None,
    skipped: frozenset[str] = _SKIPPED_FOLDERS,
) -> list[tuple[Path, int]]:
    """The files that may hold conversations, or are `wanted`, and their sizes, oldest first."""
    wanted = wanted or _is_candidate
    found, seen = [], 0
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        progress.report(tr("Looking through the folder"))
        # os.walk follows no link, but does follow a Windows junction.
        folders[:] = [
            name
            for name in folders
            if name not in skipped
            and Path(os.path.realpath(Path(parent, name))).is_relative_to(root)
        ]
        if (seen := seen + len(names) + len(folders)) > limits.MAX_FILES:
            raise InvalidInputError(
                tr(
                    "It holds more than {max_files:,} files. Choose a folder inside it.",
                    max_files=limits.MAX_FILES,
                )
            )
        for path in (Path(parent, name) for name in names if wanted(name)):
            with suppress(OSError):
                if stat.S_ISREG((status := path.lstat()).st_mode):
                    found.append((status.st_mtime_ns, path, status.st_size))
    return [(path, size) for _, path, size in sorted(found)]


def places_in(
    path: Path, on_read: Callable[[int], None], wanted: Callable[[str], bool] | None = None
) -> Generator[Place, None, None]:
    """Each place is open until the next is asked for. `on_read` hears of bytes read from disk.

    `wanted` picks a zip's members by name, for those who look for something else.
    """
    with _explained(), io.BufferedReader(_HeardFile(path, on_read)) as file:
        unpacker = _Unpacker(os.fstat(file.fileno()).st_size, on_read, wanted or _is_candidate)
        yield from unpacker.places(file, ())


def is_compressed(head: bytes) -> bool:
    return head.startswith((*_ZIP, _ZSTD))


def _is_candidate(name: str) -> bool:
    *folders, last = name.replace("\\", "/").split("/")
    skipped = _SKIPPED_FOLDERS.intersection(folders) or _UPLOAD.match(last)
    return PurePosixPath(last).suffix.lower() in _SUFFIXES and not skipped


class _HeardFile(io.FileIO):
    def __init__(self, path: Path, on_read: Callable[[int], None]) -> None:
        super().__init__(path)
        self._on_read = on_read

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        count = super().readinto(buffer) or 0
        self._on_read(count)
        return count


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise InvalidInputError(
            tr("You have no permission to read it, or another program has it locked.")
        ) from None
    except OSError as error:
        raise InvalidInputError(
            tr("It could not be read: {strerror}.", strerror=error.strerror or tr("damaged"))
        ) from None
    except _UNPACKING_ERRORS:
        raise DamagedError from None


def _failing(inside: tuple[str, ...], error: InvalidInputError) -> Place:
    def read(size: int) -> bytes:
        raise error

    return Place(inside, read)


class _Unpacker:
    def __init__(
        self, size: int, on_read: Callable[[int], None], wanted: Callable[[str], bool]
    ) -> None:
        self._wanted = wanted
        self._left = max(size * limits.MAX_EXPANSION, limits.UNPACKED_FLOOR_MEGABYTES * 1024**2)
        self._members = 0
        self._on_read = on_read

    def places(self, stream: IO[bytes], inside: tuple[str, ...]) -> Iterator[Place]:
        head = stream.read(4)
        stream.seek(0)
        if head.startswith(_ZIP):
            yield from self._zip(stream, inside)
        elif head == _ZSTD:
            yield from self._zstd(stream, inside)
        else:
            yield Place(inside, self._reader(stream), None if inside else stream)

    def _reader(self, stream: IO[bytes]) -> Callable[[int], bytes]:
        def read(size: int) -> bytes:
            self._on_read(0)
            with _explained():
                return stream.read(size)

        return read

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise TooLargeError(
                tr(
                    "It unpacks to more than {max_expansion} times its size. If you trust it, "
                    "unpack it and import what comes out.",
                    max_expansion=limits.MAX_EXPANSION,
                )
            )

    def _zstd(self, stream: IO[bytes], inside: tuple[str, ...]) -> Iterator[Place]:
        damaged = False

        def read(size: int) -> bytes:
            nonlocal damaged
            self._on_read(0)
            data = bytearray()
            try:
                # In steps, so that what lies before a cut is not lost with it.
                with _explained():
                    while not damaged and (step := unpacked.read1(size - len(data))):
                        data += step
            except DamagedError:
                damaged = True
            if damaged and not data:
                raise DamagedError
            self._spend(len(data))
            return bytes(data)

        with zstd.ZstdFile(stream) as unpacked:
            yield Place(inside, read)

    def _zip(self, stream: IO[bytes], inside: tuple[str, ...]) -> Iterator[Place]:
        if len(inside) >= limits.MAX_ZIP_DEPTH:
            raise InvalidInputError(
                tr(
                    "Zips lie more than {max_zip_depth} deep in one another. Unpack it.",
                    max_zip_depth=limits.MAX_ZIP_DEPTH,
                )
            )
        with zipfile.ZipFile(stream) as archive:
            self._members += len(archive.infolist())
            if self._members > limits.MAX_FILES:
                raise TooLargeError(
                    tr("It holds more than {max_files:,} files.", max_files=limits.MAX_FILES)
                )
            members = [each for each in archive.infolist() if self._wanted(each.filename)]
            # zipfile gives no more of a member than the size that it declares.
            self._spend(sum(member.file_size for member in members))
            # Going backwards in a zip inside a zip would unpack it again each time.
            members.sort(key=lambda each: (each.header_offset if inside else 0, each.filename))
            for member in members:
                way = (*inside, member.filename)
                try:
                    _require_readable(member)
                    with _explained(), archive.open(member) as opened:
                        yield from self.places(opened, way)
                except TooLargeError:
                    raise
                except InvalidInputError as error:
                    yield _failing(way, error)


def _require_readable(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED:
        raise InvalidInputError(tr("It has a password. Unpack the zip and import the folder."))
    # zipfile unpacks the other methods without any bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInputError(
            tr("It is packed in a rare way. Unpack the zip and import the folder.")
        )

"""Searches bytes as they stream by: a database's old rows, a zip's members, a long export."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from app.exchange.readers.conversations.places import places_in
from app.exchange.readers.text import wide_encoding
from app.forgetting.sources.checks import MOST_MEGABYTES, Obstacle, ObstacleError
from app.forgetting.sources.text_file import as_obstacle, size_of, unescaped
from app.progress import Progress
from app.translation import tr
from store.needles import Matcher

_CHUNK = 2**20
# A multiple of four, so that wide characters stay whole.
_OVERLAP = 2**14
_DATABASE = b"SQLite format 3\x00"
_ZIP = b"PK"
_TEXT_SUFFIXES = (".md", ".txt", ".csv", ".af", ".html", ".db", ".sqlite", ".sqlite3", ".gz")

Read = Callable[[int], bytes]


class Budget:
    """How many more bytes may be read: of the present source, and of all together."""

    def __init__(self) -> None:
        self._left_of_source = MOST_MEGABYTES * 2**20
        self._left_of_all = 2 * self._left_of_source

    def next_source(self) -> None:
        self._left_of_source = MOST_MEGABYTES * 2**20
        if self._left_of_all < 0:
            raise ObstacleError(Obstacle.TOO_MUCH)

    def spend(self, size: int) -> None:
        self._left_of_source -= size
        self._left_of_all -= size
        if self._left_of_source < 0:
            raise ObstacleError(Obstacle.TOO_LARGE)


def is_database(path: Path) -> bool:
    return _head(path) == _DATABASE


def is_zip(path: Path) -> bool:
    return _head(path).startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06"))


def beside_database(path: Path) -> list[Path]:
    logs = (path.with_name(path.name + ending) for ending in ("-wal", "-journal"))
    return [log for log in logs if log.is_file()]


def streams_holding(
    path: Path, matcher: Matcher, budget: Budget, progress: Progress
) -> Iterator[str | None]:
    """The members of a zip that hold a phrase; None for a file that is no zip."""
    try:
        with as_obstacle():
            for member, read in _streams(path):
                if _holds(read, matcher, budget, progress):
                    yield member
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise ObstacleError(Obstacle.DAMAGED) from None


def _head(path: Path) -> bytes:
    size_of(path)
    with as_obstacle(), path.open("rb") as stream:
        return stream.read(len(_DATABASE))


def _streams(path: Path) -> Iterator[tuple[str | None, Read]]:
    zipped = is_zip(path)
    with closing(places_in(path, lambda _: None)) as places:
        for place in places:
            yield "/".join(place.inside) or None, place.read
    if not zipped:
        return
    # The members that cannot be conversations, which `places_in` passes over.
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            name = member.filename
            if name.lower().endswith(_TEXT_SUFFIXES):
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ObstacleError(Obstacle.DAMAGED)
                with archive.open(member) as opened:
                    packed = name.lower().endswith(".gz")
                    yield name, gzip.GzipFile(fileobj=opened).read if packed else opened.read


def _holds(read: Read, matcher: Matcher, budget: Budget, progress: Progress) -> bool:
    tail, encoding = b"", None
    while chunk := read(_CHUNK):
        progress.report(tr("Looking in the source"))
        budget.spend(len(chunk))
        # A database's first page is mostly zeros, which is also how wide text is known.
        encoding = encoding or (not chunk.startswith(_DATABASE) and wide_encoding(chunk)) or "utf-8"
        text = (tail + chunk).decode(encoding, "replace").replace("\ufffd", " ")
        text = unescaped(text)
        if matcher.may_match(text) and matcher.found_in_bytes(text.encode(errors="replace")):
            return True
        tail = chunk[-_OVERLAP:]
    return False

"""A source's text file, as the lines that its reader counts and the bytes that they came from."""

import io
import os
import re
import stat
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from app.exchange.readers.text import decode, guess_code_page, wide_encoding
from app.forgetting.plan import copy_spans
from app.forgetting.sources.checks import MOST_MEGABYTES, Obstacle, ObstacleError
from store.errors import InvalidInputError
from store.needles import Matcher

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_MARK = "\ufeff"
_NO_LETTERS = ("\\\\", "\\n", "\\r", "\\t")
_BLOCK_LINES, _SHARED_LINES = 200, 20


@dataclass(frozen=True, slots=True, repr=False)
class TextFile:
    path: Path
    # Where `path` leads, through any links.
    real: Path
    raw: bytes
    encoding: str
    mark: str
    # Each with its own line end.
    lines: tuple[str, ...]
    names_on_disk: int

    def encoded(self, lines: Sequence[str]) -> bytes:
        return (self.mark + "".join(lines)).encode(self.encoding, _errors(self.encoding))


@contextmanager
def as_obstacle() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise ObstacleError(Obstacle.MISSING) from None
    except PermissionError:
        raise ObstacleError(Obstacle.NO_PERMISSION) from None
    except (OSError, ValueError, InvalidInputError):
        raise ObstacleError(Obstacle.DAMAGED) from None


def size_of(path: Path) -> int:
    """Refuses anything but an ordinary file, before it is opened."""
    with as_obstacle():
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ObstacleError(Obstacle.NOT_A_FILE)
    if status.st_size > MOST_MEGABYTES * 2**20:
        raise ObstacleError(Obstacle.TOO_LARGE)
    return status.st_size


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def load_text(path: Path) -> TextFile:
    real = real_path(path)
    size_of(real)
    with as_obstacle():
        raw, names = real.read_bytes(), real.stat().st_nlink
        encoding = wide_encoding(raw) or _narrow_encoding(raw)
        text = raw.decode(encoding, _errors(encoding))
    mark = _MARK if text.startswith(_MARK) else ""
    text = text[len(mark) :]
    # The pattern is many times slower, and only needed for carriage returns.
    lines = tuple(_LINE.findall(text) if "\r" in text else io.StringIO(text))
    return TextFile(path, real, raw, encoding, mark, lines, names)


def _narrow_encoding(raw: bytes) -> str:
    try:
        raw.decode()
    except UnicodeDecodeError:
        # The reader leaves a note only when it had to guess.
        if decode(raw)[1]:
            return guess_code_page(raw)
    return "utf-8"


def without_end(line: str) -> str:
    return line.rstrip("\r\n")


def unescaped(text: str) -> str:
    """With JSON's escapes read. Codecs do it, as an export may have millions."""
    if "\\" not in text:
        return text
    for escape in _NO_LETTERS:
        text = text.replace(escape, " ")
    escaped = text.replace("\\U", " U").encode("raw_unicode_escape")
    halves = escaped.decode("raw_unicode_escape", "replace")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def lines_holding(lines: Sequence[str], matcher: Matcher) -> set[int]:
    """The numbers of those on which a phrase starts. It may go on over the next ones."""
    found = set()
    for first in range(0, len(lines), _BLOCK_LINES):
        block = [unescaped(line) for line in lines[first : first + _BLOCK_LINES + _SHARED_LINES]]
        for opening, closing in matcher.runs_with_needles(block):
            ends = list(accumulate(map(len, block[opening:closing])))
            for start, _ in copy_spans(matcher, "".join(block[opening:closing])):
                found.add(first + opening + bisect_right(ends, start) + 1)
    return found


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"

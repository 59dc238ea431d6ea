"""Reads and replaces one file in a folder that others write to as well."""

import codecs
import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from glob import escape
from pathlib import Path

from app.exchange.readers.text import wide_encoding
from app.translation import Words, marked
from store.errors import MemlensError, StorageError
from store.files import atomic_writer, is_there, sync_file, take_permissions

MOST_BYTES = 2 * 2**20
MOST_LINES = 20_000

_BYTE_ORDER_MARK = codecs.BOM_UTF8.decode()


class Trouble(IntEnum):
    """The numbers are part of the vault's format."""

    MISSING = 1
    NO_FOLDER = 2
    LINK = 3
    NOT_A_FILE = 4
    TOO_LARGE = 5
    NOT_TEXT = 6
    UNREADABLE = 7
    UNWRITABLE = 8
    EMPTIED = 9
    CHANGING = 10
    FAULT = 11

    @property
    def sentence(self) -> str:
        return _SENTENCES[self].format(most_lines=MOST_LINES)

    @property
    def needs_new_start(self) -> bool:
        """It may be what someone meant, so Memlens writes again only when the owner says so."""
        return self in (Trouble.MISSING, Trouble.EMPTIED)


_SENTENCES = Words(
    {
        Trouble.MISSING: marked("The file was deleted or moved."),
        Trouble.NO_FOLDER: marked("Its folder is missing."),
        Trouble.LINK: marked(
            "The file or its folder is a link to another place, which is not followed."
        ),
        Trouble.NOT_A_FILE: marked("A folder or a device has its name."),
        Trouble.TOO_LARGE: marked("The file is over the limit of 2 MB or {most_lines:,} lines."),
        Trouble.NOT_TEXT: marked("The file is not UTF-8 text. Save it as UTF-8."),
        Trouble.UNREADABLE: marked("The file cannot be read. Check its permissions."),
        Trouble.UNWRITABLE: marked("The file or its folder is read-only, or the disk is full."),
        Trouble.EMPTIED: marked("All that Memlens wrote was taken out of the file."),
        Trouble.CHANGING: marked("Another program was changing the file. Memlens will try again."),
        Trouble.FAULT: marked("A fault in Memlens kept it from updating the file."),
    }
)


class FileTroubleError(MemlensError):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.sentence)
        self.trouble = trouble


@dataclass(frozen=True, slots=True, repr=False)
class Content:
    text: str = ""
    # None when there is no file yet.
    raw: bytes | None = None
    encoding: str = "utf-8"
    mark: str = ""


def read(path: Path, *, missing_ok: bool = False) -> Content:
    with _as_trouble(Trouble.UNREADABLE):
        raw = _bytes_at(path)
    if raw is None:
        if missing_ok:
            return Content()
        raise FileTroubleError(Trouble.MISSING)
    encoding = wide_encoding(raw) or "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        raise FileTroubleError(Trouble.NOT_TEXT) from None
    check_text(text)
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    return Content(text.removeprefix(mark), raw, encoding, mark)


def check_text(text: str) -> None:
    if "\x00" in text:
        raise FileTroubleError(Trouble.NOT_TEXT)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise FileTroubleError(Trouble.TOO_LARGE)


def write(path: Path, old: Content, text: str) -> None:
    """Refuses if the file is no longer `old`. A new file is readable by its owner alone."""
    raw = (old.mark + text).encode(old.encoding)
    if raw == old.raw:
        return
    check_text(text)
    if len(raw) > MOST_BYTES:
        raise FileTroubleError(Trouble.TOO_LARGE)
    with _as_trouble(Trouble.UNWRITABLE), atomic_writer(path) as stream:
        stream.write(raw)
        if old.raw is not None:
            _inherit_if_writable(stream.fileno(), path)
        # The slow part comes first, so that next to no time lies between the look and the rename.
        stream.flush()
        sync_file(stream.fileno())
        if _bytes_at(path) != old.raw:
            raise FileTroubleError(Trouble.CHANGING)


def write_remainder(path: Path, old: Content, lines: list[str]) -> None:
    """What is left of a file once Memlens's part has gone. With nothing left, the file goes."""
    while lines and not lines[-1].strip():
        lines = lines[:-1]
    if lines:
        write(path, old, "".join(lines))
    else:
        remove(path)


def exists(path: Path) -> bool:
    """It never raises, not even for a folder that may not be entered."""
    return os.path.lexists(path)


def remove(path: Path) -> None:
    with _as_trouble(Trouble.UNWRITABLE):
        path.unlink(missing_ok=True)


def remove_half_written(path: Path) -> None:
    """What a process that was killed while writing left beside the file."""
    with _as_trouble(Trouble.UNWRITABLE):
        for part in path.parent.glob(f"{escape(path.name[:40])}.{'[a-z0-9_]' * 8}.part"):
            part.unlink()


@contextmanager
def _as_trouble(trouble: Trouble) -> Iterator[None]:
    try:
        yield
    except (OSError, StorageError, UnicodeError) as error:
        looped = isinstance(error, OSError) and error.errno == errno.ELOOP
        raise FileTroubleError(Trouble.LINK if looped else trouble) from None


def _bytes_at(path: Path) -> bytes | None:
    # Whoever can write to the folder could point a link at any other file of the owner's.
    if Path(os.path.realpath(path)) != path or path.is_symlink():
        raise FileTroubleError(Trouble.LINK)
    if not is_there(path):
        if not path.parent.is_dir():
            raise FileTroubleError(Trouble.NO_FOLDER)
        return None
    if not path.is_file():
        raise FileTroubleError(Trouble.NOT_A_FILE)
    with path.open("rb") as stream:
        raw = stream.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise FileTroubleError(Trouble.TOO_LARGE)
    return raw


def _inherit_if_writable(descriptor: int, path: Path) -> None:
    status = path.stat()
    # A rename would replace even a read-only file.
    if not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise FileTroubleError(Trouble.UNWRITABLE)
    take_permissions(descriptor, status)

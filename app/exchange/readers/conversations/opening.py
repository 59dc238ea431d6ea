"""Decides whether a path holds conversations."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from app.exchange.readers import mcp_memory, plain_csv, plain_json
from app.exchange.readers.conversations.detection import detect
from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.places import files_in, is_compressed, places_in
from app.exchange.readers.conversations.reading import (
    BookmarkOf,
    ConversationReading,
    named,
    refusal,
)
from app.exchange.readers.document import Document
from app.exchange.readers.text import decode
from app.progress import Progress
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

_HEAD_BYTES = 256 * 1024
_OWN_EXPORT = re.compile(r'"format"\s*:\s*"memlens-export"')


@dataclass(frozen=True, slots=True)
class ConversationFile:
    path: Path
    # Of a folder or a zip, that of its first conversations. Each Transcript has its own.
    format: SourceFormat

    def read(
        self, progress: Progress, bookmark_of: BookmarkOf = lambda path: None
    ) -> ConversationReading:
        return ConversationReading(self.path, self.format, progress, bookmark_of)


def open_conversations(path: Path) -> ConversationFile | None:
    """None leaves the path to the readers of memories, which also explain a bad path.

    Raises InvalidInputError for a part of an export that holds nothing to read, or a bad zip.
    """
    try:
        format_ = _folder_format(path) if path.is_dir() else _file_format(path)
    except InvalidInputError as error:
        raise refusal(path, str(error)) from None
    except (OSError, ValueError):
        return None
    return ConversationFile(path, format_) if format_ else None


def _folder_format(folder: Path) -> SourceFormat | None:
    for path, _ in files_in(folder, Progress()):
        with suppress(InvalidInputError):
            if format_ := _first_format(path):
                return format_
    return None


def _file_format(path: Path) -> SourceFormat | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if not is_compressed(head) and _holds_memories(head):
        return None
    return _first_format(path)


def _first_format(path: Path) -> SourceFormat | None:
    failure = None
    with closing(places_in(path, lambda count: None)) as places:
        for place in places:
            try:
                if found := detect(place, Findings()):
                    return found.format
            except InvalidInputError as error:
                failure = failure or named(place.inside, str(error))
    if failure:
        raise InvalidInputError(failure)
    return None


def _holds_memories(head: bytes) -> bool:
    """Asks the readers of memories, so that no file of theirs is taken from them."""
    try:
        document = Document(decode(head)[0], Progress())
    except InvalidInputError:
        return False
    if _OWN_EXPORT.search(document.text):
        return True
    for read in (plain_csv.read, mcp_memory.read, plain_json.read):
        with suppress(InvalidInputError):
            reading = read(document, Progress())
            if reading and (reading.items or reading.entities):
                return True
    return False

"""Offers a file to each reader in turn. A new format is a new entry in _READERS."""

from collections.abc import Callable
from pathlib import Path

from app.exchange.readers import mcp_memory, memlens_export, plain_csv, plain_json
from app.exchange.readers.document import Document
from app.exchange.readers.files import load_bytes
from app.exchange.readers.foreign import refuse_binary, unreadable
from app.exchange.readers.notes import claude_ai, single
from app.exchange.readers.programs import graphiti, letta, mem0, openmemory
from app.exchange.readers.programs.databases import is_database, read_database
from app.exchange.readers.refusal import CannotImportError
from app.exchange.readers.text import decode
from app.exchange.reading import Reading
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

# A reader returns None when the document is not in its format.
Reader = Callable[[Document, Progress], Reading | None]

_READERS: tuple[Reader, ...] = (
    single.read_showing_code,
    memlens_export.read,
    plain_csv.read,
    mcp_memory.read,
    mem0.read,
    openmemory.read,
    letta.read,
    graphiti.read,
    claude_ai.read,
    plain_json.read,
    single.read,
)
_CAUSES_NAMED = 3


def read_file(path: Path, progress: Progress) -> Reading:
    """Raises InvalidInputError when nothing in the file can be imported."""
    progress.report(tr("Opening the file"))
    try:
        return read_bytes(load_bytes(path), progress, path.name, path)
    except InvalidInputError as error:
        raise CannotImportError(path, str(error)) from None


def read_bytes(
    data: bytes, progress: Progress, name: str = "", path: Path | None = None
) -> Reading:
    """`path` is set when the bytes are those of a file on disk."""
    if is_database(data):
        stored = read_database(data, path, progress)
        _require_content(stored)
        return stored
    refuse_binary(data)
    text, notes = decode(data)
    document = Document(text, progress, name, path)
    for reader in _READERS:
        if reading := reader(document, progress):
            reading.notes[:0] = notes
            reading.problems.sort(key=lambda problem: problem.line)
            _require_content(reading)
            return reading
    raise unreadable(document)


def _require_content(reading: Reading) -> None:
    if reading.holds_anything:
        return
    if not reading.problems:
        raise InvalidInputError(tr("It holds no memories."))
    causes = [
        tr("Line {line}: {message}", line=each.line, message=each.message)
        for each in reading.problems[:_CAUSES_NAMED]
    ]
    if more := len(reading.problems) - len(causes):
        causes.append(tr("And {more:,} more.", more=more))
    raise InvalidInputError(" ".join([tr("Nothing in it could be read."), *causes]))

"""One file of notes or a pasted text: tells which program's it is, and reads it as that."""

import re
from pathlib import Path, PurePosixPath

from app.exchange.readers.document import Document
from app.exchange.readers.foreign import seems_to_be
from app.exchange.readers.notes import (
    basic_memory,
    claude_code,
    instructions,
    markdown,
    memory_list,
    openclaw,
    projects,
)
from app.exchange.readers.notes.grouping import is_claude_folder
from app.exchange.readers.notes.lines import outside_code
from app.exchange.readers.notes.note import SUFFIXES, Collector, Note, plain_name
from app.exchange.readers.notes.other_text import other_than_notes
from app.exchange.readers.notes.shelf import Shelf, place_of
from app.exchange.reading import Reading
from app.progress import Progress
from store.vocabulary import SourceFormat

_WRAPPED_JSON = re.compile(r'\s*+"\{.{0,20}\\"')
_JSON_LINE = re.compile(r'\s*+(?:\{\s*+"|\[\s*+\{)')
_HEADING_OR_ITEM = re.compile(r"#{1,6} |[-*+] ")


def read(document: Document, progress: Progress) -> Reading | None:
    """Takes any text that reads as notes, so it is the last reader to be asked."""
    text = document.text.rstrip("\x00")
    if document.starts_as_json or not text.strip() or "\x00" in text or _WRAPPED_JSON.match(text):
        return None
    note = Note(text, progress, document.name)
    if what := other_than_notes(note):
        if what == "damaged JSON" and document.json:
            return None  # Its fields may tell whose it is.
        raise seems_to_be(what)
    # Inside a zip, the path may be that of the zip.
    path = document.path if document.path and document.path.name == document.name else None
    place = place_of(path) if path else PurePosixPath(document.name or "pasted")
    return read_note(note, place, Shelf(progress, on_disk=path is not None), set())


def read_showing_code(document: Document, progress: Progress) -> Reading | None:
    """Takes Markdown with a code block before another reader takes the JSON or table in it."""
    head = document.text[:100_000]
    if document.starts_as_json or not ("```" in head or "~~~" in head):
        return None
    prose = [line for _, line in outside_code(head.split("\n")) if line.strip()]
    named = plain_name(document.name).endswith(SUFFIXES)
    marked = sum(bool(_HEADING_OR_ITEM.match(line)) for line in prose)
    written = bool(prose) if named else marked > 0 and len(prose) > 2
    # Records with a line or two of chat around their fence are still records.
    return read(document, progress) if written and not any(map(_JSON_LINE.match, prose)) else None


def read_note(note: Note, place: PurePosixPath, shelf: Shelf, seen: set[object]) -> Reading:
    format_, folder = _format_of(note, place, shelf), Path(place.parent)
    if format_ is SourceFormat.INSTRUCTIONS:
        likely = projects.of_repository(folder) if shelf.on_disk else ()
        return instructions.read(note, place, shelf, likely, seen)
    into = Collector(Reading(format_), note)
    match format_:
        case SourceFormat.CLAUDE_CODE_MEMORY:
            into.likely = projects.of_memory_folder(folder) if shelf.on_disk else ()
            _collect_claude_code(into, place, shelf)
        case SourceFormat.OPENCLAW:
            openclaw.collect(into)
        case SourceFormat.BASIC_MEMORY:
            basic_memory.collect(into, {})
        case SourceFormat.MEMORY_LIST:
            memory_list.collect(into)
        case _:
            markdown.collect(into)
    return into.reading


def _collect_claude_code(into: Collector, place: PurePosixPath, shelf: Shelf) -> None:
    if not claude_code.is_index(into.note):
        claude_code.collect(into)
        return
    claude_code.collect_index(into, shelf, place.parent)
    if not into.reading.items:
        into.problem(1, "It only lists other notes. Import the folder that it is in.")


def _format_of(note: Note, place: PurePosixPath, shelf: Shelf) -> SourceFormat:
    """What a file says of itself counts most, then its name and place, then how it reads."""
    if claude_code.is_typed(note) or claude_code.is_index(note):
        return SourceFormat.CLAUDE_CODE_MEMORY
    if instructions.is_named_so(place) or instructions.says_so(note):
        return SourceFormat.INSTRUCTIONS
    if is_claude_folder(place.parent):
        return SourceFormat.CLAUDE_CODE_MEMORY
    if basic_memory.says_so(note) and not openclaw.day_of(note.base):
        return SourceFormat.BASIC_MEMORY
    beside = (place.parent / name for name in ("USER.md", "SOUL.md"))
    in_workspace = openclaw.is_workspace_name(place.parent) or any(map(shelf.has, beside))
    if openclaw.says_so(note) or (in_workspace and note.base in openclaw.MEMORY_FILES):
        return SourceFormat.OPENCLAW
    if memory_list.says_so(note):
        return SourceFormat.MEMORY_LIST
    if instructions.reads_so(note):
        return SourceFormat.INSTRUCTIONS
    return SourceFormat.MEMORY_LIST if memory_list.reads_so(note) else SourceFormat.MARKDOWN

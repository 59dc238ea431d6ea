"""Reads what the owner chose to import. None of this needs a vault."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.bulk import full_collections_postponed
from app.exchange.exported import ExportFile, parse_export
from app.exchange.readers.candidates import HEAD_BYTES, shows_a_store
from app.exchange.readers.conversations import (
    BookmarkOf,
    ConversationFile,
    ConversationReading,
    open_conversations,
)
from app.exchange.readers.conversations.places import is_compressed
from app.exchange.readers.formats import read_bytes
from app.exchange.readers.limits import MAX_PASTED_CHARACTERS
from app.exchange.readers.stores import head_of, read_stores
from app.exchange.reading import Reading
from app.exchange.sources import PASTED
from app.exchange.transcript import Transcript
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

# A Letta file has a list of messages too.
_ANY_MESSAGES = (SourceFormat.CONVERSATIONS, SourceFormat.OPENAI_MESSAGES)


@dataclass(frozen=True, slots=True)
class LoadedFile:
    path: Path
    # The first of `readings`, or an empty one when there are only conversations.
    reading: Reading
    export: ExportFile | None
    # These are read only as they are stored.
    conversations: ConversationFile | None = None
    readings: tuple[Reading, ...] = field(default=())

    def __post_init__(self) -> None:
        if not (self.readings or self.conversations):
            placed = replace(self.reading, path=self.path)
            object.__setattr__(self, "readings", (placed,))

    @property
    def can_be_linked(self) -> bool:
        return not self.export and any(one.path for one in self.readings)


@full_collections_postponed()
def load_file(path: Path, progress: Progress | None = None) -> LoadedFile:
    """A file, a folder or a zip."""
    progress, path = progress or Progress(), path.expanduser().absolute()
    head = head_of(path, HEAD_BYTES)
    holds_files = path.is_dir() or is_compressed(head)
    try:
        conversations = open_conversations(path)
    except InvalidInputError:
        if holds_files and (known := read_stores(path, progress, only_known=True)):
            return _loaded(path, known, None, progress)
        if not shows_a_store(head):
            raise
        conversations = None
    if conversations is None:
        return _loaded(path, _stores_at(path, progress), None, progress)
    if holds_files:
        return _loaded(path, read_stores(path, progress, only_known=True), conversations, progress)
    if conversations.format in _ANY_MESSAGES and (stores := _if_a_store(path, head, progress)):
        return _loaded(path, stores, None, progress)
    return _loaded(path, [], conversations, progress)


def load_files(paths: Sequence[Path], progress: Progress | None = None) -> LoadedFile:
    """Several as one import."""
    progress = progress or Progress()
    files = [load_file(path, progress) for path in dict.fromkeys(paths)]
    if not files:
        raise InvalidInputError(tr("Nothing was chosen to import."))
    if len(files) == 1:
        return files[0]
    if any(file.export for file in files):
        raise InvalidInputError(tr("A Memlens export must be imported by itself."))
    on_disk = [found for file in files if (found := _on_disk(file.conversations))]
    if len(on_disk) > 1:
        raise InvalidInputError(
            tr("Several of these hold conversations. Import them one at a time, or their folder.")
        )
    # A folder may be chosen together with something in it.
    firsts = {one.path: file for file in reversed(files) for one in file.readings}
    readings = [one for file in files for one in file.readings if firsts[one.path] is file]
    return _loaded(files[0].path, readings, next(iter(on_disk), None), progress)


def load_text(text: str, progress: Progress | None = None) -> LoadedFile:
    if len(text) > MAX_PASTED_CHARACTERS:
        raise InvalidInputError(
            tr(
                "That is more than {max_pasted_characters:,} characters. Save it as a file "
                "instead.",
                max_pasted_characters=MAX_PASTED_CHARACTERS,
            )
        )
    progress = progress or Progress()
    try:
        reading = read_bytes(text.encode(errors="replace"), progress)
    except InvalidInputError as error:
        raise InvalidInputError(tr("Cannot import the pasted text. {error}", error=error)) from None
    return _loaded(Path(PASTED), [reading], None, progress)


def _stores_at(path: Path, progress: Progress) -> list[Reading]:
    """Whoever picks Claude Code's index means the notes that it lists."""
    try:
        return read_stores(path, progress)
    except InvalidInputError:
        if path.name.lower() != "memory.md" or not path.is_file():
            raise
        beside = read_stores(path.parent, progress, only_known=True)
        for reading in beside:
            if reading.path == path.parent and reading.counts.get("index_links") and reading.items:
                reading.notes.insert(
                    0, tr("{name} only lists notes, so its folder was read.", name=path.name)
                )
                return [reading]
        raise


def _if_a_store(path: Path, head: bytes, progress: Progress) -> list[Reading]:
    try:
        readings = read_stores(path, progress) if shows_a_store(head) else []
    except InvalidInputError:
        return []
    return [one for one in readings if one.format is SourceFormat.LETTA]


def _loaded(
    path: Path, found: Sequence[Reading], on_disk: ConversationFile | None, progress: Progress
) -> LoadedFile:
    first = found[0].export if found else None
    export = parse_export(first, progress) if first else None
    readings = tuple(replace(one, export=None) for one in found)
    conversations = on_disk
    if held := tuple(transcript for one in readings for transcript in one.transcripts):
        format_ = on_disk.format if on_disk else held[0].format
        conversations = _WithHeld(on_disk.path if on_disk else path, format_, held, on_disk)
    if conversations and not readings:
        return LoadedFile(path, Reading(conversations.format), None, conversations)
    return LoadedFile(path, readings[0], export, conversations, readings)


def _on_disk(conversations: ConversationFile | None) -> ConversationFile | None:
    return conversations.on_disk if isinstance(conversations, _WithHeld) else conversations


@dataclass(frozen=True, slots=True)
class _WithHeld(ConversationFile):
    """Conversations that were read with their file's memories, and any that are still on disk."""

    held: tuple[Transcript, ...]
    on_disk: ConversationFile | None

    def read(
        self, progress: Progress, bookmark_of: BookmarkOf = lambda path: None
    ) -> ConversationReading:
        return _HeldReading(self, progress, bookmark_of)


class _HeldReading(ConversationReading):
    def __init__(self, file: _WithHeld, progress: Progress, bookmark_of: BookmarkOf) -> None:
        super().__init__(file.path, file.format, progress, bookmark_of)
        self._held, self._reads_disk = file.held, file.on_disk is not None

    def __iter__(self) -> Iterator[Transcript]:
        yield from self._held
        if self._reads_disk:
            yield from super().__iter__()

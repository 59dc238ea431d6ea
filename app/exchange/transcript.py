"""What a reader makes of a conversation, before the gate has seen it."""

from dataclasses import dataclass
from pathlib import Path

from store.records import Moment
from store.vocabulary import SourceFormat


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    # Tool results, injected instructions and summaries are no turns at all.
    by_person: bool = True
    # The message's own id, and its writer's name, where the file gives them.
    ref: str | None = None
    speaker: str | None = None
    said_at: Moment | None = None


@dataclass(frozen=True, slots=True)
class Bookmark:
    """How far a file that may grow has been read."""

    offset: int
    # A hash of bytes before the offset, which shows whether it is still the same file.
    mark: bytes


@dataclass(frozen=True, slots=True, kw_only=True)
class Transcript:
    # The file on disk: the zip, for what lies inside one.
    path: Path
    format: SourceFormat
    turns: tuple[Turn, ...]
    ref: str | None = None
    title: str | None = None
    started_at: Moment | None = None
    # Where the agent worked.
    folder: str | None = None
    # The program was told not to remember it, so nothing in it is suggested.
    off_the_record: bool = False
    bookmark: Bookmark | None = None
    # The turns are only those after the bookmark that the reader was given.
    resumed: bool = False

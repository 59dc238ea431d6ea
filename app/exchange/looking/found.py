"""A place where memory may lie, and one where it does."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from store.vocabulary import SourceFormat

NOTES = ("*.md",)


@dataclass(frozen=True, slots=True)
class Candidate:
    program: str
    title: str
    path: Path
    format: SourceFormat
    # For a folder: the names of the files that make it worth listing, in lower case.
    holding: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FoundSource:
    program: str
    title: str
    path: Path
    # Going by its place and name. Reading it may show otherwise.
    format: SourceFormat
    # For a folder, when the newest of its files changed.
    changed_at: datetime | None
    conversations: bool
    # All or part of it was imported before.
    imported: bool

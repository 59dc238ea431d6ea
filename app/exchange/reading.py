"""What a reader makes of a file, before anything is stored."""

from dataclasses import dataclass, field
from typing import Any

from app.review.proposal import EntityRef, Proposal
from store.vocabulary import SourceFormat


@dataclass(frozen=True, slots=True)
class Problem:
    """A part of the file that was left out. `line` counts from 1, as an editor does."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Item:
    line: int
    proposal: Proposal


@dataclass(slots=True)
class Reading:
    format: SourceFormat
    items: list[Item] = field(default_factory=list)
    # Named by the file itself, so kept even when no memory is about them.
    entities: list[EntityRef] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # What the owner should know although nothing was left out, such as an ignored column.
    notes: list[str] = field(default_factory=list)
    # The parsed document, when the file is a Memlens export.
    export: dict[str, Any] | None = None

"""What a reader makes of a file, before anything is stored."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.exchange.transcript import Transcript
from app.review.proposal import EntityRef, Proposal, Standing
from store.vocabulary import SourceFormat


@dataclass(frozen=True, slots=True)
class Problem:
    """A part of the file that was left out. `line` counts from 1, as an editor does."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class FreeText:
    """Clues to whom a statement is about, where the file does not say so outright."""

    # The note's title and the headings above it, outermost first.
    headings: tuple[str, ...] = ()
    # The list or note is about the owner, unless the statement names someone else.
    about_owner: bool = False
    # What its place suggests, such as the project whose folder it lies in.
    likely: tuple[EntityRef, ...] = ()


@dataclass(frozen=True, slots=True)
class Item:
    # In a database, the row.
    line: int
    proposal: Proposal
    # Where it ends, when that is further down.
    last_line: int | None = None
    # None for the reading's own file. Else the way to it from the reading's folder or zip, or
    # from the folder that its file is in.
    file: str | None = None
    # The other program's id for it, which stays when it is reworded.
    key: str | None = None
    # Set when people and projects should be looked for in the statement.
    free_text: FreeText | None = None

    @property
    def standing(self) -> Standing:
        return self.proposal.past.standing if self.proposal.past else Standing.IN_USE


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
    # The file, folder or zip that gives these items when it is read again. None when pasted.
    path: Path | None = None
    # What it holds in the other program's own terms, such as {"blocks": 2, "agents": 1}.
    counts: dict[str, int] = field(default_factory=dict)
    # Conversations that the file holds beside its memories.
    transcripts: list[Transcript] = field(default_factory=list)

    @property
    def holds_anything(self) -> bool:
        return bool(self.items or self.entities or self.transcripts) or self.export is not None

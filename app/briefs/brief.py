"""What is asked of a brief, and what it is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import Kind

# At most 6,000 characters: Claude Code shows no more than 10,000 of what a hook prints.
DEFAULT_BUDGET = 1_500
# A larger budget counts as this one.
MOST_BUDGET = 50_000
LONGEST_TOPIC = 2_000
MOST_FILES = 200
LONGEST_PATH = 4_096


class Heading(StrEnum):
    """In the order of the brief."""

    PINNED = "Pinned"
    TASK = "For the task at hand"
    DECISIONS = "Decisions"
    CONSTRAINTS = "Constraints"
    OPEN_LOOPS = "Open loops"
    CONFLICTS = "Unsettled conflicts"
    LESSONS = "Lessons"
    PREFERENCES = "Preferences"
    FACTS = "Facts and links"


HEADINGS = {
    Kind.DECISION: Heading.DECISIONS,
    Kind.CONSTRAINT: Heading.CONSTRAINTS,
    Kind.OPEN_LOOP: Heading.OPEN_LOOPS,
    Kind.EPISODE: Heading.LESSONS,
    Kind.PREFERENCE: Heading.PREFERENCES,
    Kind.FACT: Heading.FACTS,
}


@dataclass(frozen=True, slots=True, repr=False)
class BriefRequest:
    budget: int = DEFAULT_BUDGET
    topic: str | None = None
    files: tuple[str, ...] = ()
    # For a file that is read at any time: triggers hold nothing back, and the inbox goes unsaid.
    everything: bool = False

    def __post_init__(self) -> None:
        if self.budget < 1:
            raise InvalidInputError(tr("The budget must be a whole number of tokens, 1 or more."))
        if len(self.topic or "") > LONGEST_TOPIC:
            raise InvalidInputError(
                tr(
                    "A topic can have at most {longest_topic:,} characters.",
                    longest_topic=LONGEST_TOPIC,
                )
            )
        if len(self.files) > MOST_FILES:
            raise InvalidInputError(
                tr("A brief can be asked for at most {most_files} files.", most_files=MOST_FILES)
            )
        if any(len(path) > LONGEST_PATH for path in self.files):
            raise InvalidInputError(
                tr(
                    "A file’s path can have at most {longest_path:,} characters.",
                    longest_path=LONGEST_PATH,
                )
            )


@dataclass(frozen=True, slots=True, repr=False)
class Entry:
    """One memory, with all that must be read together with it. No text has a line break."""

    memory_id: str
    statement: str
    # Hedges, the deadline, the link, when it applies.
    notes: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        added = "; ".join((*self.notes, *(f"exception: {case}" for case in self.exceptions)))
        return f"{self.statement} ({added})" if added else self.statement


@dataclass(frozen=True, slots=True, repr=False)
class Line:
    """One memory, or the sides of a conflict."""

    entries: tuple[Entry, ...]

    @property
    def memory_ids(self) -> tuple[str, ...]:
        return tuple(entry.memory_id for entry in self.entries)

    @property
    def disputed(self) -> bool:
        return len(self.entries) > 1

    @property
    def text(self) -> str:
        sides = " VERSUS ".join(entry.text for entry in self.entries)
        return f"In conflict, so ask before relying on one: {sides}" if self.disputed else sides


@dataclass(frozen=True, slots=True, repr=False)
class Section:
    title: Heading
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True, repr=False)
class LeftOut:
    """Counts only what the caller may read."""

    # What a larger budget would bring, and how many of those are pinned.
    for_room: Mapping[Kind, int] = field(default_factory=dict)
    pinned: int = 0
    # What waits on a trigger, and the commonest of those triggers.
    on_triggers: int = 0
    triggers: tuple[str, ...] = ()
    # What gives way to a weightier memory, or repeats one that is shown.
    outweighed: int = 0
    # Personal memories that have no bearing on a project.
    personal: int = 0

    @property
    def total(self) -> int:
        return sum(self.for_room.values()) + self.on_triggers + self.outweighed + self.personal


@dataclass(frozen=True, slots=True)
class Waiting:
    """The proposals in the inbox that the caller may know of."""

    total: int = 0
    # None in the personal brief.
    in_project: int | None = None


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Brief:
    text: str
    tokens: int
    # The text is the opening, the sections and the closing sentences.
    opening: str
    sections: tuple[Section, ...]
    closing: tuple[str, ...]
    left_out: LeftOut
    # Proposals in the inbox.
    waiting: int

    @property
    def memory_ids(self) -> tuple[str, ...]:
        lines = (line for section in self.sections for line in section.lines)
        return tuple(dict.fromkeys(id_ for line in lines for id_ in line.memory_ids))

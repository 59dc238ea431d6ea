"""What an audit finds, and the fix that goes with each."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.translation import Words, marked


class Question(StrEnum):
    """In the order in which they are answered."""

    STORED = auto()
    SENSITIVE = auto()
    OVERDUE = auto()
    ACCESS = auto()
    COPIES = auto()
    DERIVED = auto()
    LOG = auto()

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = Words(
    {
        Question.STORED: marked("What is stored, and about whom?"),
        Question.SENSITIVE: marked("What is sensitive, or lacks consent?"),
        Question.OVERDUE: marked("What is overdue?"),
        Question.ACCESS: marked("What can agents read, and what did they read?"),
        Question.COPIES: marked("Which copies lie outside the vault?"),
        Question.DERIVED: marked("Do the indexes and summaries match what is stored?"),
        Question.LOG: marked("Is the activity log unaltered?"),
    }
)


class Level(StrEnum):
    # A promise of the vault's, or a decision of the owner's, is not being kept.
    PROBLEM = auto()
    # It may be just as the owner wants it.
    NOTE = auto()


class Remedy(StrEnum):
    AGREE = auto()
    NEVER_STORE = auto()
    FORGET_PERSON = auto()
    FORGET_MEMORIES = auto()
    OPEN_PERSON = auto()
    REPORT_ON_PERSON = auto()
    OPEN_MEMORY = auto()
    SHARE = auto()
    OPEN_RULES = auto()
    ERASE_OVERDUE = auto()
    REVIEW = auto()
    CHECK_ERASURE = auto()
    OPEN_RECEIPT = auto()
    REPLAY = auto()
    BACK_UP = auto()
    OPEN_BACKUPS = auto()
    CHANGE_ACCESS = auto()
    OPEN_AGENT_LOG = auto()
    REVOKE = auto()
    STOP_MODEL = auto()
    DELETE_COPY = auto()
    UNLIST_COPY = auto()
    OPEN_SOURCE = auto()
    STOP_INDEX_FILE = auto()
    REBUILD = auto()
    OPEN_ACTIVITY = auto()
    OPEN_DOCTOR = auto()


@dataclass(frozen=True, slots=True)
class Fix:
    remedy: Remedy
    # What its button says.
    label: str
    # It names records by id, which needs no quoting and leaves no name in a shell's history.
    command: str
    # What it acts on.
    ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Case:
    """One person, agent, file or receipt. Only here may a finding have a name or a path."""

    name: str
    detail: str
    fixes: tuple[Fix, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    code: str
    question: Question
    level: Level
    count: int
    title: str
    # Why it matters, and what to do.
    advice: str
    # For the whole finding. Each case has its own.
    fixes: tuple[Fix, ...] = ()
    cases: tuple[Case, ...] = ()

    @property
    def first_fix(self) -> Fix:
        return (self.fixes or self.cases[0].fixes)[0]


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


# Kept for programs written against an earlier release.
def agreeing(number: int, singular: str, plural: str) -> str:
    """The word that goes with a count, such as "has" or "have"."""
    return singular if number == 1 else plural

"""What any route hands to intake: a memory that is not stored yet."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from app.selection.scores import Score
from store.records import ExceptionCase, Moment
from store.vocabulary import Authority, Certainty, EntityKind, Kind, SourceType

# The fields that a proposal and a stored memory have in common.
CONTENT_FIELDS = (
    *("statement", "relation", "kind", "attribute", "value", "exceptions", "certainty"),
    *("authority", "source_type", "sensitive", "pinned", "said_at", "expires", "link", "triggers"),
)


@dataclass(frozen=True, slots=True)
class EntityRef:
    """A person, project, organisation or thing by name. It is created when it is unknown."""

    name: str
    kind: EntityKind = EntityKind.PERSON
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Heard:
    """Where a stored conversation has the quote. With no message, it was sought there in vain."""

    message_id: str | None
    source_id: str | None = None
    salience: Score | None = None
    carry: Score | None = None


class Standing(StrEnum):
    """What another program makes of a memory in its files."""

    IN_USE = "in_use"
    # Archived, paused or marked as ended.
    SHELVED = "shelved"
    DELETED = "deleted"


@dataclass(frozen=True, slots=True)
class Wording:
    statement: str
    written_at: Moment | None = None


@dataclass(frozen=True, slots=True)
class Past:
    """What became of a memory in the program that it comes from."""

    standing: Standing = Standing.IN_USE
    # When it was shelved or deleted.
    ended_at: Moment | None = None
    # Before the present one, oldest first.
    wordings: tuple[Wording, ...] = ()


@dataclass(frozen=True, slots=True)
class Proposal:
    statement: str
    subject: EntityRef | None = None
    project: str | None = None
    # A relation reads: subject, relation, object.
    relation: str | None = None
    object: EntityRef | None = None
    kind: Kind = Kind.FACT
    attribute: str | None = None
    value: str | None = None
    exceptions: tuple[ExceptionCase, ...] = ()
    certainty: Certainty = Certainty.FIRM
    authority: Authority = Authority.STATEMENT
    source_type: SourceType = SourceType.EXPLICIT
    sensitive: bool = False
    pinned: bool = False
    said_at: Moment | None = None
    valid_from: Moment | None = None
    expires: Moment | None = None
    milestone: str | None = None
    link: str | None = None
    triggers: tuple[str, ...] = ()
    replaces: str | None = None
    source_ref: str | None = None
    speaker: str | None = None
    quote: str | None = None
    heard: Heard | None = None
    past: Past | None = None
    # The source itself says when it was true, so being said begins nothing, and the same words
    # for another period are another memory.
    has_period: bool = False

    @property
    def in_use(self) -> bool:
        return self.past is None or self.past.standing is Standing.IN_USE

    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CONTENT_FIELDS}

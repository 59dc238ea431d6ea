"""The records that the store hands out: frozen, and safe to pass between threads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, make_dataclass
from datetime import date, datetime
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from store.vocabulary import (
    Action,
    Authority,
    Certainty,
    Consent,
    EntityKind,
    Flag,
    Kind,
    SourceFormat,
    SourceType,
    Status,
    Worth,
)

# A calendar date, or an instant with its offset. Neither is ever converted to the other.
Moment: TypeAlias = date | datetime

R = TypeVar("R")


class ExceptionCase(NamedTuple):
    """A narrower case and what holds there."""

    text: str
    until: Moment | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Versioned:
    """A record whose earlier states are kept. `action` made this revision."""

    id: str
    revision: int = 1
    action: Action
    changed_by: str
    changed_at: datetime
    created_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity(Versioned):
    kind: EntityKind
    name: str
    aliases: tuple[str, ...] = ()
    note: str | None = None
    retired: bool = False
    merged_into: str | None = None
    consent: Consent = Consent.NOT_ASKED
    closed: bool = False
    folders: tuple[str, ...] = ()
    source_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Memory(Versioned):
    statement: str
    status: Status
    kind: Kind = Kind.FACT
    subject_id: str | None = None
    relation: str | None = None
    object_id: str | None = None
    project_id: str | None = None
    attribute: str | None = None
    value: str | None = None
    exceptions: tuple[ExceptionCase, ...] = ()
    source_type: SourceType = SourceType.EXPLICIT
    authority: Authority = Authority.STATEMENT
    certainty: Certainty = Certainty.FIRM
    sensitive: bool = False
    pinned: bool = False
    flags: tuple[Flag, ...] = ()
    reason: str | None = None
    said_at: Moment | None = None
    valid_from: Moment | None = None
    valid_until: Moment | None = None
    believed_from: datetime | None = None
    believed_until: datetime | None = None
    base_confidence: float
    confirmed_at: datetime
    expires: Moment | None = None
    review_on: Moment | None = None
    milestone_id: str | None = None
    snoozed_until: datetime | None = None
    set_aside_at: datetime | None = None
    first_seen_at: datetime | None = None
    replaces_id: str | None = None
    derived_from_id: str | None = None
    link: str | None = None
    triggers: tuple[str, ...] = ()
    salience: float | None = None
    salience_reasons: tuple[str, ...] = ()
    carry: float | None = None
    carry_reasons: tuple[str, ...] = ()
    # Only what agents propose is judged.
    worth: Worth | None = None
    # A correction names one memory that it replaces, but may have superseded several.
    replaced_by_id: str | None = None

    @property
    def entity_ids(self) -> set[str]:
        return {id_ for id_ in (self.subject_id, self.object_id, self.project_id) if id_}


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    id: str
    memory_id: str
    recorded_at: datetime
    source_id: str | None = None
    agent_id: str | None = None
    message_id: str | None = None
    source_ref: str | None = None
    speaker: str | None = None
    said_at: Moment | None = None
    quote: str | None = None
    # None: there was no source to look in.
    quote_found: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    id: str
    path: str
    format: SourceFormat
    imported_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Milestone:
    id: str
    project_id: str
    name: str
    completed_at: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Agent:
    id: str
    name: str
    created_at: datetime


def from_values(record_type: type[R], values: Iterable[Any]) -> R:
    """In the order of its fields, for records with slots and no post-init."""
    loose_type: Any = record_type
    record = _thawed(loose_type)(*values)
    record.__class__ = record_type
    return cast(R, record)


def from_columns(record_type: type[R], columns: Sequence[Sequence[Any]]) -> list[R]:
    """`from_values` for many, given all their values of each field."""
    return [from_values(record_type, values) for values in zip(*columns, strict=True)]


def altered(record: R, /, **changes: Any) -> R:
    """`dataclasses.replace` in a fraction of the time."""
    record_type: Any = type(record)
    thawed = _thawed(record_type)
    copy = thawed(*thawed.values_of(record))
    for name, value in changes.items():
        setattr(copy, name, value)
    copy.__class__ = record_type
    return cast(R, copy)


@cache
def _thawed(record_type: Any) -> Any:
    """A subclass that is not frozen, and so is filled ten times as fast."""
    names = [field.name for field in fields(record_type)]
    members = {
        "__slots__": (),
        "__init__": vars(make_dataclass("Plain", names))["__init__"],
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
        "values_of": attrgetter(*names),
    }
    return type(record_type.__name__, (record_type,), members)

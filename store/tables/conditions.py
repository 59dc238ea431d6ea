"""What can be asked of a memory, and the SQL for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from sqlalchemy import ColumnElement, and_, false, not_, or_, select, true

from store.schema import evidence, memories, proposals, shares
from store.tables.base import among
from store.tables.memories import about
from store.tables.search_index import memory_search
from store.tables.times import believed_at, dated_by, true_at
from store.vocabulary import Kind, Status


@dataclass(frozen=True, slots=True)
class Terms:
    """Index terms next to each other. With `prefix`, the last may go on."""

    terms: tuple[str, ...]
    prefix: bool = False


@dataclass(frozen=True, slots=True)
class About:
    entity_ids: frozenset[str]


@dataclass(frozen=True, slots=True)
class FromSource:
    source_id: str


@dataclass(frozen=True, slots=True)
class Snoozed:
    at: datetime


@dataclass(frozen=True, slots=True)
class Readable:
    """Within these scopes, and either not sensitive or open to this reader."""

    # None is every project.
    project_ids: frozenset[str] | None = None
    personal: bool = True
    sensitive: bool = True
    # The sensitive memories that are shared with this agent count too.
    agent_id: str | None = None


@dataclass(frozen=True, slots=True)
class InScope:
    """In exactly one of these projects; with none, personal."""

    project_ids: frozenset[str]


@dataclass(frozen=True, slots=True)
class ProposedBy:
    agent_id: str


@dataclass(frozen=True, slots=True)
class Cites:
    """Its evidence has this source reference."""

    source_ref: str


@dataclass(frozen=True, slots=True)
class WithId:
    ids: frozenset[str]


@dataclass(frozen=True, slots=True)
class TrueAt:
    """Known, by now, to have held at that moment."""

    at: datetime
    retired: bool = False


@dataclass(frozen=True, slots=True)
class BelievedAt:
    at: datetime


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Without:
    part: "Condition"


Condition: TypeAlias = (
    Terms
    | About
    | FromSource
    | Snoozed
    | Readable
    | InScope
    | ProposedBy
    | Cites
    | WithId
    | TrueAt
    | BelievedAt
    | Status
    | Kind
    | AllOf
    | AnyOf
    | Without
)


def conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, AllOf):
        for part in condition.parts:
            yield from conjuncts(part)
    else:
        yield condition


def match_query(condition: Condition) -> str | None:
    """The condition in FTS5's language, when it is about words alone."""
    if isinstance(condition, Terms):
        quoted = " ".join(condition.terms).replace('"', '""')
        return f'"{quoted}"' + ("*" if condition.prefix else "")
    if isinstance(condition, AllOf | AnyOf) and condition.parts:
        queries = [query for part in condition.parts if (query := match_query(part))]
        if len(queries) == len(condition.parts):
            return "(" + (" AND " if isinstance(condition, AllOf) else " OR ").join(queries) + ")"
    return None


def matches(query: str) -> ColumnElement[bool]:
    return memory_search.c.memory_search.match(query)


def clause(condition: Condition) -> ColumnElement[bool]:
    if query := match_query(condition):
        return memories.c.seq.in_(select(memory_search.c.rowid).where(matches(query)))
    match condition:
        case Status():
            return memories.c.status == condition
        case Kind():
            return memories.c.kind == condition
        case About(entity_ids):
            return about(entity_ids)
        case FromSource(source_id):
            cited = select(evidence.c.memory_id).where(evidence.c.source_id == source_id)
            return memories.c.id.in_(cited)
        case Snoozed(at):
            return and_(memories.c.snoozed_until.is_not(None), memories.c.snoozed_until > at)
        case Readable():
            return _readable(condition)
        case InScope(project_ids):
            project = memories.c.project_id
            return among(project, project_ids) if project_ids else project.is_(None)
        case ProposedBy(agent_id):
            proposed = select(proposals.c.memory_id).where(proposals.c.agent_id == agent_id)
            return memories.c.id.in_(proposed)
        case Cites(source_ref):
            cited = select(evidence.c.memory_id).where(evidence.c.source_ref == source_ref)
            return memories.c.id.in_(cited)
        case WithId(ids):
            return among(memories.c.id, ids)
        case TrueAt(at, retired):
            return and_(true_at(at, retired=retired), dated_by(at))
        case BelievedAt(at):
            return believed_at(at)
        case Without(part):
            return not_(clause(part))
        case AllOf(parts):
            return and_(true(), *map(clause, parts))
        case AnyOf(parts):
            return or_(false(), *map(clause, parts))
    raise TypeError(type(condition))


def in_scope(project: ColumnElement[str], reader: Readable) -> ColumnElement[bool]:
    granted = true() if reader.project_ids is None else among(project, reader.project_ids)
    personal = project.is_(None) if reader.personal else false()
    return or_(and_(project.is_not(None), granted), personal)


def _readable(reader: Readable) -> ColumnElement[bool]:
    scoped = in_scope(memories.c.project_id, reader)
    if reader.sensitive:
        return scoped
    shared = select(shares.c.memory_id).where(shares.c.agent_id == reader.agent_id)
    return and_(scoped, or_(~memories.c.sensitive, memories.c.id.in_(shared)))

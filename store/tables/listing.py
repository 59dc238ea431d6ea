"""Which memories meet a condition, in what order, and how many there are."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Text,
    and_,
    case,
    cast,
    false,
    func,
    literal,
    literal_column,
    not_,
    or_,
    select,
    true,
)

from store.schema import evidence, memories
from store.tables.base import Tables, among
from store.tables.memories import about
from store.tables.search_index import memory_search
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
class AllOf:
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Without:
    part: "Condition"


Condition: TypeAlias = (
    Terms | About | FromSource | Snoozed | Status | Kind | AllOf | AnyOf | Without
)


class Order(Enum):
    """A search for words is always best first instead."""

    NEWEST = auto()
    BY_KIND = auto()
    FLAGGED_FIRST = auto()


class Tally(NamedTuple):
    status: Status
    entity_ids: frozenset[str]
    memories: int


class Listing(Tables):
    def find(
        self, condition: Condition, order: Order = Order.NEWEST, limit: int | None = None
    ) -> list[tuple[str, int]]:
        """Ids with the number of their group: the kind's position, or 0 when flagged."""
        parts = list(_conjuncts(condition))
        searched = list(filter(None, map(_match_query, parts)))
        filters = [_clause(part) for part in parts if not _match_query(part)]
        newest = (memories.c.dated_at.desc(), memories.c.seq.desc())
        if searched:
            # A match in the statement counts for more than one in names and exceptions.
            score = func.bm25(literal_column(memory_search.name), 3.0, 1.0).label("score")
            matching = select(memory_search.c.rowid, score).where(_matches(" AND ".join(searched)))
            hits = matching.cte("hits").prefix_with("MATERIALIZED")
            # Adding 0 makes SQLite walk the hits rather than every memory of a status.
            joined = hits.join(memories, memories.c.seq == hits.c.rowid + 0)
            query = select(memories.c.id, literal(0)).select_from(joined)
            query = query.order_by(hits.c.score, *newest)
        elif order is Order.NEWEST:
            query = select(memories.c.id, literal(0)).order_by(*newest)
        else:
            group = _group(order)
            query = select(memories.c.id, group).order_by(group, *newest)
        rows = self._connection.execute(query.where(*filters).limit(limit))
        return [(id_, group_number) for id_, group_number in rows]

    def count(self, condition: Condition | None = None) -> int:
        query = select(func.count()).select_from(memories).where(_clause(condition or AllOf()))
        return self._connection.execute(query).scalar_one()

    def tallies(self, condition: Condition | None = None) -> list[Tally]:
        """How many memories share each status and set of entities."""
        columns = memories.c
        key = (columns.status, columns.subject_id, columns.object_id, columns.project_id)
        query = select(*key, func.count()).where(_clause(condition or AllOf())).group_by(*key)
        return [
            Tally(status, frozenset(filter(None, (subject, object_, project))), count)
            for status, subject, object_, project, count in self._connection.execute(query)
        ]

    def relation_ids(self, entity_ids: frozenset[str]) -> list[str]:
        ends = or_(
            among(memories.c.subject_id, entity_ids), among(memories.c.object_id, entity_ids)
        )
        query = select(memories.c.id).where(
            ends, memories.c.relation.is_not(None), _unindexed_status(Status.CURRENT)
        )
        return self._strings(query.order_by(memories.c.relation, memories.c.seq))

    def weightiest(self, entity_ids: frozenset[str], limit: int) -> list[str]:
        """The current memories that a summary should lead with. Sensitive ones never do."""
        query = (
            select(memories.c.id)
            .where(about(entity_ids), _unindexed_status(Status.CURRENT), ~memories.c.sensitive)
            .order_by(
                memories.c.pinned.desc(),
                case(_SUMMARY_ORDER, value=memories.c.kind),
                # Roles and other named values say most about who someone is.
                func.coalesce(memories.c.attribute, memories.c.relation).is_(None),
                memories.c.base_confidence.desc(),
                memories.c.dated_at.desc(),
                memories.c.id,
            )
        )
        return self._strings(query.limit(limit))


_SUMMARY_ORDER = {
    Kind.DECISION: 0,
    Kind.CONSTRAINT: 0,
    Kind.FACT: 1,
    Kind.PREFERENCE: 1,
    Kind.OPEN_LOOP: 2,
    Kind.EPISODE: 3,
}


def _group(order: Order) -> ColumnElement[Any]:
    if order is Order.BY_KIND:
        return case({kind: position for position, kind in enumerate(Kind)}, value=memories.c.kind)
    return case((func.length(memories.c.flags) > 0, 0), else_=1)


def _unindexed_status(status: Status) -> ColumnElement[bool]:
    # Most memories are current, so an entity's own index narrows far more.
    return cast(memories.c.status, Text) == status.value


def _conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, AllOf):
        for part in condition.parts:
            yield from _conjuncts(part)
    else:
        yield condition


def _match_query(condition: Condition) -> str | None:
    """The condition in FTS5's language, when it is about words alone."""
    if isinstance(condition, Terms):
        quoted = " ".join(condition.terms).replace('"', '""')
        return f'"{quoted}"' + ("*" if condition.prefix else "")
    if isinstance(condition, AllOf | AnyOf) and condition.parts:
        queries = [query for part in condition.parts if (query := _match_query(part))]
        if len(queries) == len(condition.parts):
            return "(" + (" AND " if isinstance(condition, AllOf) else " OR ").join(queries) + ")"
    return None


def _matches(query: str) -> ColumnElement[bool]:
    return memory_search.c.memory_search.match(query)


def _clause(condition: Condition) -> ColumnElement[bool]:
    if query := _match_query(condition):
        return memories.c.seq.in_(select(memory_search.c.rowid).where(_matches(query)))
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
        case Without(part):
            return not_(_clause(part))
        case AllOf(parts):
            return and_(true(), *map(_clause, parts))
        case AnyOf(parts):
            return or_(false(), *map(_clause, parts))
    raise TypeError(type(condition))

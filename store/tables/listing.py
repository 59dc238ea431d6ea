"""Which memories meet a condition, in what order, and how many there are."""

import json
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Float,
    Integer,
    Select,
    Text,
    case,
    cast,
    func,
    literal,
    or_,
    select,
)

from store.schema import conflicts, memories
from store.stopping import stoppable
from store.tables.base import Tables, among
from store.tables.conditions import (
    About,
    AllOf,
    AnyOf,
    Condition,
    FromSource,
    Snoozed,
    Terms,
    Without,
    clause,
    conjuncts,
    match_query,
)
from store.tables.search_index import scored
from store.tables.summaries import Summaries
from store.vocabulary import Kind, Status

__all__ = [
    "About",
    "AllOf",
    "AnyOf",
    "Condition",
    "FromSource",
    "InboxGroup",
    "Listing",
    "Order",
    "Snoozed",
    "Tally",
    "Terms",
    "Without",
]


class Order(Enum):
    """A search for words is always best first instead."""

    NEWEST = auto()
    BY_KIND = auto()
    FLAGGED_FIRST = auto()


class InboxGroup(IntEnum):
    FLAGGED = 0
    SAFE = 1
    # Out of conversations.
    PICKED = 2


class Tally(NamedTuple):
    status: Status
    entity_ids: frozenset[str]
    memories: int


class Listing(Tables):
    def find(
        self, condition: Condition, order: Order = Order.NEWEST, limit: int | None = None
    ) -> list[tuple[str, int]]:
        """Ids with the number of their group: the kind's position, or an `InboxGroup`."""
        query = _ordered(condition, order, limit)
        if limit is None:
            return list(zip(*self._whole_columns(query), strict=True))
        return [(id_, group) for id_, group in self._connection.execute(query.limit(limit))]

    def ids(self, condition: Condition, limit: int | None = None) -> list[str]:
        """In the order of `find`."""
        query = _ordered(condition, Order.NEWEST, limit).with_only_columns(memories.c.id)
        return self._whole_columns(query.limit(limit))[0]

    def count(self, condition: Condition | None = None) -> int:
        query = select(func.count()).select_from(memories).where(clause(condition or AllOf()))
        return self._connection.execute(query).scalar_one()

    def tallies(self, condition: Condition | None = None) -> list[Tally]:
        """How many memories share each status and set of entities."""
        columns = memories.c
        key = (columns.status, columns.subject_id, columns.object_id, columns.project_id)
        query = select(*key, func.count()).where(clause(condition or AllOf())).group_by(*key)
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
        return Summaries(self._connection).weightiest_about(entity_ids, limit)

    def _whole_columns(self, query: Select[*tuple[Any, ...]]) -> list[list[Any]]:
        """As one row. Each row that is fetched waits its turn behind any other busy thread."""
        gathered = select(*map(func.json_group_array, query.subquery().c))
        with stoppable(self._connection.connection.dbapi_connection):
            return list(map(json.loads, self._connection.execute(gathered).one()))


_MICROSECONDS_PER_DAY = 86_400_000_000
_CARRY_LOST_PER_DAY = 0.001


def _ordered(condition: Condition, order: Order, limit: int | None) -> Select[Any, Any]:
    parts = list(conjuncts(condition))
    searched = list(filter(None, map(match_query, parts)))
    narrowed = any(isinstance(part, About) for part in parts)
    filters = [
        _unindexed_status(part) if narrowed and isinstance(part, Status) else clause(part)
        for part in parts
        if not match_query(part)
    ]
    newest = (memories.c.dated_at.desc(), memories.c.seq.desc())
    if searched:
        # A whole list is read sooner in the order in which its rows are stored.
        hits = scored(" AND ".join(searched), best_first=limit is not None)
        # Adding 0 makes SQLite walk the hits rather than every memory of a status.
        joined = hits.join(memories, memories.c.seq == hits.c.rowid + 0)
        query = select(memories.c.id, literal(0)).select_from(joined)
        query = query.order_by(hits.c.score, *newest)
    elif order is Order.NEWEST:
        query = select(memories.c.id, literal(0)).order_by(*newest)
    else:
        group = _group(order)
        useful_first = case((group == InboxGroup.PICKED.value, _usefulness())).desc()
        within = newest if order is Order.BY_KIND else (useful_first, *newest)
        query = select(memories.c.id, group).order_by(group, *within)
    return query.where(*filters)


def _group(order: Order) -> ColumnElement[Any]:
    if order is Order.BY_KIND:
        return case({kind: position for position, kind in enumerate(Kind)}, value=memories.c.kind)
    return case(
        (func.length(memories.c.flags) > 0, InboxGroup.FLAGGED.value),
        (memories.c.id.in_(_contradicted_since()), InboxGroup.FLAGGED.value),
        (memories.c.carry.is_(None), InboxGroup.SAFE.value),
        else_=InboxGroup.PICKED.value,
    )


def _contradicted_since() -> Select[str]:
    """Only the later of two cards that disagree has a flag, and it may have been approved."""
    later = memories.alias("later")
    return (
        select(conflicts.c.other_memory_id)
        .join(later, later.c.id == conflicts.c.memory_id)
        .where(conflicts.c.settled_at.is_(None), cast(later.c.status, Text) == Status.CURRENT.value)
    )


def _usefulness() -> ColumnElement[Any]:
    """Carry value, less for each day of age and for having been over when it was picked."""
    day_picked = func.date(cast(memories.c.created_at, Integer) / 1_000_000, "unixepoch")
    was_over = case((cast(memories.c.expires, Text) < day_picked, 1), else_=0)
    days = cast(memories.c.dated_at, Float) / _MICROSECONDS_PER_DAY
    return memories.c.carry + days * _CARRY_LOST_PER_DAY - was_over


def _unindexed_status(status: Status) -> ColumnElement[bool]:
    # Most memories are current, so an entity's own index narrows far more.
    return cast(memories.c.status, Text) == status.value

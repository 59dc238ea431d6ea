"""Which memories a question may be answered from, and the queries that are kept for each kind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Select,
    Text,
    and_,
    bindparam,
    func,
    select,
    true,
    union_all,
)

from store.schema import memories
from store.tables.base import Tables
from store.tables.conditions import AllOf, Condition, clause, match_query
from store.tables.prepared import Prepared
from store.tables.search_index import memory_search
from store.tables.times import GIVEN_MOMENT, When, believed_at, given_moment, holding, true_at
from store.vocabulary import Status

Query: TypeAlias = Select[*tuple[Any, ...]]

ENTITY_COLUMNS = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
HAS_WORDS = memory_search.c.memory_search.match(bindparam("words", type_=Text))


@dataclass(frozen=True)
class Pool:
    """The memories among which an answer is sought."""

    within: Condition
    # Only those that hold at this moment. None leaves status and time to `within`.
    at: datetime | None = None
    # Also those that were true at that moment and have since been replaced or have expired.
    looking_back: bool = False
    # It is quicker to list the pool than to look at each memory that has a word.
    small: bool = False
    # Those that the vault held at that moment, in the words that they had then.
    as_believed: bool = False

    @property
    def worded_at(self) -> datetime | None:
        return self.at if self.as_believed else None

    def narrowed(self, condition: Condition) -> Self:
        return replace(self, within=AllOf((self.within, condition)))

    @cached_property
    def members(self) -> ColumnElement[bool]:
        return _members(self.shape, self.at)

    @cached_property
    def shape(self) -> "Shape":
        timed = self.at is not None
        return Shape(self.within, timed, self.looking_back, self.small, self.as_believed)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return given_moment(self.at) if self.at else {}


class Shape(NamedTuple):
    """A pool without its moment. Its queries are kept, so it must hold no word of the owner's."""

    within: Condition
    timed: bool
    looking_back: bool
    small: bool
    as_believed: bool


class PoolQueries(Tables):
    def _ask(
        self, build: Callable[..., Query], pool: Pool, *options: int, **given: Any
    ) -> list[tuple[Any, ...]]:
        query = _prepared(build, pool.shape, *options)
        return query.rows(self._connection, **pool.parameters, **given)


def sought(words: Condition) -> dict[str, Any]:
    return {"words": match_query(words) or '""'}


@lru_cache(maxsize=256)
def _prepared(build: Callable[..., Query], shape: Shape, *options: int) -> Prepared:
    return Prepared(build(shape, _members(shape, GIVEN_MOMENT if shape.timed else None), *options))


def _members(shape: Shape, at: When | None) -> ColumnElement[bool]:
    if at is None:
        return clause(shape.within)
    if shape.as_believed:
        return and_(clause(shape.within), believed_at(at))
    return and_(clause(shape.within), true_at(at) if shape.looking_back else holding(at))


def left_out_of(_: Shape, members: ColumnElement[bool]) -> Query:
    """What `_members` turns down at present, found from indexes instead of every row.

    Its scope apart, only a status, an end date or being sensitive can leave a memory out.
    """
    seqs, status = select(memories.c.seq), memories.c.status
    outside = members.is_not(true())
    found = union_all(
        seqs.where(status < Status.CURRENT),
        seqs.where(status > Status.CURRENT),
        seqs.where(status == Status.CURRENT, memories.c.expires.is_not(None), outside),
        seqs.where(memories.c.sensitive == true(), outside),
    ).subquery()
    latest = select(func.max(memories.c.seq)).scalar_subquery()
    return select(latest, func.group_concat(found.c.seq, type_=Text))

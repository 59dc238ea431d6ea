"""The candidates for a question. Nothing outside the pool affects which they are."""

from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

from sqlalchemy import ColumnElement, Select, and_, or_, select

from store.schema import entities, memories
from store.tables.base import Tables, among
from store.tables.conditions import AllOf, Condition, clause, match_query, matches
from store.tables.search_index import memory_search
from store.tables.times import believed_at, holding, true_at
from store.vocabulary import Authority
from store.words import words as words_in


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
        return _members(self)


class Hit(NamedTuple):
    seq: int
    id: str
    subject_id: str | None
    object_id: str | None
    project_id: str | None
    # It has a named value, is a policy or a decision, or has replaced another memory.
    weighty: bool


_Query: TypeAlias = Select[*tuple[Any, ...]]

_ENTITIES = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
_WEIGHTY = or_(
    memories.c.attribute.is_not(None),
    memories.c.replaces_id.is_not(None),
    memories.c.authority.in_((Authority.POLICY, Authority.DECISION)),
)
_HITS: _Query = select(memories.c.seq, memories.c.id, *_ENTITIES, _WEIGHTY)
# Adding 0 makes SQLite walk the index's hits, instead of asking it about one row after another.
_ROW = memory_search.c.rowid + 0


class Recall(Tables):
    def hits(self, words: Condition, pool: Pool, most: int, *, valued: bool = False) -> list[Hit]:
        """The latest that have these words; with `valued`, only those with a named value."""
        query = _with_words(_HITS, words, pool).order_by(memory_search.c.rowid.desc())
        if valued:
            named = select(memories.c.seq).where(memories.c.attribute.is_not(None))
            query = query.where(_ROW.in_(named.correlate(None)))
        return [Hit(*row) for row in self._connection.execute(query.limit(most))]

    def latest(self, pool: Pool, most: int) -> list[Hit]:
        query = _HITS.where(pool.members).order_by(memories.c.seq.desc()).limit(most)
        return [Hit(*row) for row in self._connection.execute(query)]

    def having(self, words: Condition, seqs: Collection[int]) -> set[int]:
        query = select(memory_search.c.rowid).where(_matching(words), among(_ROW, seqs))
        return set(self._connection.execute(query).scalars())

    def entity_ids(self, words: Condition, pool: Pool) -> set[str]:
        """What the memories that have these words are about."""
        query = _with_words(select(*_ENTITIES), words, pool).distinct()
        return {id_ for row in self._connection.execute(query) for id_ in row if id_}

    def maybe_called(self, entity_ids: Collection[str], asked: Set[str]) -> list[str]:
        """Those with one of these words in a name, and the merged ones, which have other names."""
        columns = entities.c
        query = select(columns.id, columns.merged_into, columns.name, columns.aliases)
        rows = self._connection.execute(query.where(among(columns.id, entity_ids)))
        return [
            id_
            for id_, merged_into, name, aliases in rows
            if merged_into or not asked.isdisjoint(words_in(" ".join((name, *aliases))))
        ]

    def inside(self, pool: Pool, ids: Collection[str]) -> set[str]:
        if not ids:
            return set()
        return set(
            self._strings(select(memories.c.id).where(among(memories.c.id, ids), pool.members))
        )


def _matching(words: Condition) -> ColumnElement[bool]:
    return matches(match_query(words) or '""')


def _with_words(query: _Query, words: Condition, pool: Pool) -> _Query:
    joined = query.select_from(memory_search.join(memories, memories.c.seq == _ROW))
    if pool.small:
        members = select(memories.c.seq).where(pool.members).correlate(None)
        return joined.where(_matching(words), _ROW.in_(members))
    return joined.where(_matching(words), pool.members)


def _members(pool: Pool) -> ColumnElement[bool]:
    if pool.at is None:
        return clause(pool.within)
    if pool.as_believed:
        return and_(clause(pool.within), believed_at(pool.at))
    return and_(clause(pool.within), true_at(pool.at) if pool.looking_back else holding(pool.at))

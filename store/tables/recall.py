"""The candidates for a question. Nothing outside the pool affects which they are."""

import json
from collections.abc import Collection, Set
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Integer,
    bindparam,
    func,
    or_,
    select,
    type_coerce,
)

from store.schema import entities, memories
from store.tables.base import among, among_listed, first, listed
from store.tables.conditions import Condition, Readable, conjuncts
from store.tables.pool_lists import AllBut as AllBut
from store.tables.pool_lists import PoolLists
from store.tables.pools import (
    ENTITY_COLUMNS,
    HAS_WORDS,
    Query,
    Shape,
    sought,
)
from store.tables.pools import Pool as Pool
from store.tables.prepared import Prepared
from store.tables.search_index import memory_search
from store.vocabulary import Authority, Kind
from store.words import words as words_in


class Hit(NamedTuple):
    seq: int
    id: str
    subject_id: str | None
    object_id: str | None
    project_id: str | None
    # It has a named value, is a policy or a decision, or has replaced another memory.
    weighty: bool


# Memories by their `seq`, the latest first, each with whether it is weighty.
Places: TypeAlias = dict[int, bool]

_WEIGHTY = or_(
    memories.c.attribute.is_not(None),
    memories.c.replaces_id.is_not(None),
    memories.c.authority.in_((Authority.POLICY, Authority.DECISION)),
)
_HITS: Query = select(memories.c.seq, memories.c.id, *ENTITY_COLUMNS, _WEIGHTY)
_PLACE = select((memories.c.seq * 2 + type_coerce(_WEIGHTY, Integer)).label("place"))
# Adding 0 makes SQLite walk the index's hits, instead of asking it about one row after another.
_ROW = memory_search.c.rowid + 0
_HAVING = Prepared(
    select(func.json_group_array(memory_search.c.rowid)).where(
        HAS_WORDS,
        memory_search.c.rowid.between(bindparam("oldest"), bindparam("latest")),
        among_listed(_ROW),
    )
)
# Fewer are listed from their index sooner than each memory that has a word is looked at.
_FEW = 1000
_VALUED = select(memories.c.seq).where(memories.c.attribute.is_not(None)).correlate(None)
_COUNT_VALUED = Prepared(select(func.count()).select_from(first(_FEW, _VALUED).subquery()))
_LARGEST_SLIVER, _SLIVERS_TO_A_VAULT = 5000, 25
_IN_PROJECTS = first(
    _LARGEST_SLIVER, select(memories.c.seq).where(among_listed(memories.c.project_id))
)
_SIZES = Prepared(
    select(
        select(func.count()).select_from(_IN_PROJECTS.subquery()).scalar_subquery(),
        select(func.max(memories.c.seq)).scalar_subquery(),
    )
)
_IDS = Prepared(select(memories.c.seq, memories.c.id).where(among_listed(memories.c.seq)))
_IDS_AND_KINDS = Prepared(
    select(memories.c.seq, memories.c.id, memories.c.kind == Kind.EPISODE).where(
        among_listed(memories.c.seq)
    )
)
_ENDS = Prepared(select(*ENTITY_COLUMNS).where(among_listed(memories.c.seq)))
_NAMES = Prepared(
    select(entities.c.id, entities.c.merged_into, entities.c.name, entities.c.aliases).where(
        among_listed(entities.c.id)
    )
)


class Recall(PoolLists):
    def hits(self, words: Condition, pool: Pool, most: int, *, valued: bool = False) -> list[Hit]:
        """The latest that have these words; with `valued`, only those with a named value."""
        query = _latest_with_words(_HITS, pool.shape, pool.members, most, valued)
        return [Hit(*row) for row in self._connection.execute(query, sought(words))]

    def latest(self, pool: Pool, most: int) -> list[Hit]:
        return [Hit(*row) for row in self._connection.execute(_latest(_HITS, pool.members, most))]

    def places(self, words: Condition, pool: Pool, most: int, *, valued: bool = False) -> Places:
        """Those of `hits`, in a fraction of the time."""
        count = _COUNT_VALUED.scalars(self._connection)[0] if valued else _FEW
        if not count:
            return {}
        options = (most, valued, count < _FEW, self._is_a_sliver(pool))
        return _unpacked(self._ask(_places, pool, *options, **sought(words)))

    def latest_places(self, pool: Pool, most: int) -> Places:
        return _unpacked(self._ask(_latest_places, pool, most))

    def having(self, words: Condition, seqs: Collection[int]) -> set[int]:
        if not seqs:
            return set()
        given = {"oldest": min(seqs), "latest": max(seqs), **sought(words), **listed(seqs)}
        return set(json.loads(_HAVING.scalars(self._connection, **given)[0]))

    def ids_at(self, seqs: Collection[int]) -> dict[int, str]:
        return dict(_IDS.rows(self._connection, **listed(seqs)))

    def ids_and_episodes_at(self, seqs: Collection[int]) -> tuple[dict[int, str], set[int]]:
        rows = _IDS_AND_KINDS.rows(self._connection, **listed(seqs))
        return {seq: id_ for seq, id_, _ in rows}, {seq for seq, _, episode in rows if episode}

    def entity_ids_at(self, seqs: Collection[int]) -> set[str]:
        return set().union(*_ENDS.columns(self._connection, **listed(seqs))) - {None}

    def entity_ids(self, words: Condition, pool: Pool) -> set[str]:
        """What the memories that have these words are about."""
        rows = self._ask(_entity_ids, pool, **sought(words))
        return {id_ for row in rows for id_ in row if id_}

    def maybe_called(self, entity_ids: Collection[str], asked: Set[str]) -> list[str]:
        """Those with one of these words in a name, and the merged ones, which have other names."""
        rows = _NAMES.rows(self._connection, **listed(entity_ids))
        return [
            id_
            for id_, merged_into, name, aliases in rows
            if merged_into or not asked.isdisjoint(words_in(" ".join((name, *aliases))))
        ]

    def inside(self, pool: Pool, ids: Collection[str]) -> set[str]:
        return {id_ for (id_,) in self._ask(_inside, pool, **listed(ids))} if ids else set()

    def is_empty(self, pool: Pool) -> bool:
        return not self._ask(_any_member, pool)

    def _is_a_sliver(self, pool: Pool) -> bool:
        """It lies within projects that hold a small part of the vault."""
        if not (projects := _only_projects(pool.within)):
            return False
        [(inside, latest)] = _SIZES.rows(self._connection, **listed(projects))
        return bool(inside < _LARGEST_SLIVER and inside * _SLIVERS_TO_A_VAULT < (latest or 0))


def _places(
    shape: Shape, members: ColumnElement[bool], most: int, valued: bool, few: bool, sliver: bool
) -> Query:
    """Where most hits would fail, an index rules them out before their rows are read."""
    query = _PLACE.where(_ROW.in_(_VALUED)) if few else _PLACE
    if sliver:
        filed = among(memories.c.project_id, _only_projects(shape.within))
        query = query.where(_ROW.in_(select(memories.c.seq).where(filed).correlate(None)))
    return _packed(_latest_with_words(query, shape, members, most, valued))


def _only_projects(within: Condition) -> frozenset[str]:
    """Empty unless nothing outside some projects may be read."""
    readers = (one for one in conjuncts(within) if isinstance(one, Readable) and not one.personal)
    return next((one.project_ids for one in readers if one.project_ids), frozenset())


def _latest_places(_: Shape, members: ColumnElement[bool], most: int) -> Query:
    return _packed(_latest(_PLACE, members, most))


def _entity_ids(shape: Shape, members: ColumnElement[bool]) -> Query:
    return _with_words(select(*ENTITY_COLUMNS), shape, members).distinct()


def _inside(_: Shape, members: ColumnElement[bool]) -> Query:
    return select(memories.c.id).where(among_listed(memories.c.id), members)


def _any_member(_: Shape, members: ColumnElement[bool]) -> Query:
    return first(1, select(memories.c.seq).where(members))


def _packed(places: Query) -> Query:
    """As one value: handing a row to Python takes longer than finding it."""
    return select(func.json_group_array(places.subquery().c.place))


def _unpacked(rows: list[tuple[Any, ...]]) -> Places:
    return {place // 2: place % 2 == 1 for place in sorted(json.loads(rows[0][0]), reverse=True)}


def _latest(query: Query, members: ColumnElement[bool], most: int) -> Query:
    return first(most, query.where(members).order_by(memories.c.seq.desc()))


def _latest_with_words(
    query: Query, shape: Shape, members: ColumnElement[bool], most: int, valued: bool
) -> Query:
    query = _with_words(query, shape, members).order_by(memory_search.c.rowid.desc())
    return first(most, query.where(memories.c.attribute.is_not(None)) if valued else query)


def _with_words(query: Query, shape: Shape, members: ColumnElement[bool]) -> Query:
    joined = query.select_from(memory_search.join(memories, memories.c.seq == _ROW))
    if shape.small:
        members = _ROW.in_(select(memories.c.seq).where(members).correlate(None))
    return joined.where(HAS_WORDS, members)

"""The candidates for a question. Nothing outside the pool affects which they are."""

import json
from collections.abc import Callable, Collection, Set
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    Text,
    and_,
    bindparam,
    func,
    or_,
    select,
    true,
    type_coerce,
    union_all,
)

from store.schema import entities, memories
from store.tables.base import Tables, among, among_listed, first, listed
from store.tables.conditions import AllOf, Condition, Readable, clause, conjuncts, match_query
from store.tables.prepared import Prepared
from store.tables.search_index import memory_search
from store.tables.times import GIVEN_MOMENT, When, believed_at, given_moment, holding, true_at
from store.vocabulary import Authority, Kind, Status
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


class Hit(NamedTuple):
    seq: int
    id: str
    subject_id: str | None
    object_id: str | None
    project_id: str | None
    # It has a named value, is a policy or a decision, or has replaced another memory.
    weighty: bool


class AllBut(NamedTuple):
    """Every `seq` up to the latest, other than those listed with commas between."""

    latest: int
    left_out: str
    # If it is given, only those that it lists.
    within: str | None = None


# Memories by their `seq`, the latest first, each with whether it is weighty.
Places: TypeAlias = dict[int, bool]
_Query: TypeAlias = Select[*tuple[Any, ...]]

_ENTITIES = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
_WEIGHTY = or_(
    memories.c.attribute.is_not(None),
    memories.c.replaces_id.is_not(None),
    memories.c.authority.in_((Authority.POLICY, Authority.DECISION)),
)
_HITS: _Query = select(memories.c.seq, memories.c.id, *_ENTITIES, _WEIGHTY)
_PLACE = select((memories.c.seq * 2 + type_coerce(_WEIGHTY, Integer)).label("place"))
# Adding 0 makes SQLite walk the index's hits, instead of asking it about one row after another.
_ROW = memory_search.c.rowid + 0
_MATCHING = memory_search.c.memory_search.match(bindparam("words", type_=Text))
_HAVING = Prepared(
    select(func.json_group_array(memory_search.c.rowid)).where(
        _MATCHING,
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
_WITH_WORDS = Prepared(
    select(func.group_concat(memory_search.c.rowid, type_=Text)).where(_MATCHING)
)
_ABOUT = Prepared(
    select(
        func.group_concat(
            union_all(*(select(memories.c.seq).where(among_listed(end)) for end in _ENTITIES))
            .subquery()
            .c.seq,
            type_=Text,
        )
    )
)
_BEARING_ON = Prepared(
    select(func.group_concat(memories.c.seq, type_=Text)).where(
        or_(memories.c.project_id.is_(None), among_listed(memories.c.project_id))
    )
)
_ENDS = Prepared(select(*_ENTITIES).where(among_listed(memories.c.seq)))
_NAMES = Prepared(
    select(entities.c.id, entities.c.merged_into, entities.c.name, entities.c.aliases).where(
        among_listed(entities.c.id)
    )
)


class Recall(Tables):
    def hits(self, words: Condition, pool: Pool, most: int, *, valued: bool = False) -> list[Hit]:
        """The latest that have these words; with `valued`, only those with a named value."""
        query = _latest_with_words(_HITS, pool.shape, pool.members, most, valued)
        return [Hit(*row) for row in self._connection.execute(query, _sought(words))]

    def latest(self, pool: Pool, most: int) -> list[Hit]:
        return [Hit(*row) for row in self._connection.execute(_latest(_HITS, pool.members, most))]

    def places(self, words: Condition, pool: Pool, most: int, *, valued: bool = False) -> Places:
        """Those of `hits`, in a fraction of the time."""
        count = _COUNT_VALUED.scalars(self._connection)[0] if valued else _FEW
        if not count:
            return {}
        options = (most, valued, count < _FEW, self._is_a_sliver(pool))
        return _unpacked(self._ask(_places, pool, *options, **_sought(words)))

    def latest_places(self, pool: Pool, most: int) -> Places:
        return _unpacked(self._ask(_latest_places, pool, most))

    def having(self, words: Condition, seqs: Collection[int]) -> set[int]:
        if not seqs:
            return set()
        given = {"oldest": min(seqs), "latest": max(seqs), **_sought(words), **listed(seqs)}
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
        rows = self._ask(_entity_ids, pool, **_sought(words))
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

    def listed(self, pool: Pool) -> str:
        """Its `seq`s with commas between, as rows would take four times as long."""
        return self._ask(_listed_members, pool)[0][0] or ""

    def outlined(self, pool: Pool) -> str | AllBut:
        """What `listed` says, but where possible from indexes instead of every row."""
        holds_now = pool.at is not None and not (pool.looking_back or pool.as_believed)
        reader = pool.within
        if not (holds_now and isinstance(reader, Readable) and reader.personal):
            return self.listed(pool)
        [(latest, left_out)] = self._ask(_left_out, pool)
        within = None if reader.project_ids is None else self.listed_for(reader.project_ids)
        return AllBut(latest or 0, left_out or "", within)

    def listed_about(self, entity_ids: Collection[str]) -> str:
        """Of the whole vault, as are the next two: they only serve to narrow a pool."""
        return _ABOUT.scalars(self._connection, **listed(entity_ids))[0] or ""

    def listed_for(self, project_ids: Collection[str]) -> str:
        """In these projects or in none."""
        return _BEARING_ON.scalars(self._connection, **listed(project_ids))[0] or ""

    def listed_with(self, words: Condition) -> str:
        return _WITH_WORDS.scalars(self._connection, **_sought(words))[0] or ""

    def is_empty(self, pool: Pool) -> bool:
        return not self._ask(_any_member, pool)

    def _is_a_sliver(self, pool: Pool) -> bool:
        """It lies within projects that hold a small part of the vault."""
        if not (projects := _only_projects(pool.within)):
            return False
        [(inside, latest)] = _SIZES.rows(self._connection, **listed(projects))
        return bool(inside < _LARGEST_SLIVER and inside * _SLIVERS_TO_A_VAULT < (latest or 0))

    def _ask(
        self, build: Callable[..., _Query], pool: Pool, *options: int, **given: Any
    ) -> list[tuple[Any, ...]]:
        query = _prepared(build, pool.shape, *options)
        return query.rows(self._connection, **pool.parameters, **given)


@lru_cache(maxsize=256)
def _prepared(build: Callable[..., _Query], shape: Shape, *options: int) -> Prepared:
    return Prepared(build(shape, _members(shape, GIVEN_MOMENT if shape.timed else None), *options))


def _places(
    shape: Shape, members: ColumnElement[bool], most: int, valued: bool, few: bool, sliver: bool
) -> _Query:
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


def _latest_places(_: Shape, members: ColumnElement[bool], most: int) -> _Query:
    return _packed(_latest(_PLACE, members, most))


def _entity_ids(shape: Shape, members: ColumnElement[bool]) -> _Query:
    return _with_words(select(*_ENTITIES), shape, members).distinct()


def _inside(_: Shape, members: ColumnElement[bool]) -> _Query:
    return select(memories.c.id).where(among_listed(memories.c.id), members)


def _any_member(_: Shape, members: ColumnElement[bool]) -> _Query:
    return first(1, select(memories.c.seq).where(members))


def _listed_members(_: Shape, members: ColumnElement[bool]) -> _Query:
    return select(func.group_concat(memories.c.seq, type_=Text)).where(members)


def _left_out(_: Shape, members: ColumnElement[bool]) -> _Query:
    """Its scope apart, only a status, an end date or being sensitive can leave a memory out."""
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


def _packed(places: _Query) -> _Query:
    """As one value: handing a row to Python takes longer than finding it."""
    return select(func.json_group_array(places.subquery().c.place))


def _unpacked(rows: list[tuple[Any, ...]]) -> Places:
    return {place // 2: place % 2 == 1 for place in sorted(json.loads(rows[0][0]), reverse=True)}


def _sought(words: Condition) -> dict[str, Any]:
    return {"words": match_query(words) or '""'}


def _latest(query: _Query, members: ColumnElement[bool], most: int) -> _Query:
    return first(most, query.where(members).order_by(memories.c.seq.desc()))


def _latest_with_words(
    query: _Query, shape: Shape, members: ColumnElement[bool], most: int, valued: bool
) -> _Query:
    query = _with_words(query, shape, members).order_by(memory_search.c.rowid.desc())
    return first(most, query.where(memories.c.attribute.is_not(None)) if valued else query)


def _with_words(query: _Query, shape: Shape, members: ColumnElement[bool]) -> _Query:
    joined = query.select_from(memory_search.join(memories, memories.c.seq == _ROW))
    if shape.small:
        members = _ROW.in_(select(memories.c.seq).where(members).correlate(None))
    return joined.where(_MATCHING, members)


def _members(shape: Shape, at: When | None) -> ColumnElement[bool]:
    if at is None:
        return clause(shape.within)
    if shape.as_believed:
        return and_(clause(shape.within), believed_at(at))
    return and_(clause(shape.within), true_at(at) if shape.looking_back else holding(at))

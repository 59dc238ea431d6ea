"""A whole pool as one list of numbers, by which its vectors are picked out."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Text,
    func,
    or_,
    select,
    union_all,
)

from store.schema import memories
from store.tables.base import among_listed, listed
from store.tables.conditions import Condition, Readable
from store.tables.pools import (
    ENTITY_COLUMNS,
    HAS_WORDS,
    Pool,
    PoolQueries,
    Query,
    Shape,
    left_out_of,
    sought,
)
from store.tables.prepared import Prepared
from store.tables.search_index import memory_search

_WITH_WORDS = Prepared(
    select(func.group_concat(memory_search.c.rowid, type_=Text)).where(HAS_WORDS)
)
_ABOUT = Prepared(
    select(
        func.group_concat(
            union_all(*(select(memories.c.seq).where(among_listed(end)) for end in ENTITY_COLUMNS))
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


class AllBut(NamedTuple):
    """Every `seq` up to the latest, other than those listed with commas between."""

    latest: int
    left_out: str
    # If it is given, only those that it lists.
    within: str | None = None


class PoolLists(PoolQueries):
    def listed(self, pool: Pool) -> str:
        """Its `seq`s with commas between, as rows would take four times as long."""
        return self._ask(_listed_members, pool)[0][0] or ""

    def outlined(self, pool: Pool) -> str | AllBut:
        """What `listed` says, but where possible from indexes instead of every row."""
        holds_now = pool.at is not None and not (pool.looking_back or pool.as_believed)
        reader = pool.within
        if not (holds_now and isinstance(reader, Readable) and reader.personal):
            return self.listed(pool)
        [(latest, left_out)] = self._ask(left_out_of, pool)
        within = None if reader.project_ids is None else self.listed_for(reader.project_ids)
        return AllBut(latest or 0, left_out or "", within)

    def listed_about(self, entity_ids: Collection[str]) -> str:
        """Of the whole vault, as are the next two: they only serve to narrow a pool."""
        return _ABOUT.scalars(self._connection, **listed(entity_ids))[0] or ""

    def listed_for(self, project_ids: Collection[str]) -> str:
        """In these projects or in none."""
        return _BEARING_ON.scalars(self._connection, **listed(project_ids))[0] or ""

    def listed_with(self, words: Condition) -> str:
        return _WITH_WORDS.scalars(self._connection, **sought(words))[0] or ""


def _listed_members(_: Shape, members: ColumnElement[bool]) -> Query:
    return select(func.group_concat(memories.c.seq, type_=Text)).where(members)

"""Which memories share the most words with a statement.

Scoring a match costs ten times as much as finding it, and reading its row ten times as much again.
The queries are built once, as every new memory needs them.
"""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import (
    CompoundSelect,
    Select,
    Text,
    bindparam,
    cast,
    func,
    or_,
    select,
    union_all,
)

from store.schema import memories
from store.tables.base import Tables, among_listed, first, listed
from store.tables.conditions import AllOf, AnyOf, Condition, Terms, clause, match_query
from store.tables.prepared import Prepared
from store.tables.search_index import SCORE, memory_search, scored
from store.vocabulary import Status
from store.words import words

# In a smaller vault, all that have a word are walked as quickly.
LARGE = 20_000
# In a large one, so many of the latest matches are ranked whatever they are filed under.
LATEST = 2_000

_COLUMNS = memories.c
# Adding 0 makes SQLite walk the matches, rather than search once for each memory.
_MATCH = memory_search.c.rowid + 0
_BEST_FIRST = (
    select(_COLUMNS.id)
    .select_from(memory_search.join(memories, _COLUMNS.seq == _MATCH))
    .where(memory_search.c.memory_search.match(bindparam("sought")))
    .order_by(SCORE, _COLUMNS.seq.desc())
)
_COUNT = Prepared(select(func.coalesce(func.max(_COLUMNS.seq), 0)))
_BEFORE_LATEST = Prepared(
    select(memory_search.c.rowid)
    .where(memory_search.c.memory_search.match(bindparam("sought")))
    .order_by(memory_search.c.rowid.desc())
    .limit(1)
    .offset(bindparam("latest"))
)
_UNFILED = select(_COLUMNS.seq).where(
    among_listed(_COLUMNS.status), _COLUMNS.subject_id.is_(None), _COLUMNS.project_id.is_(None)
)
_ANY_UNFILED = Prepared(
    select(
        _UNFILED.where(_COLUMNS.object_id.is_(None)).exists()
        | _UNFILED.where(_COLUMNS.object_id.is_not(None)).exists()
    )
)


class Lookalikes(Tables):
    """Ids, the best match first. With subjects, only those about one of them or about nobody."""

    def in_scope(
        self,
        terms: Sequence[str],
        statuses: Collection[Status],
        subject_ids: Collection[str],
        project_ids: Collection[str],
        most: int,
        name: str = "",
    ) -> list[str]:
        """With any of the terms, and in one of the projects; with none, personal.

        `name` is the project's, or else the subject's. The index holds it with each of their
        memories, so that it can skip all others.
        """
        query = _in_scope(bool(subject_ids), bool(project_ids), most)
        sought: Condition = AnyOf(tuple(Terms((term,)) for term in terms))
        if (called := words(name)) and self._narrows(statuses, project_ids):
            sought = AllOf((Terms(tuple(called)), sought))
        return self._best(query, sought, statuses, subject_ids, project_ids)

    def near_scope(
        self,
        term_groups: Sequence[Sequence[str]],
        within: Condition,
        subject_ids: Collection[str],
        project_ids: Collection[str],
        most: int,
        names: Collection[str] = (),
    ) -> list[str]:
        """With a whole group of terms, and personal or in one of the projects, if any are given.

        Where very many have the terms: the best of those that have one of these names, of the
        subject or the project, and then the best of the latest.
        """
        query = _near_scope(within, bool(subject_ids), bool(project_ids), most)
        groups = (AllOf(tuple(Terms((term,)) for term in terms)) for terms in term_groups)
        sought = AnyOf(tuple(groups))
        named = AnyOf(tuple(Terms(tuple(called)) for called in map(words, names) if called))
        after = self._before_latest(sought) if named.parts and self._is_large() else 0
        ids = self._best(query, sought, (), subject_ids, project_ids, after=after)
        if after:
            narrowed = AllOf((named, sought))
            ids = self._best(query, narrowed, (), subject_ids, project_ids, after=0) + ids
        return list(dict.fromkeys(ids))

    def _is_large(self) -> bool:
        return bool(_COUNT.scalars(self._connection)[0] > LARGE)

    def _before_latest(self, having: Condition) -> int:
        sought = match_query(having) or '""'
        return max(
            _BEFORE_LATEST.scalars(self._connection, sought=sought, latest=LATEST), default=0
        )

    def _narrows(self, statuses: Collection[Status], project_ids: Collection[str]) -> bool:
        """A personal memory about nobody is compared too, and has no name."""
        if not self._is_large():
            return False
        return (
            bool(project_ids) or not _ANY_UNFILED.scalars(self._connection, **listed(statuses))[0]
        )

    def _best(
        self,
        query: Prepared,
        having: Condition,
        statuses: Collection[Status],
        subject_ids: Collection[str],
        project_ids: Collection[str],
        **given: int,
    ) -> list[str]:
        if (sought := match_query(having)) is None:
            return []
        ids = listed(subject_ids, "subjects") | listed(project_ids, "projects")
        parameters = {"sought": sought, **ids, **listed(statuses, "statuses")}
        return query.scalars(self._connection, **parameters, **given)


@cache
def _in_scope(has_subject: bool, has_project: bool, most: int) -> Prepared:
    of_status = among_listed(cast(_COLUMNS.status, Text), "statuses")
    eligible = _MATCH.in_(_eligible(has_subject, has_project))
    return Prepared(first(most, _BEST_FIRST.where(eligible, of_status)))


def _eligible(has_subject: bool, has_project: bool) -> Select[Any] | CompoundSelect[Any]:
    """Each part is read from an index alone."""
    one = memories.alias("eligible").c
    if has_project and not has_subject:
        return select(one.seq).where(among_listed(one.project_id, "projects"))
    scope = among_listed(one.project_id, "projects") if has_project else one.project_id.is_(None)
    scoped = select(one.seq).where(among_listed(one.status, "statuses"), scope)
    if not has_subject:
        return scoped
    return union_all(
        scoped.where(among_listed(one.subject_id, "subjects")),
        # The object comes before the project in the index.
        scoped.where(one.subject_id.is_(None), one.object_id.is_(None)),
        scoped.where(one.subject_id.is_(None), one.object_id.is_not(None)),
    )


@lru_cache(maxsize=64)
def _near_scope(within: Condition, has_subject: bool, has_project: bool, most: int) -> Prepared:
    hits = scored(bindparam("sought"), memory_search.c.rowid > bindparam("after"))
    query = (
        select(_COLUMNS.id)
        .select_from(hits.join(memories, _COLUMNS.seq == hits.c.rowid + 0))
        .where(clause(within))
        .order_by(hits.c.score, _COLUMNS.seq.desc())
    )
    for column, name, given in (
        (_COLUMNS.subject_id, "subjects", has_subject),
        (_COLUMNS.project_id, "projects", has_project),
    ):
        if given:
            query = query.where(or_(column.is_(None), among_listed(column, name)))
    return Prepared(first(most, query))

"""The memories that a brief chooses among, in order of weight and without their statements."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Float, Text, case, cast, func, or_, select, type_coerce

from store.columns import Lines
from store.schema import memories
from store.tables.base import Tables
from store.tables.conditions import Condition, Terms, clause, match_query, matches
from store.tables.search_index import memory_search
from store.tables.times import in_effect
from store.vocabulary import Authority, Kind

_AUTHORITY = {
    Authority.POLICY: 2.0,
    Authority.DECISION: 1.5,
    Authority.STATEMENT: 1.0,
    Authority.DRAFT: 0.5,
}
# For a memory that nobody scored, such as one that the owner typed.
_USUAL_CARRY = 0.7
_HALF_WEIGHT_DAYS = 365.0
_SOON = timedelta(days=14)
_MICROSECONDS_A_DAY = 86_400e6


class Outline(NamedTuple):
    seq: int
    id: str
    kind: Kind
    pinned: bool
    triggers: tuple[str, ...]
    project_id: str | None
    subject_id: str | None
    attribute: str | None
    value: str | None


class Briefing(Tables):
    def outlines(self, within: Condition, now: datetime) -> list[Outline]:
        """Those in effect now: what is soon due, the nearest first, and then the weightiest."""
        c = memories.c
        soon = func.julianday(c.expires) < func.julianday((now + _SOON).isoformat())
        due = case((or_(soon, c.kind == Kind.OPEN_LOOP), func.julianday(c.expires)))
        query = (
            select(c.seq, c.id, type_coerce(c.kind, Text), c.pinned, type_coerce(c.triggers, Text))
            .add_columns(c.project_id, c.subject_id, c.attribute, c.value)
            .where(clause(within), in_effect(now))
            .order_by(due.nulls_last(), _weight(now).desc(), c.dated_at.desc(), c.seq)
        )
        rows = self._connection.execute(query).all()
        # Most rows share these, so each is decoded once.
        kinds = {kind.value: kind for kind in Kind}
        triggers = {
            stored: Lines().process_result_value(stored, self._connection.dialect)
            for stored in {row[4] for row in rows}
        }
        return [
            Outline(seq, id_, kinds[kind], pinned, triggers[stored], *rest)
            for seq, id_, kind, pinned, stored, *rest in rows
        ]

    def words_had(self, terms: Iterable[str]) -> Counter[int]:
        """How many of these index terms each memory has, by its `seq`."""
        found: Counter[int] = Counter()
        for term in terms:
            having = matches(match_query(Terms((term,))) or '""')
            query = select(memory_search.c.rowid).where(having)
            found.update(self._connection.execute(query).scalars())
        return found

    def counts_by_project(self, within: Condition, now: datetime) -> dict[str, int]:
        project = memories.c.project_id
        query = select(project, func.count()).group_by(project)
        query = query.where(project.is_not(None), clause(within), in_effect(now))
        return dict(self._connection.execute(query).all())


def _weight(now: datetime) -> ColumnElement[Any]:
    c = memories.c
    days = (now.timestamp() * 1e6 - cast(c.confirmed_at, Float)) / _MICROSECONDS_A_DAY
    return (
        c.base_confidence
        * case(_AUTHORITY, value=c.authority)
        * (1 + func.coalesce(c.carry, _USUAL_CARRY))
        * case((func.length(c.link) > 0, 2.0), (c.attribute.is_not(None), 1.2), else_=1.0)
        / (_HALF_WEIGHT_DAYS + func.max(days, 0))
    )

"""The memories that a brief chooses among, in order of weight and without their statements."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Float,
    Select,
    Text,
    case,
    cast,
    func,
    or_,
    select,
    type_coerce,
    union_all,
)

from store.columns import Lines
from store.schema import memories
from store.schema.of_beliefs import ORDINARY, SPECIAL
from store.tables.base import Tables, among
from store.tables.conditions import Condition, Readable, Terms, clause, match_query, matches
from store.tables.search_index import memory_search
from store.tables.times import in_effect
from store.vocabulary import Authority, Kind, Status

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
_CURRENT = memories.c.status == Status.CURRENT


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
    def ordinary(self, kind: Kind) -> list[int]:
        """The `seq`s of the personal memories that are not special, the last confirmed first.

        All of them are in effect, and whoever may read personal memories may read them.
        """
        c = memories.c
        query = select(c.seq).where(_CURRENT, c.kind == kind, c.project_id.is_(None), ORDINARY)
        return self._numbers(query.order_by(c.confirmed_at.desc(), c.seq.desc()))

    def outlines(
        self, within: Condition, now: datetime, ordinary: Collection[int] | None = None
    ) -> list[Outline]:
        """Those in effect now: what is soon due, the nearest first, and then the weightiest.

        With `ordinary`, a reader of some projects gets no other ordinary personal memories.
        """
        c = memories.c
        wanted = clause(within)
        if ordinary is not None and isinstance(within, Readable) and within.project_ids is not None:
            one = select(c.seq).correlate(None)
            indexed = union_all(
                one.where(among(c.project_id, within.project_ids)),
                one.where(_CURRENT, c.project_id.is_(None), SPECIAL),
                one.where(among(c.seq, ordinary)),
            )
            wanted = c.seq.in_(indexed) & wanted
        soon = func.julianday(c.expires) < func.julianday((now + _SOON).isoformat())
        due = case((or_(soon, c.kind == Kind.OPEN_LOOP), func.julianday(c.expires)))
        query = (
            select(c.seq, c.id, type_coerce(c.kind, Text), c.pinned, type_coerce(c.triggers, Text))
            .add_columns(c.project_id, c.subject_id, c.attribute, c.value)
            .where(wanted, in_effect(now))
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
            found.update(self._numbers(query))
        return found

    def seqs_of(self, memory_ids: Iterable[str]) -> list[int]:
        return self._numbers(select(memories.c.seq).where(among(memories.c.id, memory_ids)))

    def seqs_about(self, subject_ids: Iterable[str]) -> list[int]:
        return self._numbers(
            select(memories.c.seq).where(among(memories.c.subject_id, subject_ids))
        )

    def counts_by_project(self, within: Condition, now: datetime) -> dict[str, int]:
        """Only a special memory can be hidden or out of effect, so indexes count the rest."""
        c = memories.c
        filed: ColumnElement[bool] = c.project_id.is_not(None)
        if isinstance(within, Readable) and within.project_ids is not None:
            filed = among(c.project_id, within.project_ids)

        def counted(*where: ColumnElement[bool]) -> Counter[str]:
            query = select(c.project_id, func.count()).where(*where).group_by(c.project_id)
            return Counter(dict(self._connection.execute(query).all()))

        if not isinstance(within, Readable):
            return counted(filed, clause(within), in_effect(now))
        ended = c.status.in_([one for one in Status if one is not Status.CURRENT])
        special = (_CURRENT, filed, SPECIAL)
        ordinary = counted(filed) - counted(ended) - counted(*special)
        return ordinary + counted(*special, clause(within), in_effect(now))

    def _numbers(self, query: Select[int]) -> list[int]:
        """As one value: handing a row to Python takes longer than finding it."""
        gathered = select(func.json_group_array(*query.subquery().c))
        return list(json.loads(self._connection.execute(gathered).scalar_one()))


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

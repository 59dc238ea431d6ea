"""Light queries for the timeline and the week's figures: few columns, and no evidence."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Table, Text, case, cast, func, select, type_coerce
from sqlalchemy.types import NullType

from store.records import ExceptionCase, Moment
from store.schema import memories, memory_revisions, read_results, reads
from store.tables.base import ROWID, Tables, among
from store.tables.calls import LoggedCall
from store.tables.memories import about
from store.vocabulary import Action, Actor, Answer, Certainty, Kind, Status, Tool

# The cast keeps SQLite from walking every current memory.
_PLAIN = (memories.c.revision == 1) & (cast(memories.c.status, Text) == Status.CURRENT.value)


class State(NamedTuple):
    """As much of one revision of a memory as its history needs."""

    id: str
    revision: int
    action: Action
    changed_at: datetime
    status: Status
    kind: Kind
    statement: str
    value: str | None
    object_id: str | None
    exceptions: tuple[ExceptionCase, ...]
    certainty: Certainty
    replaces_id: str | None
    replaced_by_id: str | None
    milestone_id: str | None
    believed_from: datetime | None
    valid_from: Moment | None
    valid_until: Moment | None
    project_id: str | None = None
    changed_by: str = Actor.OWNER
    said_at: Moment | None = None


# Every state of each memory, oldest first; the memories in the order in which they were stored.
Histories = dict[str, list[State]]


class Given(NamedTuple):
    """How often one agent was given one memory on one day."""

    agent_id: str
    day: int
    memory_id: str
    times: int


class History(Tables):
    def about(self, entity_ids: Collection[str]) -> Histories:
        return self._histories(about(entity_ids))

    def of(self, ids: Collection[str]) -> Histories:
        return self._histories(among(memories.c.id, ids))

    def since(self, days: Sequence[datetime]) -> tuple[list[list[str]], Histories]:
        """From the first of these midnights on: the plain ones by day, and the rest."""
        ends = [*days[1:], None]
        return list(map(self.plain_ids, days, ends)), self.revised_since(days[0])

    def revised_since(self, start: datetime) -> Histories:
        """Of all that changed since then, but for the plain ones."""
        changed = select(memories.c.seq).where(memories.c.changed_at >= start, ~_PLAIN)
        return self._histories(memories.c.seq.in_(changed.correlate(None)))

    def plain_ids(self, start: datetime, end: datetime | None) -> list[str]:
        """Those added then that are current and were never revised: most of a large import."""
        query = select(memories.c.id).where(*_plain_between(start, end))
        return self._strings(query.order_by(memories.c.seq))

    def count_plain(self, start: datetime, end: datetime | None) -> int:
        query = select(func.count()).where(*_plain_between(start, end))
        return self._connection.execute(query).scalar_one()

    def given(self, days: Sequence[datetime]) -> list[Given]:
        """From the first of these midnights on."""
        key = (reads.c.agent_id, _day(reads.c.read_at, days), read_results.c.memory_id)
        query = select(*key, func.count()).select_from(reads.join(read_results))
        rows = self._connection.execute(query.where(reads.c.read_at >= days[0]).group_by(*key))
        return list(map(Given._make, rows.all()))

    def unanswered(self, tools: Collection[Tool], since: datetime) -> list[LoggedCall]:
        """The latest first."""
        return self._calls(since, among(reads.c.tool, tools), reads.c.answer == Answer.NOT_FOUND)

    def calls_given(self, memory_id: str, since: datetime) -> list[LoggedCall]:
        """The latest first."""
        calls = select(read_results.c.read_id).where(read_results.c.memory_id == memory_id)
        return self._calls(since, reads.c.id.in_(calls))

    def last_call(self) -> str | None:
        """Its id."""
        return next(iter(self._strings(select(reads.c.id).order_by(ROWID.desc()).limit(1))), None)

    def _calls(self, since: datetime, *where: ColumnElement[bool]) -> list[LoggedCall]:
        recent = reads.c.read_at >= since
        return self._load(LoggedCall, reads, recent, *where, order=[reads.c.read_at])[::-1]

    def _histories(self, wanted: ColumnElement[bool]) -> Histories:
        present = self._states(memories, wanted, memories.c.seq)
        columns = memory_revisions.c
        revised = among(columns.id, (state.id for state in present if state.revision > 1))
        earlier = defaultdict(list)
        for state in self._states(memory_revisions, revised, columns.revision):
            earlier[state.id].append(state)
        return {state.id: [*earlier.get(state.id, ()), state] for state in present}

    def _states(self, table: Table, wanted: ColumnElement[bool], order: Column[Any]) -> list[State]:
        """Most values repeat, so each is converted once and not once a row."""
        columns = [table.c[name] for name in State._fields]
        query = select(*(type_coerce(column, NullType) for column in columns)).where(wanted)
        rows = self._connection.execute(query.order_by(order)).all()
        dialect, converted = self._connection.dialect, []
        for column, values in zip(columns, zip(*rows, strict=True), strict=False):
            convert = column.type.result_processor(dialect, None)
            converted.append(map(cache(convert), values) if convert else iter(values))
        return list(map(State, *converted)) if rows else []


def _plain_between(start: datetime, end: datetime | None) -> list[ColumnElement[bool]]:
    at = memories.c.changed_at
    return [_PLAIN, at >= start, *([at < end] if end else [])]


def _day(instant: ColumnElement[Any], days: Sequence[datetime]) -> ColumnElement[int]:
    """The position of the last midnight that is not after it."""
    return case(*((instant >= start, number) for number, start in reversed([*enumerate(days)])))

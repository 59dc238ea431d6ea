"""The log of what agents asked and got, and who has read each memory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import Text, bindparam, func, literal, select
from sqlalchemy.dialects.sqlite import insert

from store.columns import Instant
from store.schema import memories, read_results, readers, reads
from store.tables.base import (
    ROWID,
    Tables,
    among,
    among_listed,
    field_names,
    listed,
    select_records,
    to_row,
)
from store.tables.prepared import Prepared, inserting
from store.vocabulary import Action, Answer, Tool


@dataclass(frozen=True, slots=True, kw_only=True)
class LoggedCall:
    id: str
    agent_id: str
    read_at: datetime
    tool: Tool | None
    answer: Answer | None
    query: str | None = None
    refusal: Action | None = None
    about_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """The last time that one agent was given one memory."""

    memory_id: str
    agent_id: str
    read_at: datetime
    revision: int
    times: int


_AGENT, _CALL = bindparam("agent", type_=Text), bindparam("call", type_=Text)
_GIVEN = func.json_each(bindparam("listed", type_=Text)).table_valued("value")
_LOG = inserting(reads, field_names(LoggedCall))
_LOG_GIVEN = Prepared(
    read_results.insert().from_select(["memory_id", "read_id"], select(_GIVEN.c.value, _CALL))
)
_GET = Prepared(select_records(LoggedCall, reads).where(reads.c.id == _CALL))
_DELETE = Prepared(reads.delete().where(reads.c.id == _CALL))
_READINGS = (
    select_records(Reading, readers)
    .where(among_listed(readers.c.memory_id))
    .order_by(readers.c.read_at)
)
_ANYONES_READINGS = Prepared(_READINGS)
_OWN_READINGS = Prepared(_READINGS.where(readers.c.agent_id == _AGENT))


class Calls(Tables):
    def log(self, call: LoggedCall, given_ids: Sequence[str] = ()) -> None:
        _LOG.run(self._connection, **to_row(call))
        if given_ids:
            _LOG_GIVEN.run(self._connection, call=call.id, **listed(given_ids))

    def note_reading(self, agent_id: str, memory_ids: Sequence[str], at: datetime) -> None:
        _noting().run(self._connection, agent=agent_id, at=at, **listed(memory_ids))

    def readings(self, memory_ids: Iterable[str], agent_id: str | None = None) -> list[Reading]:
        query = _OWN_READINGS if agent_id else _ANYONES_READINGS
        return self._load_prepared(Reading, query, agent=agent_id, **listed(memory_ids))

    def get(self, call_id: str) -> LoggedCall | None:
        return next(iter(self._load_prepared(LoggedCall, _GET, call=call_id)), None)

    def delete(self, call_id: str) -> None:
        _DELETE.run(self._connection, call=call_id)

    def latest(self, agent_id: str, limit: int) -> list[LoggedCall]:
        columns = (reads.c[name] for name in field_names(LoggedCall))
        query = select(*columns).where(reads.c.agent_id == agent_id)
        rows = self._connection.execute(query.order_by(ROWID.desc()).limit(limit))
        return [LoggedCall(**row._asdict()) for row in rows]

    def given(self, call_ids: Iterable[str]) -> dict[str, list[str]]:
        """The memories that each call returned, in the order in which it did."""
        query = select(read_results.c.read_id, read_results.c.memory_id)
        query = query.where(among(read_results.c.read_id, call_ids)).order_by(ROWID)
        given = defaultdict(list)
        for call_id, memory_id in self._connection.execute(query):
            given[call_id].append(memory_id)
        return given

    def count_since(self, agent_id: str, moment: datetime) -> int:
        query = select(func.count()).where(reads.c.agent_id == agent_id, reads.c.read_at >= moment)
        return self._connection.execute(query).scalar_one()

    def trim(self, agent_id: str, kept: int) -> None:
        _trimming(kept).run(self._connection, agent=agent_id)


@cache
def _noting() -> Prepared:
    at = bindparam("at", type_=Instant)
    given = select(memories.c.id, _AGENT, at, memories.c.revision, literal(1))
    new = insert(readers).from_select(
        field_names(Reading), given.where(among_listed(memories.c.id))
    )
    again = {
        "read_at": new.excluded.read_at,
        "revision": new.excluded.revision,
        "times": readers.c.times + 1,
    }
    return Prepared(new.on_conflict_do_update(index_elements=readers.primary_key, set_=again))


@cache
def _trimming(kept: int) -> Prepared:
    own = select(ROWID).select_from(reads).where(reads.c.agent_id == _AGENT).correlate(None)
    older = own.order_by(ROWID.desc()).suffix_with(f"LIMIT -1 OFFSET {kept:d}")
    return Prepared(reads.delete().where(ROWID.in_(older)))

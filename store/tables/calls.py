"""The log of what agents asked and got, and who has read each memory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.dialects.sqlite import insert

from store.schema import memories, read_results, readers, reads
from store.tables.base import ROWID, Tables, among, field_names, to_row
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


class Calls(Tables):
    def log(self, call: LoggedCall, given_ids: Sequence[str] = ()) -> None:
        self._insert(reads, [to_row(call)])
        self._insert(read_results, [{"memory_id": id_, "read_id": call.id} for id_ in given_ids])

    def note_reading(self, agent_id: str, memory_ids: Sequence[str], at: datetime) -> None:
        revisions = select(memories.c.id, memories.c.revision).where(
            among(memories.c.id, memory_ids)
        )
        rows = [
            to_row(Reading(memory_id=id_, agent_id=agent_id, read_at=at, revision=number, times=1))
            for id_, number in self._connection.execute(revisions)
        ]
        if rows:
            new = insert(readers)
            again = {
                "read_at": new.excluded.read_at,
                "revision": new.excluded.revision,
                "times": readers.c.times + 1,
            }
            upsert = new.on_conflict_do_update(index_elements=readers.primary_key, set_=again)
            self._connection.execute(upsert, rows)

    def readings(self, memory_ids: Iterable[str], agent_id: str | None = None) -> list[Reading]:
        wanted = [among(readers.c.memory_id, memory_ids)]
        if agent_id:
            wanted.append(readers.c.agent_id == agent_id)
        return self._load(Reading, readers, *wanted, order=[readers.c.read_at])

    def get(self, call_id: str) -> LoggedCall | None:
        return next(iter(self._load(LoggedCall, reads, reads.c.id == call_id)), None)

    def delete(self, call_id: str) -> None:
        self._connection.execute(reads.delete().where(reads.c.id == call_id))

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
        own = select(reads.c.id).where(reads.c.agent_id == agent_id).correlate(None)
        older = own.order_by(ROWID.desc()).offset(kept)
        self._connection.execute(reads.delete().where(reads.c.id.in_(older)))

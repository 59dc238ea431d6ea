"""Which agent proposed which memory, and how often."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, bindparam, cast, func, select

from store.schema import memories, proposals
from store.tables.base import Tables, among, to_row
from store.tables.prepared import Prepared
from store.vocabulary import Status

# The cast keeps SQLite from walking all that the agent has ever proposed.
_BY_AGENT = cast(proposals.c.agent_id, Text) == bindparam("agent")
_AGAIN = Prepared(
    proposals.update()
    .where(proposals.c.memory_id == bindparam("memory"), _BY_AGENT)
    .values(times=proposals.c.times + 1)
    .returning(proposals.c.id)
)
_NTH = Prepared(
    select(memories.c.seq)
    .where(memories.c.status == bindparam("status"))
    .limit(1)
    .offset(bindparam("skipped"))
)
_COUNT = (
    select(func.count())
    .select_from(proposals.join(memories))
    .where(proposals.c.agent_id == bindparam("agent"), memories.c.status == bindparam("status"))
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposed:
    id: str
    memory_id: str
    agent_id: str
    created_at: datetime
    times: int = 1
    promoted: bool = False
    unclear_name: str | None = None


class Proposals(Tables):
    def note(self, records: Sequence[Proposed]) -> None:
        """One that the agent has proposed before is only counted."""
        for record in records:
            if not _AGAIN.rows(self._connection, memory=record.memory_id, agent=record.agent_id):
                self._insert_many(proposals, [to_row(record)])

    def of(self, memory_ids: Iterable[str]) -> dict[str, list[Proposed]]:
        grouped = defaultdict(list)
        wanted = among(proposals.c.memory_id, memory_ids)
        for record in self._load(Proposed, proposals, wanted, order=[proposals.c.created_at]):
            grouped[record.memory_id].append(record)
        return grouped

    def count(self, agent_id: str, status: Status) -> int:
        return self._connection.execute(_COUNT, {"agent": agent_id, "status": status}).scalar_one()

    def has_fewer(self, agent_id: str, status: Status, most: int) -> bool:
        """Counting walks all that the agent ever proposed, so it comes second."""
        all_told = _NTH.rows(self._connection, status=status, skipped=most - 1)
        return most > 0 and (not all_told or self.count(agent_id, status) < most)

    def promoted_since(self, agent_id: str, moment: datetime) -> int:
        query = select(func.count()).where(
            proposals.c.agent_id == agent_id, proposals.c.promoted, proposals.c.created_at > moment
        )
        return self._connection.execute(query).scalar_one()

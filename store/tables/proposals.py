"""Which agent proposed which memory, and how often."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from store.schema import memories, proposals
from store.tables.base import Tables, among, to_row
from store.vocabulary import Status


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
            again = proposals.update().where(
                proposals.c.memory_id == record.memory_id, proposals.c.agent_id == record.agent_id
            )
            if not self._connection.execute(again.values(times=proposals.c.times + 1)).rowcount:
                self._insert(proposals, [to_row(record)])

    def of(self, memory_ids: Iterable[str]) -> dict[str, list[Proposed]]:
        grouped = defaultdict(list)
        wanted = among(proposals.c.memory_id, memory_ids)
        for record in self._load(Proposed, proposals, wanted, order=[proposals.c.created_at]):
            grouped[record.memory_id].append(record)
        return grouped

    def count(self, agent_id: str, status: Status) -> int:
        query = select(func.count()).select_from(proposals.join(memories))
        query = query.where(proposals.c.agent_id == agent_id, memories.c.status == status)
        return self._connection.execute(query).scalar_one()

    def promoted_since(self, agent_id: str, moment: datetime) -> int:
        query = select(func.count()).where(
            proposals.c.agent_id == agent_id, proposals.c.promoted, proposals.c.created_at > moment
        )
        return self._connection.execute(query).scalar_one()

"""An agent's saved progress in one thread."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from store.schema import checkpoints
from store.tables.base import Tables, among, to_row

_COLUMNS = checkpoints.c


@dataclass(frozen=True, slots=True, kw_only=True)
class Checkpoint:
    id: str
    agent_id: str
    project_id: str | None
    thread: str
    state: str
    structured: bool | None
    saved_at: datetime
    expires_at: datetime
    milestone_id: str | None = None


class Checkpoints(Tables):
    def find(self, agent_id: str, thread: str) -> Checkpoint | None:
        wanted = (_COLUMNS.agent_id == agent_id, _COLUMNS.thread == thread)
        return next(iter(self._load(Checkpoint, checkpoints, *wanted)), None)

    def all(self, agent_id: str | None = None) -> list[Checkpoint]:
        """Oldest first."""
        wanted = [_COLUMNS.agent_id == agent_id] if agent_id else []
        return self._load(Checkpoint, checkpoints, *wanted, order=[_COLUMNS.saved_at])

    def count(self, agent_id: str) -> int:
        query = select(func.count()).where(_COLUMNS.agent_id == agent_id)
        return self._connection.execute(query).scalar_one()

    def save(self, checkpoint: Checkpoint) -> None:
        self.delete([checkpoint.id])
        self._insert(checkpoints, [to_row(checkpoint)])

    def ended_by(self, moment: datetime) -> list[str]:
        return self._strings(select(_COLUMNS.id).where(_COLUMNS.expires_at <= moment))

    def delete(self, ids: Iterable[str]) -> int:
        return self._connection.execute(
            checkpoints.delete().where(among(_COLUMNS.id, ids))
        ).rowcount

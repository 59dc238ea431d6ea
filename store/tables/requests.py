"""Agents' requests to change a memory. One that was carried out has the status current."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from store.schema import change_requests
from store.tables.base import Tables, among, to_row
from store.vocabulary import Action, Status

_COLUMNS = change_requests.c


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeRequest:
    id: str
    memory_id: str
    agent_id: str
    # The revision that the agent last read.
    seen_revision: int
    action: Action
    requested_at: datetime
    status: Status = Status.PENDING
    reason: str | None = None
    statement: str | None = None
    owner_reason: str | None = None


class Requests(Tables):
    def add(self, request: ChangeRequest) -> None:
        self._insert(change_requests, [to_row(request)])

    def get(self, ids: Iterable[str]) -> dict[str, ChangeRequest]:
        found = self._load_by(ChangeRequest, change_requests, "id", ids)
        return {request.id: request for request in found}

    def starting_with(self, prefix: str) -> list[str]:
        return self._ids_starting_with(change_requests, prefix)

    def about(self, memory_id: str) -> list[ChangeRequest]:
        return self._load(ChangeRequest, change_requests, _COLUMNS.memory_id == memory_id)

    def waiting(self) -> list[ChangeRequest]:
        """Oldest first."""
        order = [_COLUMNS.requested_at, _COLUMNS.id]
        pending = _COLUMNS.status == Status.PENDING
        return self._load(ChangeRequest, change_requests, pending, order=order)

    def count_waiting(self, agent_id: str | None = None) -> int:
        query = select(func.count()).where(_COLUMNS.status == Status.PENDING)
        if agent_id:
            query = query.where(_COLUMNS.agent_id == agent_id)
        return self._connection.execute(query).scalar_one()

    def decide(self, ids: Iterable[str], status: Status, reason: str | None = None) -> None:
        if chosen := list(ids):
            update = change_requests.update().where(among(_COLUMNS.id, chosen))
            self._connection.execute(update.values(status=status, owner_reason=reason))

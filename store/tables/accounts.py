"""What each agent may do: its token, its grant, and the sensitive memories shared with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select

from store.schema import agent_projects, agents, shares
from store.tables.base import Tables, among
from store.vocabulary import Client

_SWITCHES = ("all_projects", "personal", "sensitive", "conversations", "may_propose")


@dataclass(frozen=True, slots=True, kw_only=True)
class Grant:
    project_ids: frozenset[str] = frozenset()
    all_projects: bool = False
    personal: bool = False
    sensitive: bool = False
    conversations: bool = False
    may_propose: bool = False

    @property
    def reads_anything(self) -> bool:
        return self.all_projects or self.personal or bool(self.project_ids)


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    id: str
    name: str
    created_at: datetime
    client: Client | None
    # An agent that is known only from an import has none.
    has_token: bool
    paused_at: datetime | None
    revoked_at: datetime | None
    grant: Grant


class Accounts(Tables):
    def all(self) -> list[Account]:
        return self._accounts()

    def get(self, agent_id: str) -> Account | None:
        return next(iter(self._accounts(agents.c.id == agent_id)), None)

    def with_token(self, token_hash: bytes) -> Account | None:
        return next(iter(self._accounts(agents.c.token_hash == token_hash)), None)

    def token_hash_of(self, agent_id: str) -> bytes | None:
        query = select(agents.c.token_hash).where(agents.c.id == agent_id)
        return self._connection.execute(query).scalar()

    def update(self, agent_id: str, **values: Any) -> None:
        self._connection.execute(agents.update().where(agents.c.id == agent_id).values(values))

    def set_grant(self, agent_id: str, grant: Grant) -> None:
        self.update(agent_id, **{name: getattr(grant, name) for name in _SWITCHES})
        granted = agent_projects.c.agent_id == agent_id
        self._connection.execute(agent_projects.delete().where(granted))
        rows = [{"agent_id": agent_id, "project_id": id_} for id_ in grant.project_ids]
        self._insert(agent_projects, rows)

    def granted_project_ids(self) -> set[str]:
        return set(self._strings(select(agent_projects.c.project_id)))

    def shared_with(self, memory_id: str) -> set[str]:
        return set(self._strings(select(shares.c.agent_id).where(shares.c.memory_id == memory_id)))

    def share(self, memory_ids: Collection[str], agent_ids: Iterable[str]) -> None:
        """With exactly these agents."""
        self._connection.execute(shares.delete().where(among(shares.c.memory_id, memory_ids)))
        rows = [{"memory_id": id_, "agent_id": one} for one in agent_ids for id_ in memory_ids]
        self._insert(shares, rows)

    def stop_sharing_with(self, agent_id: str) -> None:
        self._connection.execute(shares.delete().where(shares.c.agent_id == agent_id))

    def _accounts(self, *where: ColumnElement[bool]) -> list[Account]:
        query = select(agents).where(*where).order_by(agents.c.created_at, agents.c.id)
        rows = self._connection.execute(query).all()
        granted = select(agent_projects.c.agent_id, agent_projects.c.project_id).where(
            among(agent_projects.c.agent_id, (row.id for row in rows))
        )
        projects = defaultdict(set)
        for agent_id, project_id in self._connection.execute(granted):
            projects[agent_id].add(project_id)
        return [
            Account(
                id=row.id,
                name=row.name,
                created_at=row.created_at,
                client=row.client,
                has_token=row.token_hash is not None,
                paused_at=row.paused_at,
                revoked_at=row.revoked_at,
                grant=Grant(
                    project_ids=frozenset(projects[row.id]),
                    **{name: getattr(row, name) for name in _SWITCHES},
                ),
            )
            for row in rows
        ]

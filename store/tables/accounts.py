"""What each agent may do: its token, its grant, and the sensitive memories shared with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select

from store.schema import agent_projects, agents, shares
from store.tables.base import Tables, among, among_listed, listed
from store.tables.prepared import Prepared
from store.vocabulary import Client

_SWITCHES = ("all_projects", "personal", "sensitive", "conversations", "may_propose")
_FIELDS = ("id", "name", "created_at", "client", "paused_at", "revoked_at")


def _agents(*where: ColumnElement[bool]) -> Prepared:
    columns = (agents.c[name] for name in ("token_hash", *_FIELDS, *_SWITCHES))
    return Prepared(select(*columns).where(*where).order_by(agents.c.created_at, agents.c.id))


_ALL = _agents()
_WITH_ID = _agents(agents.c.id == bindparam("id"))
_WITH_TOKEN = _agents(agents.c.token_hash == bindparam("token_hash"))
_ID_WITH_TOKEN = Prepared(select(agents.c.id).where(agents.c.token_hash == bindparam("token_hash")))
_GRANTED = Prepared(
    select(agent_projects.c.agent_id, agent_projects.c.project_id).where(
        among_listed(agent_projects.c.agent_id)
    )
)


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
        return self._accounts(_ALL)

    def get(self, agent_id: str) -> Account | None:
        return next(iter(self._accounts(_WITH_ID, id=agent_id)), None)

    def with_token(self, token_hash: bytes) -> Account | None:
        return next(iter(self._accounts(_WITH_TOKEN, token_hash=token_hash)), None)

    def id_with_token(self, token_hash: bytes) -> str | None:
        return next(iter(_ID_WITH_TOKEN.scalars(self._connection, token_hash=token_hash)), None)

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

    def _accounts(self, query: Prepared, **given: Any) -> list[Account]:
        rows = query.rows(self._connection, **given)
        projects = defaultdict(set)
        ids = listed(id_ for _, id_, *_ in rows)
        for agent_id, project_id in _GRANTED.rows(self._connection, **ids):
            projects[agent_id].add(project_id)
        return [
            Account(
                **dict(zip(_FIELDS, values, strict=False)),
                has_token=token_hash is not None,
                grant=Grant(
                    project_ids=frozenset(projects[values[0]]),
                    **dict(zip(_SWITCHES, values[len(_FIELDS) :], strict=True)),
                ),
            )
            for token_hash, *values in rows
        ]

"""The owner adds agents, says what each may read, pauses them and revokes them."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from app import wording
from app.agents.protocol import NotAllowedError
from app.beliefs.change import Change
from app.beliefs.names import NameBook
from app.progress import Progress
from app.review.limits import tidy_name
from app.review.proposal import EntityRef
from app.translation import tr
from store.errors import InvalidInputError, MemlensError, NotFoundError
from store.ids import new_id
from store.records import Agent
from store.tables.accounts import Account, Grant
from store.tables.brief_files import HAND_EDITOR_ID
from store.tables.conditions import AllOf, ProposedBy, Snoozed, Without
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Client, EntityKind, Status
from store.words import identity

TOKEN_PREFIX = "memlens_"


class AgentState(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    REVOKED = "revoked"
    # Known only by name, as from an import.
    NOT_CONNECTED = "not_connected"

    @property
    def can_call(self) -> bool:
        """Now, or once it is resumed."""
        return self in (AgentState.ACTIVE, AgentState.PAUSED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """A grant, with its projects by name. The empty one reads nothing."""

    projects: tuple[str, ...] = ()
    all_projects: bool = False
    personal: bool = False
    sensitive: bool = False
    conversations: bool = False
    may_propose: bool = True

    @property
    def reads_nothing(self) -> bool:
        return not (self.projects or self.all_projects or self.personal)

    def in_words(self) -> str:
        """What it reads, such as "Cedar and personal memories"."""
        parts = [tr("every project")] if self.all_projects else list(self.projects)
        parts += [tr("personal memories")] if self.personal else []
        if not parts:
            return tr("nothing")
        what = wording.listed(parts)
        return tr("{what}, sensitive ones too", what=what) if self.sensitive else what


@dataclass(frozen=True, slots=True)
class NewAgent:
    id: str
    name: str
    # Only its hash is stored, so it cannot be shown again.
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class AgentView:
    id: str
    name: str
    state: AgentState
    client: Client | None
    access: Access
    created_at: datetime
    last_call_at: datetime | None
    calls_this_week: int
    # Its proposals and requests in the inbox.
    waiting: int
    checkpoints: int


def register_agent(vault: Vault, name: str) -> str:
    """Returns its id. It has no token, and may read nothing."""
    agent = Agent(id=new_id(), name=tidy_name(name), created_at=vault.clock())
    with vault.write() as tx:
        tx.provenance.add_agent(agent)
    return agent.id


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_hex(24)


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.strip().encode(errors="replace")).digest()


def add_agent(
    vault: Vault, name: str, access: Access, client: Client | None = None, token: str | None = None
) -> NewAgent:
    """A revoked agent of that name starts again, with its log but none of what it was allowed."""
    name, token = tidy_name(name), token or new_token()
    with vault.write() as tx:
        known = _named(tx, name)
        if known and state_of(known).can_call:
            raise InvalidInputError(
                tr(
                    "There is already an agent called “{name}”. Choose another name, or revoke "
                    "that one first.",
                    name=known.name,
                )
            )
        agent_id = known.id if known else new_id()
        if not known:
            tx.provenance.add_agent(Agent(id=agent_id, name=name, created_at=vault.clock()))
        tx.accounts.update(
            agent_id, token_hash=token_hash(token), client=client, paused_at=None, revoked_at=None
        )
        tx.accounts.stop_sharing_with(agent_id)
        _grant(vault, tx, agent_id, access)
        tx.activity.log(vault.clock(), Actor.OWNER, Action.GRANT, [agent_id])
    return NewAgent(agent_id, known.name if known else name, token)


def renew_token(vault: Vault, agent_id: str, token: str | None = None) -> str:
    """The old one stops working."""
    token = token or new_token()
    with _governing(vault, agent_id, Action.GRANT) as tx:
        tx.accounts.update(agent_id, token_hash=token_hash(token))
    return token


def set_access(vault: Vault, agent_id: str, access: Access) -> None:
    with _governing(vault, agent_id, Action.GRANT) as tx:
        _grant(vault, tx, agent_id, access)


def rename_agent(vault: Vault, agent_id: str, name: str) -> None:
    """Also a revoked one. Its token, access and log go by its id, and stay as they are."""
    name = tidy_name(name)
    with vault.write() as tx:
        account = load_account(tx, agent_id)
        if account.id == HAND_EDITOR_ID:
            raise InvalidInputError(
                tr("That stands for edits by hand in INDEX.md, and is no agent.")
            )
        for other in tx.accounts.all():
            if other.id != agent_id and identity(other.name) == identity(name):
                raise InvalidInputError(
                    tr(
                        "There is already an agent called “{name}”. Choose another name.",
                        name=other.name,
                    )
                )
        if name != account.name:
            tx.accounts.update(agent_id, name=name)
            tx.activity.log(vault.clock(), Actor.OWNER, Action.RENAME_AGENT, [agent_id])


def pause_agent(vault: Vault, agent_id: str) -> None:
    with _governing(vault, agent_id, Action.PAUSE) as tx:
        tx.accounts.update(agent_id, paused_at=vault.clock())


def resume_agent(vault: Vault, agent_id: str) -> None:
    with _governing(vault, agent_id, Action.RESUME) as tx:
        tx.accounts.update(agent_id, paused_at=None)


def revoke_agent(vault: Vault, agent_id: str) -> None:
    """Its token never works again. Its log and what it proposed stay."""
    with _governing(vault, agent_id, Action.REVOKE) as tx:
        tx.accounts.update(agent_id, revoked_at=vault.clock(), paused_at=None)
        tx.accounts.set_grant(agent_id, Grant())
        tx.accounts.stop_sharing_with(agent_id)
        tx.rules.remove_promotions_of(agent_id)


def list_agents(vault: Vault) -> list[AgentView]:
    """Those that can call come first."""
    with vault.read() as tx:
        accounts = (one for one in tx.accounts.all() if one.id != HAND_EDITOR_ID)
        views = [_view(tx, account, vault.clock()) for account in accounts]
    return sorted(views, key=lambda view: (not view.state.can_call, identity(view.name)))


def find_agent(vault: Vault, name: str) -> AgentView:
    """By name or id."""
    with vault.read() as tx:
        account = _named(tx, name) or (tx.accounts.get(name) if name.isascii() else None)
        if account is None:
            raise NotFoundError(
                tr(
                    "There is no agent called “{name}”. “memlens agent list” shows them all.",
                    name=name,
                )
            )
        return _view(tx, account, vault.clock())


def load_account(tx: Transaction, agent_id: str) -> Account:
    account = tx.accounts.get(agent_id)
    if account is None:
        raise NotFoundError(tr("That agent is not in the vault."))
    return account


def state_of(account: Account) -> AgentState:
    if account.revoked_at:
        return AgentState.REVOKED
    if not account.has_token:
        return AgentState.NOT_CONNECTED
    return AgentState.PAUSED if account.paused_at else AgentState.ACTIVE


def require_active(account: Account) -> None:
    if account.revoked_at:
        raise NotAllowedError(
            tr("The owner has revoked this agent’s token. It no longer has access.")
        )
    if account.paused_at:
        raise NotAllowedError(
            tr(
                "The owner has paused this agent. It can neither read nor propose until they "
                "resume it."
            )
        )


def access_of(tx: Transaction, grant: Grant) -> Access:
    names = {project.name for project in tx.entities.resolve(grant.project_ids).values()}
    return Access(
        projects=tuple(sorted(names, key=identity)),
        all_projects=grant.all_projects,
        personal=grant.personal,
        sensitive=grant.sensitive,
        conversations=grant.conversations,
        may_propose=grant.may_propose,
    )


@contextmanager
def _governing(vault: Vault, agent_id: str, action: Action) -> Iterator[Transaction]:
    with vault.write() as tx:
        account = load_account(tx, agent_id)
        if account.revoked_at and action is not Action.REVOKE:
            raise MemlensError(
                tr("{name} was revoked. Add or connect it again instead.", name=account.name)
            )
        yield tx
        tx.activity.log(vault.clock(), Actor.OWNER, action, [agent_id])


def _named(tx: Transaction, name: str) -> Account | None:
    """An import can bring a second of one name; the one that has had a token is meant."""
    same = [one for one in tx.accounts.all() if identity(one.name) == identity(name)]
    return max(same, key=lambda one: one.has_token, default=None)


def _grant(vault: Vault, tx: Transaction, agent_id: str, access: Access) -> None:
    change = Change(vault, tx, Action.ADD)
    change.undoable = False
    names = NameBook(change)
    refs = (EntityRef(tidy_name(name), EntityKind.PROJECT) for name in access.projects)
    project_ids = frozenset(names.ensure(ref).id for ref in refs)
    change.apply(Progress())
    grant = Grant(
        project_ids=project_ids,
        all_projects=access.all_projects,
        personal=access.personal,
        sensitive=access.sensitive,
        conversations=access.conversations,
        may_propose=access.may_propose,
    )
    tx.accounts.set_grant(agent_id, grant)


def _view(tx: Transaction, account: Account, now: datetime) -> AgentView:
    last = tx.calls.latest(account.id, 1)
    proposals = AllOf((Status.PENDING, ProposedBy(account.id), Without(Snoozed(now))))
    return AgentView(
        id=account.id,
        name=account.name,
        state=state_of(account),
        client=account.client,
        access=access_of(tx, account.grant),
        created_at=account.created_at,
        last_call_at=last[0].read_at if last else None,
        calls_this_week=tx.calls.count_since(account.id, now - timedelta(days=7)),
        waiting=tx.listing.count(proposals) + tx.requests.count_waiting(account.id),
        checkpoints=tx.checkpoints.count(account.id),
    )

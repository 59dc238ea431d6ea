"""Which agents may read a sensitive memory. Sharing lifts the mark for them, not the scope."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from app.agents.reach import Reach
from app.agents.registry import load_account, state_of
from app.beliefs.lookup import load_memories
from app.translation import tr
from store.errors import InvalidInputError
from store.tables.conditions import AllOf, WithId
from store.vault import Vault
from store.vocabulary import Action, Actor


@dataclass(frozen=True, slots=True)
class Sharing:
    """One agent, as the owner chooses among them."""

    agent_id: str
    agent: str
    # Its grant covers where at least one of the memories is filed; else sharing has no effect.
    in_scope: bool
    # Its grant includes every sensitive memory in its scope, shared or not.
    by_grant: bool
    shared: bool

    @property
    def may_read(self) -> bool:
        return self.in_scope and (self.by_grant or self.shared)


def sharing_of(vault: Vault, memory_ids: Sequence[str]) -> list[Sharing]:
    """For each agent that can call. `shared` means that all of these are shared with it."""
    with vault.read() as tx:
        ids = frozenset(memory.id for memory in load_memories(tx, memory_ids))
        shared = [tx.accounts.shared_with(id_) for id_ in ids]
        found = []
        for account in tx.accounts.all():
            if state_of(account).can_call:
                scope = replace(Reach.of_agent(tx, account).everything, sensitive=True)
                in_scope = tx.listing.count(AllOf((WithId(ids), scope))) > 0
                chosen = bool(shared) and all(account.id in one for one in shared)
                grant = account.grant
                found.append(Sharing(account.id, account.name, in_scope, grant.sensitive, chosen))
    return found


def readers_of(vault: Vault, memory_id: str) -> list[str]:
    """The agents that may read a sensitive memory."""
    return [one.agent for one in sharing_of(vault, [memory_id]) if one.may_read]


def share_memories(vault: Vault, memory_ids: Sequence[str], agent_ids: Collection[str]) -> None:
    """With exactly these agents, from their next call on."""
    with vault.write() as tx:
        memories = load_memories(tx, memory_ids)
        if not all(memory.sensitive for memory in memories):
            raise InvalidInputError(
                tr(
                    "Only a sensitive memory is shared agent by agent. Any other is read by every "
                    "agent whose grant covers it."
                )
            )
        ids = [memory.id for memory in memories]
        tx.accounts.share(ids, {load_account(tx, id_).id for id_ in agent_ids})
        tx.activity.log(vault.clock(), Actor.OWNER, Action.SHARE, ids)

"""Which agents may read some memories, and which did."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from app.agents.reach import Reach
from app.agents.registry import AgentState, state_of
from store.tables.conditions import AllOf, AnyOf, WithId
from store.transaction import Transaction
from store.vocabulary import Status

# Those that have ended are given to an agent that asks what was true on an earlier day.
_GIVEN = AnyOf((Status.CURRENT, Status.SUPERSEDED, Status.EXPIRED))


@dataclass(frozen=True, slots=True)
class Access:
    name: str
    state: AgentState
    may_read: int
    did_read: int
    last_read_at: datetime | None
    searches_conversations: bool


class Readership:
    def __init__(self, tx: Transaction, *groups: Collection[str]) -> None:
        ids = frozenset[str]().union(*groups)
        # The agents' names, by memory.
        self.may_read: dict[str, list[str]] = defaultdict(list)
        self.did_read: dict[str, list[str]] = defaultdict(list)
        self.agents: list[Access] = []
        for account in tx.accounts.all():
            state = state_of(account)
            can_call = state.can_call
            within = AllOf((WithId(ids), _GIVEN, Reach.of_agent(tx, account).everything))
            readable = [id_ for id_, _ in tx.listing.find(within)] if can_call else []
            readings = tx.calls.readings(ids, account.id)
            for id_ in readable:
                self.may_read[id_].append(account.name)
            for reading in readings:
                self.did_read[reading.memory_id].append(account.name)
            if can_call or readings:
                last = max((reading.read_at for reading in readings), default=None)
                searches = can_call and account.grant.conversations
                self.agents.append(
                    Access(account.name, state, len(readable), len(readings), last, searches)
                )

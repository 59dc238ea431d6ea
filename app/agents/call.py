"""One call of an agent, as the handler of a tool gets it and gives it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from app.agents.arguments import Arguments
from app.agents.protocol import NotAllowedError, Reply
from app.agents.reach import Reach
from app.translation import tr
from store.tables.accounts import Account
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Answer


@dataclass(frozen=True, slots=True, repr=False)
class Call:
    """Its transaction writes, so that a reply and its entry in the log are committed together."""

    id: str
    vault: Vault
    tx: Transaction
    now: datetime
    account: Account
    reach: Reach
    arguments: Arguments

    def require_leave_to_propose(self) -> None:
        if not self.account.grant.may_propose:
            raise NotAllowedError(
                tr("This agent may only read. The owner can change that in Memlens, under Agents.")
            )


@dataclass(frozen=True, slots=True, repr=False)
class Handled:
    reply: Reply
    answer: Answer
    # The rest is for the log: what was asked, and the memories that were given, best first.
    query: str | None = None
    given_ids: Sequence[str] = ()
    # The memory that was proposed, or asked to be changed.
    about_id: str | None = None
    refusal: Action | None = None


Handler: TypeAlias = Callable[[Call], Handled]

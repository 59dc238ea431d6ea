"""The owner's decisions on what waits in the inbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from app.beliefs.change import Change, Done, changing
from app.beliefs.lifecycle import act_on, believe
from app.progress import Progress
from app.review.gate import SecretRefusedError, has_secret
from app.review.intake import Outcome, Route, take_in
from app.review.limits import tidy_line
from app.review.proposal import Proposal
from store.errors import InvalidInputError
from store.records import Memory
from store.tables.listing import AllOf, Condition, Snoozed, Without
from store.vault import Vault
from store.vocabulary import Action, Status

DEFAULT_SNOOZE_DAYS = 7
LONGEST_SNOOZE_DAYS = 3650


class InboxTab(StrEnum):
    WAITING = "waiting"
    SNOOZED = "snoozed"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class InboxCounts:
    tabs: dict[InboxTab, int]
    # Refused by the gate and never stored.
    secrets_this_week: int


def propose(vault: Vault, agent_id: str, proposal: Proposal) -> Outcome:
    """What an agent wants to keep. It waits for the owner."""
    with changing(vault, Action.PROPOSE, actor=agent_id) as change:
        [outcome] = take_in(change, [proposal], Route(agent_id=agent_id))
    return outcome


def approve(
    vault: Vault, ids: Sequence[str], progress: Progress | None = None, *, keep_both: bool = False
) -> Done:
    """With `keep_both`, a memory that these would replace stays current too."""

    def step(change: Change, memory: Memory) -> None:
        believe(change, change.revise(memory, replaces_id=None) if keep_both else memory)

    return act_on(vault, Action.APPROVE, ids, step, progress)


def reject(
    vault: Vault, ids: Sequence[str], progress: Progress | None = None, *, reason: str | None = None
) -> Done:
    """The same proposal will not come back."""
    reason = tidy_line(reason, "reason")
    if has_secret(reason):
        raise SecretRefusedError

    def step(change: Change, memory: Memory) -> None:
        change.revise(memory, status=Status.REJECTED, reason=reason, snoozed_until=None)

    return act_on(vault, Action.REJECT, ids, step, progress)


def snooze(
    vault: Vault,
    ids: Sequence[str],
    progress: Progress | None = None,
    *,
    days: int = DEFAULT_SNOOZE_DAYS,
) -> Done:
    if not 1 <= days <= LONGEST_SNOOZE_DAYS:
        raise InvalidInputError(f"Snooze for between 1 and {LONGEST_SNOOZE_DAYS:,} days.")

    def step(change: Change, memory: Memory) -> None:
        change.revise(memory, snoozed_until=change.now + timedelta(days=days))

    return act_on(vault, Action.SNOOZE, ids, step, progress)


def wake(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """Ends a snooze early."""

    def step(change: Change, memory: Memory) -> None:
        change.revise(memory, snoozed_until=None)

    return act_on(vault, Action.WAKE, ids, step, progress)


def inbox_counts(vault: Vault) -> InboxCounts:
    with vault.read() as tx:
        tabs = {tab: tx.listing.count(tab_condition(vault, tab)) for tab in InboxTab}
        refused = tx.activity.counts_since(
            vault.clock() - timedelta(days=7), [Action.REFUSE_SECRET]
        )
    return InboxCounts(tabs, sum(refused.values()))


def tab_condition(vault: Vault, tab: InboxTab) -> Condition:
    if tab is InboxTab.REJECTED:
        return Status.REJECTED
    snoozed = Snoozed(vault.clock())
    return AllOf((Status.PENDING, snoozed if tab is InboxTab.SNOOZED else Without(snoozed)))

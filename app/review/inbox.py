"""The owner's decisions on what waits in the inbox."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import StrEnum

from app import wording
from app.beliefs.change import Change, Done, changing
from app.beliefs.lifecycle import act_on, act_on_all
from app.beliefs.lookup import load_memories
from app.beliefs.views import MemoryView, memory_views
from app.progress import Progress
from app.review.approving import Approval, new_people_in, stop_asking_about
from app.review.episodes import MOST_EPISODES_AT_ONCE, record_episode
from app.review.gate import SecretRefusedError, has_secret
from app.review.intake import Outcome, Route, take_in
from app.review.limits import tidy_line
from app.review.proposal import Proposal
from app.review.rules import refusals_this_week
from app.translation import tr
from store.errors import InvalidInputError, MemlensError
from store.records import Memory
from store.tables.conditions import AllOf, Cites, Condition, ProposedBy, Snoozed, Without
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Status

DEFAULT_SNOOZE_DAYS = 7
LONGEST_SNOOZE_DAYS = 3650
# The reason that agents are given. It teaches nothing, so no episode is made of it.
SAID_ALREADY = "Another memory says much the same."


class InboxTab(StrEnum):
    WAITING = "waiting"
    SNOOZED = "snoozed"
    SET_ASIDE = "set_aside"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class InboxCounts:
    tabs: dict[InboxTab, int]
    # Refused by the gate and never stored.
    secrets_this_week: int
    refused_this_week: dict[Action, int] = field(default_factory=dict)
    # Agents' requests for changes that wait.
    requests: int = 0
    # Sensitive proposals that were erased because no one approved them in time.
    lapsed_this_month: int = 0

    @property
    def waiting(self) -> int:
        """All that asks for a decision now."""
        return self.tabs[InboxTab.WAITING] + self.requests


def propose(vault: Vault, agent_id: str, proposal: Proposal) -> Outcome:
    """What an agent wants to keep. It waits for the owner, unless a rule of theirs keeps it."""
    with changing(vault, Action.PROPOSE, actor=agent_id) as change:
        [outcome] = take_in(change, [proposal], Route(agent_id=agent_id))
    return outcome


def require_unchanged(vault: Vault, seen: MemoryView) -> None:
    """A card can stay on the screen for hours."""
    now = memory_views(vault, [seen.id])
    if [(one.revision, one.flags) for one in now] != [(seen.revision, seen.flags)]:
        raise MemlensError(tr("It changed while you were looking, so nothing was decided."))


def approve(
    vault: Vault,
    ids: Sequence[str],
    progress: Progress | None = None,
    *,
    keep_both: bool = False,
    replace_rivals: bool = False,
    share_with: Collection[str] = (),
) -> Done:
    """With `keep_both`, what these would replace or contradict stays current, and is settled.

    With `replace_rivals`, what they contradict is superseded. With neither, a conflict stays open.
    `share_with` names, by id, the agents that may read those of them that are sensitive.
    """
    if keep_both and replace_rivals:
        raise InvalidInputError(tr("Either keep both, or replace the other."))
    expired: list[Memory] = []

    def approve_all(change: Change, memories: list[Memory]) -> None:
        approval = Approval(change, keep_both=keep_both, replace_rivals=replace_rivals)
        for memory in (progress or Progress()).over(tr("Preparing"), memories):
            approval.approve(memory)
        sensitive = [one.id for one in memories if change.memories.latest(one).sensitive]
        change.tx.accounts.share(sensitive, share_with)
        stop_asking_about(change, new_people_in(memories))
        expired.extend(m for m in memories if change.memories.latest(m).status is Status.EXPIRED)

    done = act_on_all(vault, Action.APPROVE, ids, approve_all, progress)
    if not expired:
        return done
    late = tr(
        "{memories} stored as expired: the end date or milestone is past.",
        memories=wording.memories(len(expired)),
    )
    return replace(done, notice=" ".join(filter(None, [done.notice, late])))


def reject(
    vault: Vault,
    ids: Sequence[str],
    progress: Progress | None = None,
    *,
    reason: str | None = None,
    lesson: bool = True,
) -> Done:
    """The same proposal will not come back. With `lesson`, a reason becomes an episode."""
    reason = tidy_reason(reason)

    def reject_all(change: Change, memories: list[Memory]) -> None:
        for memory in (progress or Progress()).over(tr("Preparing"), memories):
            _turn_down(change, memory, reason)
        if reason and lesson and len(memories) <= MOST_EPISODES_AT_ONCE:
            proposed = change.tx.proposals.of(memory.id for memory in memories)
            for memory in memories:
                if memory.id in proposed:
                    record_episode(change, memory, reason)

    return act_on_all(vault, Action.REJECT, ids, reject_all, progress)


def _turn_down(change: Change, memory: Memory, reason: str | None) -> None:
    change.revise(
        memory,
        status=Status.REJECTED,
        reason=reason,
        snoozed_until=None,
        set_aside_at=None,
        first_seen_at=memory.first_seen_at or change.now,
    )


def keep_one(
    vault: Vault,
    memory_id: str,
    instead_of: Sequence[str],
    *,
    share_with: Collection[str] = (),
    seen_revisions: Mapping[str, int] | None = None,
) -> Done:
    """Approves one proposal and rejects others that say the same, as one undoable change."""
    if memory_id in instead_of:
        raise InvalidInputError(tr("A proposal cannot be kept instead of itself."))
    with vault.write() as tx:
        [kept], others = (load_memories(tx, ids) for ids in ([memory_id], instead_of))
        for one in (kept, *others):
            if one.status is not Status.PENDING:
                raise MemlensError(
                    tr("{id} does not wait in the inbox. Nothing was changed.", id=one.id)
                )
            if (seen_revisions or {}).get(one.id, one.revision) != one.revision:
                raise MemlensError(tr("One of them has changed meanwhile. Nothing was changed."))
        # Two changes, so that the log tells which was approved and which were not.
        rejecting, approving = Change(vault, tx, Action.REJECT), Change(vault, tx, Action.APPROVE)
        rejecting.undoable = approving.undoable = False
        for one in others:
            # An agent is not to learn of a memory that it may not read.
            _turn_down(rejecting, one, None if kept.sensitive else SAID_ALREADY)
        rejecting.apply(Progress())
        Approval(approving, keep_both=False, replace_rivals=False).approve(kept)
        if approving.memories.latest(kept).sensitive:
            tx.accounts.share([kept.id], share_with)
        stop_asking_about(approving, new_people_in([kept]))
        approving.apply(Progress())
        items = rejecting.memories.undo_items() + approving.memories.undo_items()
        approving.undo_step = tx.undo.push(Action.APPROVE, items)
    return approving.done([kept.id])


def tidy_reason(reason: str | None) -> str | None:
    reason = tidy_line(reason, "reason")
    if has_secret(reason):
        raise SecretRefusedError
    return reason


def snooze(
    vault: Vault,
    ids: Sequence[str],
    progress: Progress | None = None,
    *,
    days: int = DEFAULT_SNOOZE_DAYS,
) -> Done:
    check_snooze(days)

    def step(change: Change, memory: Memory) -> None:
        change.revise(memory, snoozed_until=change.now + timedelta(days=days))

    return act_on(vault, Action.SNOOZE, ids, step, progress)


def check_snooze(days: int) -> None:
    if not 1 <= days <= LONGEST_SNOOZE_DAYS:
        raise InvalidInputError(
            tr(
                "Snooze for between 1 and {longest_snooze_days:,} days.",
                longest_snooze_days=LONGEST_SNOOZE_DAYS,
            )
        )


def wake(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """Ends a snooze early."""

    def step(change: Change, memory: Memory) -> None:
        change.revise(memory, snoozed_until=None)

    return act_on(vault, Action.WAKE, ids, step, progress)


def waiting_from(
    vault: Vault,
    *,
    agent_id: str | None = None,
    source_ref: str | None = None,
    conversation_id: str | None = None,
) -> list[str]:
    """The undecided proposals of one agent, source or conversation, to decide on at once."""
    parts: list[Condition] = [Status.PENDING]
    parts += [ProposedBy(agent_id)] if agent_id is not None else []
    parts += [Cites(source_ref)] if source_ref is not None else []
    with vault.read() as tx:
        rows = tx.listing.find(AllOf(tuple(parts)))
        return [id_ for id_, _ in only_from(tx, rows, conversation_id)]


def only_from(
    tx: Transaction, rows: list[tuple[str, int]], conversation_id: str | None
) -> list[tuple[str, int]]:
    """The rows of a listing whose memories cite this conversation. With None, all."""
    if conversation_id is None:
        return rows
    citing = {one.memory_id for one in tx.messages.citing([conversation_id])}
    return [row for row in rows if row[0] in citing]


def inbox_counts(vault: Vault) -> InboxCounts:
    with vault.read() as tx:
        refused = refusals_this_week(tx, vault)
        lapsed = tx.activity.counts_since(vault.clock() - timedelta(days=30), [Action.LAPSE])
        return InboxCounts(
            {tab: tx.listing.count(tab_condition(vault, tab)) for tab in InboxTab},
            refused.get(Action.REFUSE_SECRET, 0),
            refused,
            tx.requests.count_waiting(),
            sum(lapsed.values()),
        )


def tab_condition(vault: Vault, tab: InboxTab) -> Condition:
    if tab in (InboxTab.REJECTED, InboxTab.SET_ASIDE):
        return Status(tab.value)
    snoozed = Snoozed(vault.clock())
    return AllOf((Status.PENDING, snoozed if tab is InboxTab.SNOOZED else Without(snoozed)))

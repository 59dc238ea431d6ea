"""How a memory moves between statuses."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import partial

from app import wording
from app.beliefs.ageing import has_passed, last_instant, review_date, starting_confidence
from app.beliefs.change import Change, Done, changing
from app.beliefs.lookup import load_memories
from app.doctor.clock import is_doubtful
from app.progress import Progress
from app.translation import Words, marked, tr
from store.days import start_of
from store.errors import MemlensError
from store.records import Memory, Moment
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Flag, Kind, SourceType, Status

# The statuses on which each action can be taken.
APPLIES_TO: dict[Action, tuple[Status, ...]] = {
    Action.APPROVE: (Status.PENDING, Status.REJECTED, Status.SET_ASIDE),
    Action.REJECT: (Status.PENDING, Status.SET_ASIDE),
    Action.SNOOZE: (Status.PENDING,),
    Action.WAKE: (Status.PENDING,),
    Action.CONFIRM: (Status.CURRENT,),
    Action.PIN: (Status.CURRENT,),
    Action.UNPIN: (Status.CURRENT,),
    Action.COMPLETE: (Status.CURRENT,),
    Action.RETIRE: (Status.CURRENT, Status.EXPIRED),
    Action.REINSTATE: (
        *(Status.RETIRED, Status.EXPIRED, Status.SUPERSEDED),
        *(Status.REJECTED, Status.SET_ASIDE),
    ),
}
_VERBS = Words(
    {
        Action.APPROVE: marked("approve"),
        Action.REJECT: marked("reject"),
        Action.SNOOZE: marked("snooze"),
        Action.WAKE: marked("wake"),
        Action.CONFIRM: marked("confirm"),
        Action.PIN: marked("pin"),
        Action.UNPIN: marked("unpin"),
        Action.COMPLETE: marked("complete"),
        Action.RETIRE: marked("retire"),
        Action.REINSTATE: marked("reinstate"),
    }
)
_STATES = Words(
    {
        Status.PENDING: marked("pending"),
        Status.CURRENT: marked("current"),
        Status.SUPERSEDED: marked("superseded"),
        Status.RETIRED: marked("retired"),
        Status.EXPIRED: marked("expired"),
        Status.REJECTED: marked("rejected"),
        Status.SET_ASIDE: marked("set_aside"),
    }
)


def retire(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """Agents no longer get these memories, but they stay stored."""
    return act_on(vault, Action.RETIRE, ids, stop_believing, progress)


def reinstate(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """One that was rejected or set aside goes to the inbox; any other becomes current."""
    return act_on(vault, Action.REINSTATE, ids, believe_again, progress)


def confirm(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """The owner says that these are still true, which renews their confidence."""
    return act_on(vault, Action.CONFIRM, ids, renew, progress)


def pin(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """They do not fade, and do not end with their project."""
    return act_on(vault, Action.PIN, ids, partial(_set_pin, pinned=True), progress)


def unpin(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """They start to fade from today."""
    return act_on(vault, Action.UNPIN, ids, partial(_set_pin, pinned=False), progress)


def mark_done(vault: Vault, ids: Sequence[str], progress: Progress | None = None) -> Done:
    """They held until today. Unlike retired ones, they still answer questions about the past."""
    return act_on(vault, Action.COMPLETE, ids, end_now, progress)


def expire_due(vault: Vault) -> None:
    now = vault.clock()
    with vault.read() as tx:
        due = [id_ for id_, end in tx.memories.end_dates() if has_passed(end, now)]
    if due and not is_doubtful(vault):
        with changing(vault, Action.EXPIRE, actor=Actor.MEMLENS) as change:
            for memory in change.tx.memories.get(due).values():
                end = memory.expires
                if memory.status is Status.CURRENT and end and has_passed(end, change.now):
                    # No agent got it after its end, however long the vault stayed locked.
                    ended = max(last_instant(end), memory.changed_at)
                    change.revise(
                        memory, status=Status.EXPIRED, believed_until=ended, valid_until=end
                    )
                    change.backdate(memory, ended)


def act_on(
    vault: Vault,
    action: Action,
    ids: Sequence[str],
    step: Callable[[Change, Memory], None],
    progress: Progress | None = None,
) -> Done:
    """Takes the step for each memory that the action applies to, as one undoable change."""

    def each(change: Change, memories: list[Memory]) -> None:
        for memory in (progress or Progress()).over(tr("Preparing"), memories):
            step(change, memory)

    return act_on_all(vault, action, ids, each, progress)


def act_on_all(
    vault: Vault,
    action: Action,
    ids: Sequence[str],
    steps: Callable[[Change, list[Memory]], None],
    progress: Progress | None = None,
) -> Done:
    with changing(vault, action, progress) as change:
        memories = load_memories(change.tx, ids, progress)
        suitable = [memory for memory in memories if memory.status in APPLIES_TO[action]]
        if not suitable:
            raise MemlensError(_unsuitable(action, {memory.status for memory in memories}))
        steps(change, suitable)
    left = len(memories) - len(suitable)
    notice = (
        tr("Left {memories} that this does not apply to.", memories=wording.memories(left))
        if left
        else None
    )
    return change.done([memory.id for memory in suitable], notice)


def believe(change: Change, memory: Memory, action: Action | None = None) -> None:
    """Makes a waiting memory current, and supersedes the one that it replaces."""
    _withdraw_lessons(change, memory)
    memory = change.revise(
        memory,
        action,
        status=Status.CURRENT,
        believed_from=change.now,
        believed_until=None,
        sensitive=memory.sensitive or Flag.SECRET in memory.flags,
        flags=(),
        reason=None,
        snoozed_until=None,
        set_aside_at=None,
    )
    expire_if_due(change, memory)
    if id_ := memory.replaces_id:
        replaced = change.memories.added.get(id_) or change.tx.memories.get([id_]).get(id_)
        if replaced:
            supersede(change, replaced, memory)


def supersede(change: Change, replaced: Memory, successor: Memory) -> None:
    if change.memories.latest(replaced).status is Status.CURRENT:
        change.revise(
            replaced,
            Action.SUPERSEDE,
            status=Status.SUPERSEDED,
            replaced_by_id=successor.id,
            believed_until=change.now,
            valid_until=successor.valid_from or change.now,
        )
        if successor.valid_from:
            _end_forerunners(change, replaced, successor.valid_from)


def move_handover(change: Change, successor: Memory) -> None:
    """When a correction is given another date, what it replaced holds until that date."""
    for replaced in change.tx.memories.replaced_by([successor.id]):
        end = successor.valid_from or replaced.believed_until
        change.revise(replaced, Action.EDIT, valid_until=end)
        if successor.valid_from:
            _end_forerunners(change, replaced, successor.valid_from)


def says_the_same(one: Memory, other: Memory) -> bool:
    """Of two states of a memory. Being confirmed or pinned makes no difference."""
    return _said(one) == _said(other)


def changed_since_revision(tx: Transaction, memory_id: str, revision: int) -> bool:
    present = tx.memories.get([memory_id])[memory_id]
    return present.revision != revision and any(
        not says_the_same(state, present)
        for state in tx.memories.earlier([memory_id])
        if state.revision == revision
    )


def stop_believing(change: Change, memory: Memory) -> None:
    change.revise(memory, status=Status.RETIRED, believed_until=memory.believed_until or change.now)


def believe_again(change: Change, memory: Memory) -> None:
    if memory.status in (Status.REJECTED, Status.SET_ASIDE):
        _withdraw_lessons(change, memory)
        change.revise(memory, status=Status.PENDING, reason=None, set_aside_at=None)
        return
    ran_out = memory.expires is not None and has_passed(memory.expires, change.now)
    change.revise(
        memory,
        status=Status.CURRENT,
        believed_until=None,
        valid_until=None,
        replaced_by_id=None,
        expires=None if ran_out else memory.expires,
        milestone_id=None if _milestone_reached(change, memory) else memory.milestone_id,
    )


def renew(change: Change, memory: Memory) -> None:
    change.revise(
        memory,
        base_confidence=starting_confidence(SourceType.EXPLICIT, memory.certainty),
        confirmed_at=change.now,
        review_on=review_date(memory.kind, change.now),
    )
    if memory.status is Status.CURRENT:
        change.revise(memory, snoozed_until=None)


def end_now(change: Change, memory: Memory, action: Action | None = None) -> None:
    change.revise(
        memory, action, status=Status.EXPIRED, believed_until=change.now, valid_until=change.now
    )


def expire_if_due(change: Change, memory: Memory) -> None:
    if memory.expires and has_passed(memory.expires, change.now):
        change.revise(
            memory, status=Status.EXPIRED, believed_until=change.now, valid_until=memory.expires
        )
    elif reached := _milestone_reached(change, memory):
        change.revise(memory, status=Status.EXPIRED, believed_until=change.now, valid_until=reached)


def _end_forerunners(change: Change, memory: Memory, end: Moment) -> None:
    """A correction that is dated before the memory began also cuts short those before that."""
    reached = [memory.id] if memory.replaces_id else []
    while reached:
        earlier = map(change.memories.latest, change.tx.memories.replaced_by(reached))
        late = [one for one in earlier if start_of(one.valid_until or end) > start_of(end)]
        reached = [change.revise(one, Action.EDIT, valid_until=end).id for one in late]


def _milestone_reached(change: Change, memory: Memory) -> datetime | None:
    milestone = memory.milestone_id and change.tx.provenance.milestone(memory.milestone_id)
    return milestone.completed_at if milestone else None


def _set_pin(change: Change, memory: Memory, *, pinned: bool) -> None:
    if memory.pinned != pinned:
        renew(change, change.revise(memory, pinned=pinned))


def _withdraw_lessons(change: Change, memory: Memory) -> None:
    """The episode that tells of a rejection no longer holds when the owner takes it back."""
    if memory.status is Status.REJECTED:
        for episode in change.tx.memories.get(
            change.tx.memories.derived_from([memory.id])
        ).values():
            if episode.kind is Kind.EPISODE and episode.status is Status.CURRENT:
                change.revise(
                    episode, Action.RETIRE, status=Status.RETIRED, believed_until=change.now
                )


def _said(memory: Memory) -> tuple[object, ...]:
    return memory.statement, memory.value, memory.exceptions, memory.certainty, memory.status


def _unsuitable(action: Action, found: Collection[Status]) -> str:
    if not found:
        return tr("No memory was chosen.")
    return tr(
        "Cannot {action} a memory that is {found}: it must be {wanted}. Nothing was changed.",
        action=_VERBS[action],
        found=wording.either([_STATES[one] for one in sorted(found)]),
        wanted=wording.either([_STATES[one] for one in APPLIES_TO[action]]),
    )

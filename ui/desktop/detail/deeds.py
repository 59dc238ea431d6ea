"""Each line of a memory’s history, in plain words."""

from collections.abc import Sequence
from itertools import takewhile

from app.beliefs.detail import HistoryEntry
from app.history.telling import deed_elsewhere
from app.vocabulary import Action, Status
from app.wording import listed

_DEEDS = {
    Action.ADD: "added it",
    Action.PROPOSE: "suggested it",
    Action.IMPORT: "imported it",
    Action.CONFIRM: "said that it is still true",
    Action.APPROVE: "approved it",
    Action.REJECT: "rejected it",
    Action.SNOOZE: "snoozed it",
    Action.WAKE: "brought it back for review",
    Action.RETIRE: "retired it",
    Action.RETIRE_ENTITY: "retired it with its person or project",
    Action.REINSTATE: "reinstated it",
    Action.SUPERSEDE: "replaced it with a newer memory",
    Action.EXPIRE: "ended it, as its date had passed",
    Action.UNDO: "undid a change",
    Action.PROMOTE: "kept it without asking you",
    Action.ACCEPT_PERSON: "agreed to remember the person that it is about",
    Action.COMPLETE: "marked it as done",
    Action.SETTLE: "settled a conflict over it",
    Action.JOIN: "joined it with its duplicate",
    Action.PIN: "pinned it",
    Action.UNPIN: "unpinned it",
    Action.RENEW: "brought new evidence for it",
    Action.END_WITH_MILESTONE: "completed its milestone, and this ended with it",
    Action.CLOSE: "closed its project, and this ended with it",
    Action.GRANT_REQUEST: "reworded it at an agent’s request",
}
# Where the status that an action left tells more.
_DEEDS_BY_STATUS = {
    (Action.PROPOSE, Status.SET_ASIDE): "suggested it, and it was set aside",
    (Action.IMPORT, Status.RETIRED): "imported it as retired",
    (Action.REINSTATE, Status.PENDING): "brought it back for review",
    (Action.SETTLE, Status.SUPERSEDED): "settled a conflict in favour of another memory",
    (Action.SETTLE, Status.RETIRED): "retired it to settle a conflict",
    (Action.JOIN, Status.SUPERSEDED): "joined it to its duplicate, which stays",
    (Action.REJECT, Status.CURRENT): "rejected a proposal, and this keeps your reason",
}


def deed(
    entry: HistoryEntry, milestone: str | None = None, history: Sequence[HistoryEntry] = ()
) -> str:
    if entry.elsewhere:
        return f"{entry.by} {deed_elsewhere(entry.action)}"
    changed = f"changed the {listed(list(entry.changed))}" if entry.changed else "changed it"
    done = _DEEDS_BY_STATUS.get((entry.action, entry.status)) or _DEEDS.get(entry.action, changed)
    if entry.action is Action.APPROVE and entry.changed:
        done = f"{changed}, and approved it"
    if milestone and entry.action is Action.END_WITH_MILESTONE:
        done = f"completed {milestone}, and this ended with it"
    if entry.action is Action.REOPEN:
        fate = "but its time was over" if entry.status is Status.EXPIRED else "and this came back"
        done = f"reopened {_reopened(entry, milestone, history)}, {fate}"
    reason = f": {entry.reason}" if entry.action is Action.REJECT and entry.reason else ""
    return f"{entry.by} {done}{reason}"


def _reopened(entry: HistoryEntry, milestone: str | None, history: Sequence[HistoryEntry]) -> str:
    """A memory with a milestone may still have ended with its project."""
    earlier = (one.action for one in takewhile(lambda one: one is not entry, history))
    ends = [action for action in earlier if action in (Action.CLOSE, Action.END_WITH_MILESTONE)]
    with_milestone = ends[-1] is Action.END_WITH_MILESTONE if ends else milestone
    return (milestone or "its milestone") if with_milestone else "its project"

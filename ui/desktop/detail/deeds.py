"""Each line of a memory’s history, in plain words."""

from collections.abc import Sequence
from itertools import takewhile

from app.beliefs.detail import HistoryEntry
from app.history.telling import deed_elsewhere
from app.translation import tr
from app.vocabulary import Action, Status
from app.wording import listed

_DEEDS = {
    Action.ADD: tr("added it"),
    Action.PROPOSE: tr("suggested it"),
    Action.IMPORT: tr("imported it"),
    Action.CONFIRM: tr("said that it is still true"),
    Action.APPROVE: tr("approved it"),
    Action.REJECT: tr("rejected it"),
    Action.SNOOZE: tr("snoozed it"),
    Action.WAKE: tr("brought it back for review"),
    Action.RETIRE: tr("retired it"),
    Action.RETIRE_ENTITY: tr("retired it with its person or project"),
    Action.REINSTATE: tr("reinstated it"),
    Action.SUPERSEDE: tr("replaced it with a newer memory"),
    Action.EXPIRE: tr("ended it, as its date had passed"),
    Action.UNDO: tr("undid a change"),
    Action.PROMOTE: tr("kept it without asking you"),
    Action.ACCEPT_PERSON: tr("agreed to remember the person that it is about"),
    Action.COMPLETE: tr("marked it as done"),
    Action.SETTLE: tr("settled a conflict over it"),
    Action.JOIN: tr("joined it with its duplicate"),
    Action.PIN: tr("pinned it"),
    Action.UNPIN: tr("unpinned it"),
    Action.RENEW: tr("brought new evidence for it"),
    Action.END_WITH_MILESTONE: tr("completed its milestone, and this ended with it"),
    Action.CLOSE: tr("closed its project, and this ended with it"),
    Action.GRANT_REQUEST: tr("reworded it at an agent’s request"),
}
# Where the status that an action left tells more.
_DEEDS_BY_STATUS = {
    (Action.PROPOSE, Status.SET_ASIDE): tr("suggested it, and it was set aside"),
    (Action.IMPORT, Status.RETIRED): tr("imported it as retired"),
    (Action.REINSTATE, Status.PENDING): tr("brought it back for review"),
    (Action.SETTLE, Status.SUPERSEDED): tr("settled a conflict in favour of another memory"),
    (Action.SETTLE, Status.RETIRED): tr("retired it to settle a conflict"),
    (Action.JOIN, Status.SUPERSEDED): tr("joined it to its duplicate, which stays"),
    (Action.REJECT, Status.CURRENT): tr("rejected a proposal, and this keeps your reason"),
}


def deed(
    entry: HistoryEntry, milestone: str | None = None, history: Sequence[HistoryEntry] = ()
) -> str:
    if entry.elsewhere:
        return f"{entry.by} {deed_elsewhere(entry.action)}"
    changed = (
        tr("changed the {names}", names=listed(list(entry.changed)))
        if entry.changed
        else tr("changed it")
    )
    done = _DEEDS_BY_STATUS.get((entry.action, entry.status)) or _DEEDS.get(entry.action, changed)
    if entry.action is Action.APPROVE and entry.changed:
        done = tr("{changed}, and approved it", changed=changed)
    if milestone and entry.action is Action.END_WITH_MILESTONE:
        done = tr("completed {milestone}, and this ended with it", milestone=milestone)
    if entry.action is Action.REOPEN:
        fate = (
            tr("but its time was over")
            if entry.status is Status.EXPIRED
            else tr("and this came back")
        )
        done = tr(
            "reopened {reopened}, {fate}", reopened=_reopened(entry, milestone, history), fate=fate
        )
    reason = f": {entry.reason}" if entry.action is Action.REJECT and entry.reason else ""
    return f"{entry.by} {done}{reason}"


def _reopened(entry: HistoryEntry, milestone: str | None, history: Sequence[HistoryEntry]) -> str:
    """A memory with a milestone may still have ended with its project."""
    earlier = (one.action for one in takewhile(lambda one: one is not entry, history))
    ends = [action for action in earlier if action in (Action.CLOSE, Action.END_WITH_MILESTONE)]
    with_milestone = ends[-1] is Action.END_WITH_MILESTONE if ends else milestone
    return (milestone or tr("its milestone")) if with_milestone else tr("its project")

"""Each line of a memory’s history, in plain words."""

from collections.abc import Sequence
from itertools import takewhile

from app.beliefs.detail import HistoryEntry
from app.history.telling import deed_elsewhere
from app.translation import marked, tr, translated
from app.vocabulary import Action, Status
from app.wording import listed

_DEEDS = {
    Action.ADD: marked("{who} added it"),
    Action.PROPOSE: marked("{who} suggested it"),
    Action.IMPORT: marked("{who} imported it"),
    Action.CONFIRM: marked("{who} said that it is still true"),
    Action.APPROVE: marked("{who} approved it"),
    Action.REJECT: marked("{who} rejected it"),
    Action.SNOOZE: marked("{who} snoozed it"),
    Action.WAKE: marked("{who} brought it back for review"),
    Action.RETIRE: marked("{who} retired it"),
    Action.RETIRE_ENTITY: marked("{who} retired it with its person or project"),
    Action.REINSTATE: marked("{who} reinstated it"),
    Action.SUPERSEDE: marked("{who} replaced it with a newer memory"),
    Action.EXPIRE: marked("{who} ended it, as its date had passed"),
    Action.UNDO: marked("{who} undid a change"),
    Action.PROMOTE: marked("{who} kept it without asking you"),
    Action.ACCEPT_PERSON: marked("{who} agreed to remember the person that it is about"),
    Action.COMPLETE: marked("{who} marked it as done"),
    Action.SETTLE: marked("{who} settled a conflict over it"),
    Action.JOIN: marked("{who} joined it with its duplicate"),
    Action.PIN: marked("{who} pinned it"),
    Action.UNPIN: marked("{who} unpinned it"),
    Action.RENEW: marked("{who} brought new evidence for it"),
    Action.CLOSE: marked("{who} closed its project, and this ended with it"),
    Action.GRANT_REQUEST: marked("{who} reworded it at an agent’s request"),
}
# Where the status that an action left tells more.
_DEEDS_BY_STATUS = {
    (Action.PROPOSE, Status.SET_ASIDE): marked("{who} suggested it, and it was set aside"),
    (Action.IMPORT, Status.RETIRED): marked("{who} imported it as retired"),
    (Action.REINSTATE, Status.PENDING): marked("{who} brought it back for review"),
    (Action.SETTLE, Status.SUPERSEDED): marked(
        "{who} settled a conflict in favour of another memory"
    ),
    (Action.SETTLE, Status.RETIRED): marked("{who} retired it to settle a conflict"),
    (Action.JOIN, Status.SUPERSEDED): marked("{who} joined it to its duplicate, which stays"),
    (Action.REJECT, Status.CURRENT): marked(
        "{who} rejected a proposal, and this keeps your reason"
    ),
}
# By whether it had ended with its milestone, and whether its own time was over.
_REOPENINGS = {
    (True, False): marked("{who} reopened {milestone}, and this came back"),
    (True, True): marked("{who} reopened {milestone}, but its time was over"),
    (False, False): marked("{who} reopened its project, and this came back"),
    (False, True): marked("{who} reopened its project, but its time was over"),
}


def deed(
    entry: HistoryEntry, milestone: str | None = None, history: Sequence[HistoryEntry] = ()
) -> str:
    if entry.elsewhere:
        return f"{entry.by} {deed_elsewhere(entry.action)}"
    parts = listed(list(entry.changed))
    words = translated(_sentence(entry, milestone, history))
    told = words.format(who=entry.by, parts=parts, milestone=milestone or tr("its milestone"))
    return f"{told}: {entry.reason}" if entry.action is Action.REJECT and entry.reason else told


def _sentence(entry: HistoryEntry, milestone: str | None, history: Sequence[HistoryEntry]) -> str:
    if entry.action is Action.APPROVE and entry.changed:
        return marked("{who} changed the {parts}, and approved it")
    if entry.action is Action.END_WITH_MILESTONE:
        return marked("{who} completed {milestone}, and this ended with it")
    if entry.action is Action.REOPEN:
        over = entry.status is Status.EXPIRED
        return _REOPENINGS[_ended_with_milestone(entry, milestone, history), over]
    changed = marked("{who} changed the {parts}") if entry.changed else marked("{who} changed it")
    return _DEEDS_BY_STATUS.get((entry.action, entry.status)) or _DEEDS.get(entry.action, changed)


def _ended_with_milestone(
    entry: HistoryEntry, milestone: str | None, history: Sequence[HistoryEntry]
) -> bool:
    """A memory with a milestone may still have ended with its project."""
    earlier = (one.action for one in takewhile(lambda one: one is not entry, history))
    ends = [action for action in earlier if action in (Action.CLOSE, Action.END_WITH_MILESTONE)]
    return ends[-1] is Action.END_WITH_MILESTONE if ends else bool(milestone)

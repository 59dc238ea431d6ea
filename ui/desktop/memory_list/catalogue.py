"""The commands of a list of memories, and the use cases behind those that ask nothing first."""

from collections.abc import Callable, Sequence
from enum import Enum

from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.progress import Progress
from app.review import inbox
from app.translation import tr
from app.vault import Vault
from app.vocabulary import Action

UseCase = Callable[[Vault, Sequence[str], Progress], Done]


class Command(Enum):
    """Text, icon, key, and the action whose statuses it applies to."""

    APPROVE = (tr("Approve"), "approve", "A", Action.APPROVE)
    REPLACE = (tr("Replace it"), "merge", "P", Action.APPROVE)
    EDIT = (tr("Edit"), "edit", "E", None)
    KEEP_BOTH = (tr("Keep both"), "copy", "B", Action.APPROVE)
    REJECT = (tr("Reject"), "reject", "R", Action.REJECT)
    SNOOZE = (tr("Later"), "snooze", "S", Action.SNOOZE)
    WAKE = (tr("Review now"), "inbox", "W", Action.WAKE)
    CONFIRM = (tr("Still true"), "approve", "T", Action.CONFIRM)
    SUPERSEDE = (tr("Replace…"), "replace", "C", Action.CONFIRM)
    EXCEPT = (tr("Add exception…"), "exception", "X", Action.CONFIRM)
    FILE = (tr("File under…"), "project", "F", None)
    PIN = (tr("Pin"), "pin", "N", Action.PIN)
    DONE = (tr("Mark as done"), "done", "D", Action.COMPLETE)
    RETIRE = (tr("Retire"), "retire", "Del", Action.RETIRE)
    REINSTATE = (tr("Reinstate"), "reinstate", "I", Action.REINSTATE)
    FORGET = (tr("Forget…"), "forget", "Shift+Del", None)

    def __init__(self, text: str, icon: str, key: str, action: Action | None) -> None:
        self.text, self.icon, self.key, self.action = text, icon, key, action


# What is said of one memory and of several.
APPROVALS = {
    Command.APPROVE: (tr("Approved."), "Approved {}."),
    Command.REPLACE: (
        tr("Approved. The earlier memory is replaced."),
        "Approved {}. The earlier ones are replaced.",
    ),
    Command.KEEP_BOTH: (
        tr("Approved. The earlier memory stays as it is."),
        "Approved {}. The earlier ones stay as they are.",
    ),
}
# The use case, then what is said of one memory and of several.
DIRECT: dict[Command, tuple[UseCase, str, str]] = {
    Command.WAKE: (inbox.wake, tr("Moved back to review."), "Moved {} back to review."),
    Command.CONFIRM: (lifecycle.confirm, tr("Marked as still true."), "Marked {} as still true."),
    Command.PIN: (
        lifecycle.pin,
        tr("Pinned. It does not fade, and outlasts its project."),
        "Pinned {}. They do not fade, and outlast their project.",
    ),
    Command.DONE: (lifecycle.mark_done, tr("Marked as done."), "Marked {} as done."),
    Command.RETIRE: (
        lifecycle.retire,
        tr("Retired. It is no longer used, but still stored."),
        "Retired {}. They are no longer used, but still stored.",
    ),
    Command.REINSTATE: (lifecycle.reinstate, tr("Reinstated."), "Reinstated {}."),
}
UNPIN = (
    lifecycle.unpin,
    tr("Unpinned. It fades from today."),
    "Unpinned {}. They fade from today.",
)
PUT_BACK = (lifecycle.reinstate, tr("Put back for review."), "Put {} back for review.")

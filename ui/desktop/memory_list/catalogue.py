"""The commands of a list of memories, and the use cases behind those that ask nothing first."""

from collections.abc import Callable, Sequence
from enum import Enum

from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.progress import Progress
from app.review import inbox
from app.translation import marked, tr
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
    Command.APPROVE: (tr("Approved."), marked("Approved {memories}.")),
    Command.REPLACE: (
        tr("Approved. The earlier memory is replaced."),
        marked("Approved {memories}. The earlier ones are replaced."),
    ),
    Command.KEEP_BOTH: (
        tr("Approved. The earlier memory stays as it is."),
        marked("Approved {memories}. The earlier ones stay as they are."),
    ),
}
# The use case, then what is said of one memory and of several.
DIRECT: dict[Command, tuple[UseCase, str, str]] = {
    Command.WAKE: (
        inbox.wake,
        tr("Moved back to review."),
        marked("Moved {memories} back to review."),
    ),
    Command.CONFIRM: (
        lifecycle.confirm,
        tr("Marked as still true."),
        marked("Marked {memories} as still true."),
    ),
    Command.PIN: (
        lifecycle.pin,
        tr("Pinned. It does not fade, and outlasts its project."),
        marked("Pinned {memories}. They do not fade, and outlast their project."),
    ),
    Command.DONE: (
        lifecycle.mark_done,
        tr("Marked as done."),
        marked("Marked {memories} as done."),
    ),
    Command.RETIRE: (
        lifecycle.retire,
        tr("Retired. It is no longer used, but still stored."),
        marked("Retired {memories}. They are no longer used, but still stored."),
    ),
    Command.REINSTATE: (lifecycle.reinstate, tr("Reinstated."), marked("Reinstated {memories}.")),
}
UNPIN = (
    lifecycle.unpin,
    tr("Unpinned. It fades from today."),
    marked("Unpinned {memories}. They fade from today."),
)
PUT_BACK = (
    lifecycle.reinstate,
    tr("Put back for review."),
    marked("Put {memories} back for review."),
)

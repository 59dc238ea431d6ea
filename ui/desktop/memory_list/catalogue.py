"""The commands of a list of memories, and the use cases behind those that ask nothing first."""

from collections.abc import Callable, Sequence
from enum import Enum

from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.progress import Progress
from app.review import inbox
from app.vault import Vault
from app.vocabulary import Action

UseCase = Callable[[Vault, Sequence[str], Progress], Done]


class Command(Enum):
    """Text, icon, key, and the action whose statuses it applies to."""

    APPROVE = ("Approve", "approve", "A", Action.APPROVE)
    REPLACE = ("Replace it", "merge", "P", Action.APPROVE)
    EDIT = ("Edit", "edit", "E", None)
    KEEP_BOTH = ("Keep both", "copy", "B", Action.APPROVE)
    REJECT = ("Reject", "reject", "R", Action.REJECT)
    SNOOZE = ("Later", "snooze", "S", Action.SNOOZE)
    WAKE = ("Review now", "inbox", "W", Action.WAKE)
    CONFIRM = ("Still true", "approve", "T", Action.CONFIRM)
    SUPERSEDE = ("Replace…", "replace", "C", Action.CONFIRM)
    EXCEPT = ("Add exception…", "exception", "X", Action.CONFIRM)
    FILE = ("File under…", "project", "F", None)
    PIN = ("Pin", "pin", "N", Action.PIN)
    DONE = ("Mark as done", "done", "D", Action.COMPLETE)
    RETIRE = ("Retire", "retire", "Del", Action.RETIRE)
    REINSTATE = ("Reinstate", "reinstate", "I", Action.REINSTATE)
    FORGET = ("Forget…", "forget", "Shift+Del", None)

    def __init__(self, text: str, icon: str, key: str, action: Action | None) -> None:
        self.text, self.icon, self.key, self.action = text, icon, key, action


# What is said of one memory and of several.
APPROVALS = {
    Command.APPROVE: ("Approved.", "Approved {}."),
    Command.REPLACE: (
        "Approved. The earlier memory is replaced.",
        "Approved {}. The earlier ones are replaced.",
    ),
    Command.KEEP_BOTH: (
        "Approved. The earlier memory stays as it is.",
        "Approved {}. The earlier ones stay as they are.",
    ),
}
# The use case, then what is said of one memory and of several.
DIRECT: dict[Command, tuple[UseCase, str, str]] = {
    Command.WAKE: (inbox.wake, "Moved back to review.", "Moved {} back to review."),
    Command.CONFIRM: (lifecycle.confirm, "Marked as still true.", "Marked {} as still true."),
    Command.PIN: (
        lifecycle.pin,
        "Pinned. It does not fade, and outlasts its project.",
        "Pinned {}. They do not fade, and outlast their project.",
    ),
    Command.DONE: (lifecycle.mark_done, "Marked as done.", "Marked {} as done."),
    Command.RETIRE: (
        lifecycle.retire,
        "Retired. It is no longer used, but still stored.",
        "Retired {}. They are no longer used, but still stored.",
    ),
    Command.REINSTATE: (lifecycle.reinstate, "Reinstated.", "Reinstated {}."),
}
UNPIN = (lifecycle.unpin, "Unpinned. It fades from today.", "Unpinned {}. They fade from today.")
PUT_BACK = (lifecycle.reinstate, "Put back for review.", "Put {} back for review.")

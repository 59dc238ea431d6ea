"""The ways to settle an item, and which of them each card offers."""

from enum import Enum

from app.attention.items import Reason
from app.vocabulary import Kind
from ui.desktop.attention.reading import Old, Reading, TwoNames
from ui.desktop.memory_list import Command


class Choice(Enum):
    """Text and key, in the order of the buttons. What a list of memories has too keeps its key."""

    KEEP_FIRST = ("Keep this one", "1")
    KEEP_SECOND = ("Keep this one", "2")
    MERGE_INTO_FIRST = ("Merge into this one", "1")
    MERGE_INTO_SECOND = ("Merge into this one", "2")
    PROJECTS = ("Both, in different projects…", "P")
    NO_CONFLICT = ("They don’t disagree", "B")
    NEITHER = ("Neither", Command.RETIRE.key)
    KEEP_BOTH = ("Keep both", "B")
    NOT_THE_SAME = ("Not the same", "B")
    CONFIRM = ("Still true", Command.CONFIRM.key)
    EDIT = ("Edit", Command.EDIT.key)
    REPLACE = (Command.SUPERSEDE.text, Command.SUPERSEDE.key)
    RETIRE = ("Retire", Command.RETIRE.key)
    LATER = ("Later", Command.SNOOZE.key)
    PIN = ("Pin", Command.PIN.key)
    DONE = ("Done", Command.DONE.key)

    def __init__(self, text: str, key: str) -> None:
        self.text, self.key = text, key


# Each goes under its side of the card.
FIRST = (Choice.KEEP_FIRST, Choice.MERGE_INTO_FIRST)
SECOND = (Choice.KEEP_SECOND, Choice.MERGE_INTO_SECOND)
# For the list of shortcuts.
KEYS = [
    ("Keep the left one", Choice.KEEP_FIRST.key),
    ("Keep the right one", Choice.KEEP_SECOND.key),
    ("Keep both", Choice.KEEP_BOTH.key),
    *((choice.text, choice.key) for choice in (Choice.PROJECTS, Choice.NEITHER)),
]


def offered(reading: Reading | None) -> set[Choice]:
    if reading is None:
        return set()
    if isinstance(reading, Old):
        return _for_old(reading) if reading.ids else set()
    if isinstance(reading, TwoNames):
        return {Choice.MERGE_INTO_FIRST, Choice.MERGE_INTO_SECOND, Choice.NOT_THE_SAME}
    either = {Choice.KEEP_FIRST, Choice.KEEP_SECOND}
    if reading.reason is Reason.CONFLICT:
        return either | {Choice.PROJECTS, Choice.NO_CONFLICT, Choice.NEITHER}
    return either | {Choice.KEEP_BOTH}


def _for_old(old: Old) -> set[Choice]:
    known = old.memories
    special = {
        Choice.EDIT: len(known) == 1,
        Choice.REPLACE: len(known) == 1,
        Choice.PIN: not (known and all(memory.pinned for memory in known)),
        Choice.DONE: bool(known) and all(memory.kind is Kind.OPEN_LOOP for memory in known),
    }
    always = {Choice.CONFIRM, Choice.RETIRE, Choice.LATER}
    return always | {choice for choice, applies in special.items() if applies}

"""The ways to settle an item, and which of them each card offers."""

from enum import Enum

from app.attention.items import Reason
from app.translation import tr
from app.vocabulary import Kind
from ui.desktop.attention.reading import Old, Reading, TwoNames
from ui.desktop.memory_list import Command


class Choice(Enum):
    """Text and key, in the order of the buttons. What a list of memories has too keeps its key."""

    KEEP_FIRST = (tr("Keep this one"), "1")
    KEEP_SECOND = (tr("Keep this one"), "2")
    MERGE_INTO_FIRST = (tr("Merge into this one"), "1")
    MERGE_INTO_SECOND = (tr("Merge into this one"), "2")
    PROJECTS = (tr("Both, in different projects…"), "P")
    NO_CONFLICT = (tr("They don’t disagree"), "B")
    NEITHER = (tr("Neither"), Command.RETIRE.key)
    KEEP_BOTH = (tr("Keep both"), "B")
    NOT_THE_SAME = (tr("Not the same"), "B")
    CONFIRM = (tr("Still true"), Command.CONFIRM.key)
    EDIT = (tr("Edit"), Command.EDIT.key)
    REPLACE = (Command.SUPERSEDE.text, Command.SUPERSEDE.key)
    RETIRE = (tr("Retire"), Command.RETIRE.key)
    LATER = (tr("Later"), Command.SNOOZE.key)
    PIN = (tr("Pin"), Command.PIN.key)
    DONE = (tr("Done"), Command.DONE.key)

    def __init__(self, text: str, key: str) -> None:
        self.text, self.key = text, key


# Each goes under its side of the card.
FIRST = (Choice.KEEP_FIRST, Choice.MERGE_INTO_FIRST)
SECOND = (Choice.KEEP_SECOND, Choice.MERGE_INTO_SECOND)
# For the list of shortcuts.
KEYS = [
    (tr("Keep the left one"), Choice.KEEP_FIRST.key),
    (tr("Keep the right one"), Choice.KEEP_SECOND.key),
    (tr("Keep both"), Choice.KEEP_BOTH.key),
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

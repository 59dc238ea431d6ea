"""A memory as one line, with a link that opens it."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import Status
from ui.desktop import wording
from ui.desktop.session import Session
from ui.desktop.widgets import SHEET_MARGIN, Button, Chip, Kind, Label, Text, stacked
from ui.desktop.widgets import LiveColumn as LiveColumn
from ui.desktop.widgets import Option as Option
from ui.desktop.widgets import Sheet as Sheet
from ui.desktop.widgets import column_in as column_in
from ui.desktop.widgets import in_a_row as in_a_row
from ui.desktop.widgets import indented as indented
from ui.desktop.widgets import tell as tell
from ui.desktop.wording import Tag

MARGIN = SHEET_MARGIN
_LONGEST_STATEMENT = 300


class Mention(NamedTuple):
    """A memory, as far as a line shows it."""

    id: str
    statement: str
    tag: Tag | None
    note: str = ""

    @classmethod
    def of(cls, memory: MemoryView) -> "Mention":
        tag = None if memory.status is Status.CURRENT else wording.STATUSES[memory.status]
        return cls(memory.id, wording.shortened(memory.statement, _LONGEST_STATEMENT), tag)


def memory_line(session: Session, mention: Mention) -> QWidget:
    link = Button(tr("Open"), Kind.LINK, on_click=lambda: session.memory_requested.emit(mention.id))
    link.setAccessibleName(tr("Open {statement}", statement=wording.quoted(mention.statement)))
    note = [Label(mention.note, Text.MUTED)] if mention.note else []
    chip = [Chip(*mention.tag)] if mention.tag else []
    return in_a_row(stacked(Label(mention.statement), *note, spacing=0), *chip, link)

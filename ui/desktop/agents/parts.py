"""Small pieces that the agents' pages and dialogs are made of."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import Status
from ui.desktop import wording
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Chip, Kind, Label, Text, no_mnemonic, stacked
from ui.desktop.wording import Tag

K = TypeVar("K", bound=Hashable)

MARGIN = 24
_BESIDE_BOX = 27
_LONGEST_STATEMENT = 300


def column_in(widget: QWidget, spacing: int = 10) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


def in_a_row(first: QWidget, *others: QWidget) -> QWidget:
    """The first takes the room that the others leave."""
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(8)
    # A label paints from its top, so it needs a box around it to sit in the middle.
    middle = QVBoxLayout()
    middle.setSpacing(0)
    middle.addStretch()
    middle.addWidget(first)
    middle.addStretch()
    row.addLayout(middle, 1)
    for widget in others:
        row.addWidget(widget, 0, Qt.AlignmentFlag.AlignVCenter)
    return box


def indented(widget: QWidget) -> QWidget:
    """In line with the words of a check box."""
    box = stacked(widget)
    box.setContentsMargins(_BESIDE_BOX, 0, 0, 0)
    return box


def tell(label: Label, text: str) -> None:
    """It takes no room while it has nothing to say."""
    label.setText(text)
    label.setVisible(bool(text))


class Option(QWidget):
    """A check box, and under it what it means."""

    def __init__(self, text: str, meaning: str = "") -> None:
        super().__init__()
        self.box = QCheckBox(no_mnemonic(text))
        self.meaning = Label("", Text.MUTED)
        column = column_in(self, 0)
        column.addWidget(self.box, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(indented(self.meaning))
        self.setFocusProxy(self.box)
        self.explain(meaning)

    @property
    def chosen(self) -> bool:
        """Ticked by the owner, as opposed to shown as already so."""
        return self.box.isChecked() and self.box.isEnabledTo(self)

    def explain(self, meaning: str) -> None:
        tell(self.meaning, meaning)
        self.box.setAccessibleDescription(meaning)


class Sheet(QScrollArea):
    """A column that scrolls."""

    def __init__(self, name: str, *widgets: QWidget, spacing: int = 10) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        column = column_in(content, spacing)
        column.setContentsMargins(MARGIN, 16, MARGIN, 16)
        for widget in widgets:
            column.addWidget(widget)
        column.addStretch(1)
        self.setWidget(content)


class LiveColumn(QWidget, Generic[K]):
    """A widget per item. One whose item is unchanged stays, with its focus and what it unfolded."""

    def __init__(self, build: Callable[[K], QWidget], spacing: int = 10) -> None:
        super().__init__()
        self._build = build
        self._column = column_in(self, spacing)
        self.widgets: dict[K, QWidget] = {}

    def show_items(self, items: Sequence[K]) -> None:
        old = self.widgets
        self.widgets = {item: old.pop(item) if item in old else self._build(item) for item in items}
        for gone in old.values():
            self._column.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        for position, widget in enumerate(self.widgets.values()):
            if self._column.indexOf(widget) != position:
                self._column.removeWidget(widget)
                self._column.insertWidget(position, widget)
                widget.show()
        self.setVisible(bool(items))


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

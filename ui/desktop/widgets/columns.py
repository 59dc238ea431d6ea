"""Columns and rows of widgets: plain, scrolling, or following a list of items."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

K = TypeVar("K", bound=Hashable)

SHEET_MARGIN = 24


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


class Sheet(QScrollArea):
    """A column that scrolls."""

    def __init__(self, name: str, *widgets: QWidget, spacing: int = 10) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        column = column_in(content, spacing)
        column.setContentsMargins(SHEET_MARGIN, 16, SHEET_MARGIN, 16)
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

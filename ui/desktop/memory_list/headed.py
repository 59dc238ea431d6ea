"""A long list with a heading on top of some rows, so that rows and items stay one to one."""

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QTableView

from ui.desktop.widgets.keys import is_enter


class HeadedList(QTableView):
    """A table of one column: unlike Qt's lists, it does not visit every row to lay them out."""

    # Other rows are selected, or more is known about them.
    chosen_changed = Signal()
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.doubleClicked.connect(self.opened)

    def heading_height_of(self, row: int) -> int:
        """0 for a row without one."""
        raise NotImplementedError

    def chosen_rows(self) -> list[range]:
        selection = self.selectionModel().selection()
        parts = (selection.at(number) for number in range(selection.count()))
        runs = (range(part.top(), part.bottom() + 1) for part in parts)
        return sorted(runs, key=lambda run: run.start)

    def choose(self, row: int, *, scroll: bool = True) -> None:
        index, flag = self.model().index(row, 0), QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(index, flag)
        if scroll:
            self.scrollTo(index)

    def enter(self) -> None:
        self.setFocus()
        if self.model().rowCount() and not self.chosen_rows():
            self.choose(max(self.currentIndex().row(), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Down and not self.chosen_rows():
            self.enter()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's own search would visit every row."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = round(event.position().y())
        row = self.rowAt(y)
        if row < 0 or y - self.rowViewportPosition(row) >= self.heading_height_of(row):
            super().mousePressEvent(event)

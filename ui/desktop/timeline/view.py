"""The timeline's rows, and keeping one's place in them when the vault changes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from app.history.entries import Entry
from app.translation import tr
from ui.desktop.memory_list.headed import HeadedList
from ui.desktop.timeline import delegate
from ui.desktop.timeline.model import Rows, TimelineModel
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.long_list import look_like_a_list

KEYS = [(tr("Show what ended with a milestone"), "Right"), (tr("Hide it again"), "Left")]


class TimelineView(HeadedList):
    # With the key of an entry whose memories are to be shown, or hidden again.
    fold_toggled = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows = TimelineModel(self)
        self.setAccessibleName(tr("Timeline"))
        self.setModel(self.rows)
        self.setItemDelegate(delegate.TimelineDelegate(self.rows, self))
        look_like_a_list(self, delegate.row_height())
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)
        self.clicked.connect(self._toggle_fold)

    @property
    def entries(self) -> list[Entry]:
        return self.rows.entries

    def chosen(self) -> Entry | None:
        rows = self.chosen_rows()
        return self.entries[rows[0].start] if rows else None

    def heading_height_of(self, row: int) -> int:
        rows = self.rows.rows
        return delegate.heading_height() if rows and row in rows.headings else 0

    def row_of(self, memory_id: str | None, key: object = None) -> int | None:
        """The entry with this key, or else the memory's latest."""
        rows = [row for row, entry in enumerate(self.entries) if entry.memory_id == memory_id]
        same = (row for row in rows if self.entries[row].key == key)
        return next(same, rows[0] if rows and memory_id else None)

    def show_rows(self, rows: Rows | None, *, keep_place: bool = False) -> None:
        chosen, top = self.chosen(), self.rowAt(0)
        scrolled = keep_place and top >= 0 and self.verticalScrollBar().value() > 0
        anchor, above = self.entries[top] if scrolled else None, self.rowViewportPosition(top)
        if before := self.rows.rows:
            # Qt keeps the heights when the model is reset.
            self._set_heights(before, usual=True)
        self.rows.set_rows(rows)
        if rows:
            self._set_heights(rows)
        self.updateGeometries()
        if chosen and (row := self.row_of(chosen.memory_id, chosen.key)) is not None:
            self.choose(row, scroll=False)
        new_top = self.row_of(anchor.memory_id, anchor.key) if anchor else None
        offset = 0 if new_top is None else self.verticalHeader().sectionPosition(new_top) - above
        self.verticalScrollBar().setValue(offset)
        if self.chosen() and not keep_place:
            self.scrollTo(self.currentIndex())
        self.chosen_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fold = entry.fold if (entry := self.chosen()) else None
        arrow = Qt.Key.Key_Left if fold and fold.is_open else Qt.Key.Key_Right
        if fold and (is_enter(event) or event.key() in (arrow, Qt.Key.Key_Space)):
            self._toggle_fold()
        else:
            super().keyPressEvent(event)

    def _toggle_fold(self) -> None:
        if (entry := self.chosen()) and entry.fold:
            self.fold_toggled.emit(entry.key)

    def _set_heights(self, rows: Rows, *, usual: bool = False) -> None:
        header, heading = self.verticalHeader(), delegate.heading_height()
        heights = (delegate.row_height(), delegate.row_height(tall=True))
        # Otherwise Qt works out every row's position again after each one.
        header.setUpdatesEnabled(False)
        header.blockSignals(True)
        for row in rows.tall | rows.headings.keys():
            own = heights[row in rows.tall] + heading * (row in rows.headings)
            header.resizeSection(row, heights[0] if usual else own)
        header.blockSignals(False)
        header.setUpdatesEnabled(True)

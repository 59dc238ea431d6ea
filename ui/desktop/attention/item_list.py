"""The list: selection, and keeping one's place as items are settled."""

from collections.abc import Set

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal

from app.translation import tr
from ui.desktop.attention.rows import RowPainter, Rows
from ui.desktop.memory_list.delegate import row_height
from ui.desktop.memory_list.ground import heading_height
from ui.desktop.memory_list.headed import HeadedList
from ui.desktop.memory_list.positions import runs_of, surviving_row
from ui.desktop.session import Session
from ui.desktop.widgets.long_list import look_like_a_list

# Qt's work on a selection grows with the square of its separate stretches.
_MOST_STRETCHES = 200
_Flag = QItemSelectionModel.SelectionFlag


class ItemList(HeadedList):
    listed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._rearranging = False
        # Rows that a change under way will take out of this list.
        self.leaving: set[str] = set()
        self.rows = Rows(session, self)
        self.setAccessibleName(tr("What needs a look"))
        self.setModel(self.rows)
        self.setItemDelegate(RowPainter(self.rows, self))
        look_like_a_list(self, row_height())
        self.selectionModel().selectionChanged.connect(self._tell_chosen)
        session.changed.connect(self.rows.outdate)
        session.erased.connect(self.rows.drop_text)

    @property
    def keys(self) -> list[str]:
        return self.rows.keys

    def show_keys(self, keys: list[str]) -> None:
        staying = [key for key in keys if key not in self.leaving] if self.leaving else keys
        if staying != self.keys:
            self._rearrange(staying)
        self.listed.emit()

    def take_out(self, keys: Set[str]) -> None:
        """At once, so that the next item shows while the change is still being saved."""
        self.leaving.update(keys)
        self.show_keys(self.keys)

    def chosen_keys(self) -> list[str]:
        return [key for run in self.chosen_rows() for key in self.keys[run.start : run.stop]]

    def heading_height_of(self, row: int) -> int:
        return heading_height() if row in self.rows.headings else 0

    def _rearrange(self, new: list[str]) -> None:
        old, chosen = self.keys, set(self.chosen_keys())
        current, top = max(self.currentIndex().row(), 0), self.rowAt(0)
        scrolled, above = self.verticalScrollBar().value() > 0, self.rowViewportPosition(top)
        self._rearranging = True
        for number in self.rows.headings:
            self.setRowHeight(number, row_height())
        self.rows.set_keys(new)
        for number in self.rows.headings:
            self.setRowHeight(number, row_height() + heading_height())
        self.updateGeometries()
        row = surviving_row(old, current, new) if chosen else None
        if row is not None:
            self.selectionModel().setCurrentIndex(self.rows.index(row), _Flag.NoUpdate)
        new_top = surviving_row(old, top, new) if scrolled and top >= 0 else None
        offset = 0 if new_top is None else self.verticalHeader().sectionPosition(new_top) - above
        self.verticalScrollBar().setValue(offset)
        runs = runs_of(new, chosen) if chosen else []
        if 0 < len(runs) <= _MOST_STRETCHES:
            selection = QItemSelection()
            for run in runs:
                selection.select(self.rows.index(run.start), self.rows.index(run.stop - 1))
            self.selectionModel().select(selection, _Flag.ClearAndSelect)
        elif row is not None:
            self.choose(row)
        self._rearranging = False
        self._tell_chosen()

    def _tell_chosen(self) -> None:
        if not self._rearranging:
            self.chosen_changed.emit()

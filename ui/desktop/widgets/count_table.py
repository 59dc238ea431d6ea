"""Ruled rows of a place and its counts, as in a forgetting preview and a receipt."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.desktop.widgets.card import Divider
from ui.desktop.widgets.label import Label, Text

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CountTable(QWidget):
    def __init__(self, headings: Sequence[str] = (), *, compact: bool = False) -> None:
        super().__init__()
        self._text = Text.BODY if compact else Text.LARGE
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(18)
        self._grid.setVerticalSpacing(3 if compact else 6)
        self._grid.setColumnStretch(0, 1)
        if headings:
            self._add([Label(heading, Text.SECTION) for heading in headings])

    def add_row(self, place: str, *cells: int | QWidget) -> None:
        """Cells are counts, or widgets such as a chip."""
        rest = [Label(f"{cell:,}", self._text) if isinstance(cell, int) else cell for cell in cells]
        self._add([Label(place, self._text), *rest])

    def _add(self, cells: Sequence[QWidget]) -> None:
        row = self._grid.rowCount()
        self._grid.addWidget(cells[0], row, 0)
        for column, cell in enumerate(cells[1:], 1):
            cell.setFixedSize(cell.sizeHint())
            self._grid.addWidget(cell, row, column, _RIGHT)
        self._grid.addWidget(Divider(faint=True), row + 1, 0, 1, -1)

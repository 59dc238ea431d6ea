"""Rows of a grey name and its value."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ui.desktop.widgets.label import Label, Text
from ui.desktop.widgets.layouts import clear_layout


class DetailsGrid(QWidget):
    """Names have one fixed width, so that several grids in a pane line up."""

    def __init__(self) -> None:
        super().__init__()
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(5)

    def add_row(self, name: str, *values: str | QWidget) -> None:
        """Several values sit side by side, such as a meter and its words."""
        row = QHBoxLayout()
        row.setSpacing(6)
        key = Label(name, Text.KEY)
        key.setFixedWidth(round(self.fontMetrics().height() * 6.2))
        row.addWidget(key)
        for value in values:
            if isinstance(value, str):
                row.addWidget(Label(value, selectable=True), 1)
            elif isinstance(value, Label):
                row.addWidget(value, 1)
            else:
                row.addWidget(value, 0, Qt.AlignmentFlag.AlignTop)
        row.addStretch()
        self._rows.addLayout(row)

    def clear(self) -> None:
        clear_layout(self._rows)

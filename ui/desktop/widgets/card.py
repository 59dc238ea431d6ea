"""Boxes and lines that group things."""

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget


class Card(QFrame):
    """The grey rounded box. More can be added to `body`."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(12, 10, 12, 10)
        self.body.setSpacing(2)
        for widget in widgets:
            self.body.addWidget(widget)


class Divider(QFrame):
    """A horizontal hairline; a faint one goes between rows."""

    def __init__(self, *, faint: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "rule" if faint else "divider")
        self.setFixedHeight(1)

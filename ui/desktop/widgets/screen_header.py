"""The top of a screen: its title, a line about it, and its main action."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ui.desktop.widgets.form import stacked
from ui.desktop.widgets.label import Label, Text


class ScreenHeader(QWidget):
    def __init__(self, title: str, sentence: str, action: QWidget) -> None:
        super().__init__()
        row = QHBoxLayout(self)
        row.setContentsMargins(20, 16, 20, 14)
        row.setSpacing(16)
        row.addWidget(stacked(Label(title, Text.TITLE), Label(sentence, Text.MUTED), spacing=2), 1)
        row.addWidget(action, 0, Qt.AlignmentFlag.AlignVCenter)

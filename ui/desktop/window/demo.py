"""What the window shows of the demo: that it is being made, and that it is not real."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from app.translation import tr
from ui.desktop.theme import colour
from ui.desktop.widgets import Button, EmptyState, Kind, Label, ProgressPanel


class DemoPreparation(EmptyState):
    def __init__(self) -> None:
        progress = ProgressPanel()
        progress.setFixedWidth(420)
        guidance = tr("A year of invented memories, in a vault that is thrown away afterwards.")
        super().__init__("demo", tr("The demo"), guidance, [progress])
        self.progress = progress


class DemoBanner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label(
            tr(
                "This is the demo. Everything in it is invented, and is thrown away when you leave "
                "or lock it."
            )
        )
        self.leave_button = Button(tr("Leave for your own vault"), Kind.LINK)
        row = QHBoxLayout(self)
        row.setContentsMargins(20, 6, 20, 6)
        row.addWidget(self.label, 1)
        row.addWidget(self.leave_button, 0, Qt.AlignmentFlag.AlignVCenter)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("warning_tint"))

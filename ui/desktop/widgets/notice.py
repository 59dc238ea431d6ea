"""A tinted box for a warning or a verdict."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QVBoxLayout, QWidget

from ui.desktop.theme import colour, icon, scaled
from ui.desktop.widgets.announcing import announce
from ui.desktop.widgets.chip import Tone
from ui.desktop.widgets.label import Label, Text

_ICON = 18


class Notice(QWidget):
    """Hidden for as long as it has nothing to say. More can be added to `body`."""

    def __init__(
        self, heading: str = "", text: str = "", tone: Tone = Tone.WARNING, *, icon: str = ""
    ) -> None:
        super().__init__()
        self._icon = icon
        self.tone = tone
        self.heading = Label(heading, Text.STRONG)
        self.text = Label(text, selectable=True)
        beside = scaled(_ICON) + 22
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(
            *((12, 10, beside, 10) if self.isRightToLeft() else (beside, 10, 12, 10))
        )
        self.body.setSpacing(2)
        self.body.addWidget(self.heading)
        self.body.addWidget(self.text)
        if not heading:
            self.hide()

    def say(self, heading: str, text: str = "", tone: Tone = Tone.WARNING) -> None:
        if heading != self.heading.text():
            announce(self, heading)
        self.tone = tone
        self.heading.setText(heading)
        self.text.setText(text)
        self.text.setVisible(bool(text))
        self.setVisible(bool(heading))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        name = self._icon or ("verified" if self.tone is Tone.GOOD else "warning")
        emblem = icon(name, f"{self.tone}_text")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(f"{self.tone}_tint"))
            painter.drawRoundedRect(self.rect(), 8, 8)
            place = QRect(13, 11, scaled(_ICON), scaled(_ICON))
            emblem.paint(painter, QStyle.visualRect(self.layoutDirection(), self.rect(), place))

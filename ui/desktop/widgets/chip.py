"""A small tinted tag, as a widget and for list delegates."""

from enum import StrEnum

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from ui.desktop.theme import Font, colour, font, scaled
from ui.desktop.widgets.direction import isolated
from ui.desktop.widgets.text_layout import elide

_PADDING = 7
_WIDEST_TEXT = 220


class Tone(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    WARNING = "warning"
    DANGER = "danger"
    ACCENT = "accent"


def chip_size(text: str) -> QSize:
    face = font(Font.TINY)
    metrics = QFontMetrics(face)
    width = metrics.horizontalAdvance(elide(text, face, scaled(_WIDEST_TEXT)))
    return QSize(width + 2 * _PADDING, metrics.height() + 4)


def paint_chip(painter: QPainter, rect: QRect, text: str, tone: Tone = Tone.NEUTRAL) -> None:
    face = font(Font.TINY)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(f"{tone}_tint"))
    painter.drawRoundedRect(rect, 5, 5)
    painter.setFont(face)
    painter.setPen(colour(f"{tone}_text"))
    shown = elide(text, face, rect.width() - 2 * _PADDING + 2)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, isolated(shown))
    painter.restore()


class Chip(QLabel):
    def __init__(self, text: str = "", tone: Tone = Tone.NEUTRAL) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_chip(text, tone)

    def set_chip(self, text: str, tone: Tone) -> None:
        self.tone = tone
        self.setText(text)
        self.update()

    def sizeHint(self) -> QSize:
        return chip_size(self.text())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chip(painter, self.rect(), self.text(), self.tone)

"""The confidence bar, as a widget and for list delegates."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.desktop.theme import colour
from ui.desktop.widgets.text_layout import line_height

METER_WIDTH = 54
_THICKNESS = 5


def paint_meter(painter: QPainter, rect: QRect, value: float) -> None:
    """`value` runs from 0 to 1. The bar spans `rect` and is centred in it vertically."""
    top = rect.top() + (rect.height() - _THICKNESS) // 2
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for name, share in (("track", 1.0), ("accent", min(max(value, 0.0), 1.0))):
        painter.setBrush(colour(name))
        bar = QRectF(rect.left(), top, rect.width() * share, _THICKNESS)
        painter.drawRoundedRect(bar, _THICKNESS / 2, _THICKNESS / 2)
    painter.restore()


class Meter(QWidget):
    def __init__(self, value: float = 0.0) -> None:
        super().__init__()
        self.setFixedSize(METER_WIDTH, line_height(self.font()))
        self.set_value(value)

    def set_value(self, value: float) -> None:
        self.value = value
        self.setAccessibleName(f"{value:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_meter(painter, self.rect(), self.value)

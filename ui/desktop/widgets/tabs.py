"""Underlined tabs, each with an optional count."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from ui.desktop.theme import Font, colour, font, paint_focus_ring

_GAP = 20
_RING_GAP = 5


class Tabs(QTabBar):
    """Put a `Divider` straight below it for the full-width line."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = list(names)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        for name in names:
            self.addTab(name)

    def set_count(self, index: int, count: int | None) -> None:
        name = self._names[index]
        self.setTabText(index, name if count is None else f"{name} {count:,}")

    def tabSizeHint(self, index: int) -> QSize:
        # Measured in bold, so that choosing a tab moves nothing.
        metrics = QFontMetrics(font(Font.STRONG))
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + _GAP, metrics.height() + 20)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index in range(self.count()):
                rect = self.tabRect(index).adjusted(0, 0, -_GAP, 0)
                chosen = index == self.currentIndex()
                if chosen:
                    self._paint_chosen(painter, rect)
                painter.setFont(font(Font.STRONG if chosen else Font.BODY))
                painter.setPen(colour("accent_text" if chosen else "muted"))
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
                painter.drawText(rect, flags, self.tabText(index))

    def _paint_chosen(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect.adjusted(0, rect.height() - 2, 0, 0), colour("accent"))
        if self.hasFocus():
            around = rect.adjusted(-_RING_GAP, 4, _RING_GAP, 0) & self.rect()
            paint_focus_ring(painter, around.toRectF())

"""Tabs that fit a narrow column: they move closer, then shrink, and last leave out counts."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import Tabs

_WIDEST_GAP = 20
_NARROWEST_GAP = 8
# The type, and how many tabs keep their count, from best to worst.
_TRIES = ((Font.BODY, None), (Font.SMALL, None), (Font.SMALL, 2), (Font.TINY, 2), (Font.TINY, 0))


class _Fit(NamedTuple):
    role: Font
    texts: list[str]
    widths: list[int]
    gap: int


class FittingTabs(Tabs):
    """The last tabs lose their counts first. Screen readers are still given them."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def tabSizeHint(self, index: int) -> QSize:
        fit = self._fit()
        gap = fit.gap if index < self.count() - 1 else 0
        return QSize(fit.widths[index] + gap, super().tabSizeHint(index).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        fit = self._fit()
        with QPainter(self) as painter:
            for index, (text, width) in enumerate(zip(fit.texts, fit.widths, strict=True)):
                rect, chosen = self.tabRect(index), index == self.currentIndex()
                rect.setWidth(width)
                if chosen:
                    self._paint_chosen(painter, rect)
                painter.setFont(_bold(fit.role) if chosen else font(fit.role))
                painter.setPen(colour("accent_text" if chosen else "muted"))
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
                painter.drawText(rect, flags, text)

    def _fit(self) -> _Fit:
        count = self.count()
        full, bare = [self.tabText(index) for index in range(count)], self._names[:count]
        for role, kept in _TRIES:
            texts = full if kept is None else full[:kept] + bare[kept:]
            # Measured in bold, so that choosing a tab moves nothing.
            widths = list(map(QFontMetrics(_bold(role)).horizontalAdvance, texts))
            gap = (self.width() - sum(widths)) // max(count - 1, 1)
            fit = _Fit(role, texts, widths, min(max(gap, 0), _WIDEST_GAP))
            if gap >= _NARROWEST_GAP:
                break
        return fit


def _bold(role: Font) -> QFont:
    face = QFont(font(role))
    face.setWeight(font(Font.STRONG).weight())
    return face

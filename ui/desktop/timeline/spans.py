"""Paints when beliefs were held, as bars against the timeline's whole period."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from app.history.entries import Belief, Timeline
from ui.desktop.theme import colour

_THICKNESS = 6
_THIN = 3
_GAP = 2


def span_width(row_width: int) -> int:
    return min(max(row_width // 5, 84), 200)


def paint_spans(
    painter: QPainter,
    rect: QRect,
    timeline: Timeline,
    belief: Belief | None,
    at: datetime,
    earlier: Sequence[Belief] = (),
) -> None:
    """Those that it followed are thinner. With no belief, a dot marks the moment."""
    period = (timeline.now - timeline.start).total_seconds()
    middle = rect.top() + rect.height() / 2

    def across(moment: datetime | None) -> float:
        passed = ((moment or timeline.now) - timeline.start).total_seconds()
        return rect.left() + rect.width() * (min(max(passed / period, 0), 1) if period else 1)

    def bar(left: float, right: float, thickness: int, ink: str) -> None:
        width = max(right - left, thickness)
        left = min(left, rect.left() + rect.width() - width)
        painter.setBrush(colour(ink))
        shape = QRectF(left, middle - thickness / 2, width, thickness)
        painter.drawRoundedRect(shape, thickness / 2, thickness / 2)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    bar(rect.left(), rect.left() + rect.width(), 2, "track")
    for since, until in (held for one in earlier for held in one.held):
        bar(across(since), across(until) - _GAP, _THIN, "border_strong")
    if belief:
        for since, until in belief.held:
            bar(across(since), across(until), _THICKNESS, "border_strong" if until else "accent")
    else:
        painter.setBrush(colour("muted"))
        painter.drawEllipse(QPointF(across(at), middle), 3, 3)
    painter.restore()

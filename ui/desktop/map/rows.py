"""Paints a memory in the narrow list beside the map."""

from bisect import bisect_right

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QPainter

from app.vocabulary import Status
from ui.desktop.memory_list.delegate import MemoryDelegate
from ui.desktop.memory_list.model import Row
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import chip_size, line_height, paint_chip, paint_line

_GAP = 8


def broken_at(text: str, width: int) -> tuple[str, str]:
    """What fits on a line, up to a space if it has one, and the rest."""
    text, metrics = " ".join(text.split()), QFontMetrics(font())
    lengths = range(1, len(text) + 1)
    end = bisect_right(lengths, width, key=lambda count: metrics.horizontalAdvance(text[:count]))
    if end < len(text):
        end = text.rfind(" ", 0, end + 1) + 1 or end
    return text[:end].rstrip(), text[end:]


class NarrowDelegate(MemoryDelegate):
    """The statement comes first: it has the whole width, and the byline's place if it needs it."""

    def _paint_memory(self, painter: QPainter, rect: QRect, row: Row) -> None:
        upper = QRect(rect.left(), rect.top(), rect.width(), line_height(font()))
        lower = upper.translated(0, upper.height())
        for tag in row.tags(Status.CURRENT)[:1]:
            chip = QRect(lower.topLeft(), chip_size(tag.text))
            chip.moveRight(lower.right())
            paint_chip(painter, chip, *tag)
            lower.setRight(chip.left() - _GAP)
        first, rest = broken_at(row.line, upper.width() - 1)
        paint_line(painter, upper, first, font(), colour("text"))
        if rest:
            paint_line(painter, lower, rest, font(), colour("text"))
        else:
            byline = row.byline(self.entity_id)
            paint_line(painter, lower, byline, font(Font.SMALL), colour("muted"))

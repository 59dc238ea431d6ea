"""What is drawn behind and around a transcript's text."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTextBlock
from PySide6.QtWidgets import QPlainTextEdit

from ui.desktop.conversations.page import Page, Role
from ui.desktop.theme import colour
from ui.desktop.widgets import Span

_BESIDE, _ABOVE = 10, 6
_RADIUS = 8

Block = tuple[QTextBlock, QRectF]


def blocks_in_view(view: QPlainTextEdit) -> Iterator[Block]:
    block, offset = view.firstVisibleBlock(), view.contentOffset()
    top = view.blockBoundingGeometry(block).translated(offset).top()
    while block.isValid() and top <= view.viewport().height():
        size = view.blockBoundingRect(block).size()
        yield block, QRectF(offset.x(), top, size.width(), size.height())
        block, top = block.next(), top + size.height()


def paint_backdrop(painter: QPainter, view: QPlainTextEdit, page: Page) -> None:
    """A box behind what a person wrote, and a broken line where messages are missing."""
    margin, width = view.document().documentMargin(), view.viewport().width()
    boxes: dict[str, QRectF] = {}
    painter.setPen(QPen(colour("border"), 1, Qt.PenStyle.DashLine))
    for block, rect in blocks_in_view(view):
        piece = page.piece_at(block.position())
        if piece.by_person:
            row = QRectF(margin, rect.top(), width - 2 * margin, rect.height())
            boxes[piece.message_id] = boxes.get(piece.message_id, row).united(row)
        elif piece.role is Role.GAP:
            line = block.layout().lineAt(0).naturalTextRect()
            y = round(rect.top() + line.center().y())
            painter.drawLine(round(line.right()) + _BESIDE, y, round(width - margin), y)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour("divider"))
    painter.setBrush(colour("card"))
    for box in boxes.values():
        around = box.adjusted(0.5 - _BESIDE, 0.5 - _ABOVE, _BESIDE - 0.5, _ABOVE - 0.5)
        painter.drawRoundedRect(around, _RADIUS, _RADIUS)


def paint_outlines(painter: QPainter, view: QPlainTextEdit, stretches: list[Span]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour("accent"), 1.5))
    for block, rect in blocks_in_view(view):
        for start, end in stretches:
            for line in _lines(block, start - block.position(), end - block.position()):
                painter.drawRoundedRect(line.translated(rect.topLeft()).adjusted(-2, 0, 2, 0), 3, 3)


def _lines(block: QTextBlock, start: int, end: int) -> Iterator[QRectF]:
    if end <= 0 or start >= block.length():
        return
    layout = block.layout()
    for line in map(layout.lineAt, range(layout.lineCount())):
        first = max(start, line.textStart())
        last = min(end, line.textStart() + line.textLength())
        if first < last:
            left, right = sorted(
                cast(tuple[float, int], line.cursorToX(edge))[0] for edge in (first, last)
            )
            yield QRectF(left, line.y(), right - left, line.height())

"""Paints a row: the statement, where it came from, chips and the confidence meter."""

from PySide6.QtCore import QObject, QRect
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from app.search.browse import Group
from app.translation import tr
from app.vocabulary import Status
from ui.desktop import wording
from ui.desktop.memory_list.ground import (
    MARGIN,
    paint_ground,
    paint_heading,
    paint_placeholder,
)
from ui.desktop.memory_list.ground import heading_height as heading_height
from ui.desktop.memory_list.ground import heading_line as heading_line
from ui.desktop.memory_list.model import Index, MemoryModel, Row
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import (
    METER_WIDTH,
    chip_size,
    line_height,
    paint_chip,
    paint_line,
    paint_meter,
    with_match_in_view,
)

_PADDING = 9
_GAP = 8


def row_height() -> int:
    return line_height(font()) + line_height(font(Font.SMALL)) + 2 * _PADDING + 1


def heading_text(group: Group) -> str:
    if group.kind:
        return wording.kind_heading(group.kind)
    if group.similar:
        return tr("Close in meaning")
    if group.picked:
        return tr("From your conversations, the most useful first")
    return tr("Needs your judgement") if group.flagged else tr("Looks safe") + "  ·"


class MemoryDelegate(QStyledItemDelegate):
    def __init__(self, model: MemoryModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        # What the screen already says, and so the rows need not.
        self.status: Status | None = None
        self.entity_id: str | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, rect = index.row(), option.rect
        if group := self._model.headings.get(number):
            rect = paint_heading(painter, rect, heading_text(group))
        paint_ground(painter, rect, option.state)
        inner = rect.adjusted(MARGIN, _PADDING, -MARGIN, -_PADDING - 1)
        self._model.want(number)
        if row := self._model.cached(number):
            self._paint_memory(painter, inner, row)
        else:
            paint_placeholder(painter, inner)

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """Only the meter needs explaining."""
        on_meter = event.x() >= option.rect.right() - MARGIN - METER_WIDTH
        return on_meter and super().helpEvent(event, view, option, index)

    def _paint_memory(self, painter: QPainter, rect: QRect, row: Row) -> None:
        memory = row.shown
        usual = Status.CURRENT if memory.status is Status.CURRENT else self.status
        tags = self._model.tags(row, usual)
        right = rect.right() + 1
        if memory.status is Status.CURRENT or (memory.status is Status.PENDING and not tags):
            right -= METER_WIDTH
            meter = QRect(right, rect.top(), METER_WIDTH, rect.height())
            paint_meter(painter, meter, memory.confidence)
            right -= _GAP + 2
        for position, tag in enumerate(tags):
            size = chip_size(tag.text)
            if position and right - size.width() < rect.left() + rect.width() * 0.7:
                break
            right -= size.width()
            top = rect.top() + (rect.height() - size.height()) // 2
            paint_chip(painter, QRect(right, top, size.width(), size.height()), *tag)
            right -= _GAP - 2
        upper = QRect(rect.left(), rect.top(), right - rect.left() - 4, line_height(font()))
        lower = QRect(upper.left(), upper.bottom() + 1, upper.width(), 0)
        lower.setBottom(rect.bottom())
        line, marks = with_match_in_view(row.line, row.marks, font(), upper.width())
        paint_line(painter, upper, line, font(), colour("text"), marks)
        paint_line(painter, lower, row.byline(self.entity_id), font(Font.SMALL), colour("muted"))

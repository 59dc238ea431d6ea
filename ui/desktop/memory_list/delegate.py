"""Paints a row: the statement, where it came from, chips and the confidence meter."""

from PySide6.QtCore import QObject, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.search.browse import Group
from app.translation import tr
from app.vocabulary import Status
from ui.desktop import wording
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

MARGIN = 20
_PADDING = 9
_GAP = 8
_State = QStyle.StateFlag


def row_height() -> int:
    return line_height(font()) + line_height(font(Font.SMALL)) + 2 * _PADDING + 1


def heading_height() -> int:
    return line_height(font(Font.SECTION)) + 16


def heading_line(top: int, width: int) -> QRect:
    return QRect(MARGIN, top + 12, width - 2 * MARGIN, line_height(font(Font.SECTION)))


def heading_text(group: Group) -> str:
    if group.kind:
        return wording.kind_heading(group.kind)
    if group.similar:
        return tr("Close in meaning")
    if group.picked:
        return tr("From your conversations, the most useful first")
    return tr("Needs your judgement") if group.flagged else tr("Looks safe  ·")


class MemoryDelegate(QStyledItemDelegate):
    """A heading is painted on top of its group's first row, so rows and ids stay one to one."""

    def __init__(self, model: MemoryModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        # What the screen already says, and so the rows need not.
        self.status: Status | None = None
        self.entity_id: str | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, rect, state = index.row(), QRect(option.rect), option.state
        if group := self._model.headings.get(number):
            # Qt has already painted the whole row as selected.
            painter.fillRect(rect, colour("surface"))
            line = heading_line(rect.top(), rect.width())
            paint_line(painter, line, heading_text(group), font(Font.SECTION), colour("muted"))
            rect.setTop(rect.top() + heading_height())
        if state & _State.State_Selected:
            painter.fillRect(rect, colour("selected_row"))
        elif state & _State.State_MouseOver:
            painter.fillRect(rect, colour("card"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("rule"))
        if state & (_State.State_Selected | _State.State_HasFocus):
            ink = "accent" if state & _State.State_Selected else "border"
            painter.fillRect(rect.left(), rect.top(), 3, rect.height() - 1, colour(ink))
        inner = rect.adjusted(MARGIN, _PADDING, -MARGIN, -_PADDING - 1)
        self._model.want(number)
        if row := self._model.cached(number):
            self._paint_memory(painter, inner, row)
        else:
            for top, share in ((5, 0.55), (inner.height() // 2 + 6, 0.3)):
                bar = QRect(inner.left(), inner.top() + top, int(inner.width() * share), 8)
                painter.fillRect(bar, colour("rule"))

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

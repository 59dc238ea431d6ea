"""Paints the sidebar's headings and entries."""

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ui.desktop import theme
from ui.desktop.sidebar.entries import Entry, Place
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import line_height, paint_line

Index = QModelIndex | QPersistentModelIndex

PADDING = 2
_ICON = 16


def entry_height(entry: Entry, padding: int = PADDING) -> int:
    return line_height(font()) + (padding if entry.icon else 8)


class EntryDelegate(QStyledItemDelegate):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self.here: Place | None = None
        self.padding = PADDING

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, entry_height(self.entries[index.row()], self.padding))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self.entries[index.row()], option.rect.adjusted(10, 0, -10, 0)
        line = box.adjusted(10, 0, -10, 0)
        if not entry.icon:
            line.setTop(line.top() + 6)
            paint_line(painter, line, entry.text, font(Font.SECTION), colour("muted"))
            return
        is_here = entry.place is not None and entry.place == self.here
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if is_here or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setBrush(colour("selected_item" if is_here else "pressed"))
            painter.drawRoundedRect(box, 6, 6)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(colour("accent"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        face = font(Font.STRONG if is_here else Font.BODY)
        icon = theme.icon(entry.icon, "accent_text" if is_here else "muted")
        icon.paint(painter, QRect(line.left(), line.center().y() - _ICON // 2 + 1, _ICON, _ICON))
        line.setLeft(line.left() + _ICON + 8)
        if entry.count:
            line.setRight(self._paint_count(painter, line, entry) - 6)
        painter.restore()
        paint_line(painter, line, entry.text, face, colour("accent_text" if is_here else "text"))

    def _paint_count(self, painter: QPainter, line: QRect, entry: Entry) -> int:
        """Returns its left edge."""
        text, face = f"{entry.count:,}", font(Font.SECTION if entry.badge else Font.SMALL)
        metrics = QFontMetrics(face)
        width, height = metrics.horizontalAdvance(text) + 14 * entry.badge, metrics.height() + 2
        top = line.top() + (line.height() - height) // 2
        place = QRect(line.right() - width, top, width + 1, height)
        if entry.badge:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent_fill"))
            painter.drawRoundedRect(place, height / 2, height / 2)
        painter.setFont(face)
        painter.setPen(colour("on_fill" if entry.badge else "muted"))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)
        return place.left()

"""Selecting and copying the text of a label that paints itself."""

from bisect import bisect_left
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QMenu

from app.translation import tr
from ui.desktop.theme import colour
from ui.desktop.widgets.clipboard import clipboard_guard
from ui.desktop.widgets.direction import direction_marks, isolated
from ui.desktop.widgets.text_layout import format_range, line_height, utf16, utf16_length

if TYPE_CHECKING:
    from ui.desktop.widgets.label import Label


class Selection(QObject):
    """Drag to select, double-click for everything. Copying with nothing selected copies all."""

    def __init__(self, label: "Label") -> None:
        super().__init__(label)
        self._anchor = self._cursor = 0
        self._made_in = 0
        label.setCursor(Qt.CursorShape.IBeamCursor)
        label.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        label.installEventFilter(self)

    def formats(self) -> list[QTextLayout.FormatRange]:
        style = QTextCharFormat()
        style.setBackground(colour("accent_fill"))
        style.setForeground(colour("on_fill"))
        start, end = self._range()
        return [format_range(start, end, style)] if start < end else []

    def copy(self) -> None:
        start, end = self._range()
        text = self._label().text()
        marks = [utf16_length(text[:at]) + n for n, (at, _) in enumerate(direction_marks(text))]
        start, end = (at - bisect_left(marks, at) for at in (start, end))
        part = utf16(text)[2 * start : 2 * end].decode("utf-16-le", "ignore")
        clipboard_guard().copy(part or text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            position = self._position_at(event.position().toPoint())
            if kind == QEvent.Type.MouseButtonDblClick:
                self._select_all()
            else:
                self._select(self._anchor if kind == QEvent.Type.MouseMove else position, position)
            return True
        if isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease:
            return self._take_key(event)
        if isinstance(event, QContextMenuEvent):
            menu = QMenu(self._label())
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(tr("Copy")).triggered.connect(self.copy)
            menu.popup(event.globalPos())
            return True
        if kind == QEvent.Type.FocusOut and not self._label().findChild(QMenu):
            self._select(0, 0)
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        for key, act in ((keys.Copy, self.copy), (keys.SelectAll, self._select_all)):
            if event.matches(key):
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    act()
                return True
        return False

    def _label(self) -> "Label":
        return cast("Label", self.parent())

    def _range(self) -> tuple[int, int]:
        if self._made_in != hash(self._label().text()):
            return 0, 0
        return min(self._anchor, self._cursor), max(self._anchor, self._cursor)

    def _select(self, anchor: int, cursor: int) -> None:
        self._anchor, self._cursor, self._made_in = anchor, cursor, hash(self._label().text())
        self._label().update()

    def _select_all(self) -> None:
        self._select(0, utf16_length(isolated(self._label().text())))

    def _position_at(self, point: QPoint) -> int:
        label = self._label()
        layout = label.text_layout(label.width())
        row = min(max(point.y() // line_height(label.font()), 0), layout.lineCount() - 1)
        return layout.lineAt(row).xToCursor(point.x())

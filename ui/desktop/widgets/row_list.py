"""A list of two-line rows that copes with many thousands, with or without check boxes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ui.desktop.theme import Font, colour, font, scaled
from ui.desktop.widgets.chip import Tone, chip_size, paint_chip
from ui.desktop.widgets.text_layout import Span, line_height, paint_line
from ui.desktop.widgets.tooltip import tooltip_text

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_State = QStyle.StateFlag
_ROOT = QModelIndex()
_BOX = 16


class Row(NamedTuple):
    title: str
    detail: str
    chip: str = ""
    tone: Tone = Tone.NEUTRAL
    # What to highlight in the title.
    marks: Sequence[Span] = ()


class RowList(QListView):
    """`roomy` suits a whole screen. In a checkable list, a click or Space ticks the row."""

    ticks_changed = Signal()

    def __init__(self, name: str, *, checkable: bool = False, roomy: bool = False) -> None:
        super().__init__()
        self._model = _Rows(self, checkable)
        self._painter = _RowPainter(self, self._model, roomy)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(self._painter)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        if checkable:
            self.setSelectionMode(QListView.SelectionMode.NoSelection)
            self.clicked.connect(self._toggle)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    @property
    def ticked(self) -> frozenset[int]:
        return self._model.ticked

    def set_rows(self, rows: Sequence[Row], ticked: Iterable[int] = ()) -> None:
        self._model.beginResetModel()
        self._model.rows, self._model.ticked = rows, frozenset(ticked)
        self._model.endResetModel()

    def set_ticked(self, positions: Iterable[int]) -> None:
        self._model.ticked = frozenset(positions)
        first, last = self._model.index(0), self._model.index(len(self.rows) - 1)
        self._model.dataChanged.emit(first, last, [_Role.CheckStateRole])
        self.ticks_changed.emit()

    def select_row(self, position: int) -> None:
        self.setCurrentIndex(self._model.index(position))

    def show_rows(self, number: float) -> None:
        """Fixes the height. Half a row at the foot shows that there is more."""
        self.setFixedHeight(round(number * self._painter.height()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._model.checkable and event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.set_ticked(self.ticked ^ {index.row()})


class _Rows(QAbstractListModel):
    def __init__(self, parent: QListView, checkable: bool) -> None:
        super().__init__(parent)
        self.checkable = checkable
        self.rows: Sequence[Row] = ()
        self.ticked = frozenset[int]()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == _Role.DisplayRole:
            return row.title
        if role == _Role.AccessibleTextRole:
            return ". ".join(filter(None, (row.title, row.detail, row.chip)))
        if role == _Role.ToolTipRole:
            return tooltip_text(f"{row.title}\n{row.detail}")
        if role == _Role.CheckStateRole and self.checkable:
            return Qt.CheckState.Checked if index.row() in self.ticked else Qt.CheckState.Unchecked
        return None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, parent: QListView, model: _Rows, roomy: bool) -> None:
        super().__init__(parent)
        self._model = model
        self._across, self._down = (20, 10) if roomy else (6, 3)

    def height(self) -> int:
        return line_height(font()) + line_height(font(Font.SMALL)) + 2 * self._down + 1

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, self.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, rect = self._model.rows[index.row()], option.rect
        if option.state & (_State.State_Selected | _State.State_HasFocus):
            painter.fillRect(rect, colour("selected_row"))
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        elif option.state & _State.State_MouseOver:
            painter.fillRect(rect, colour("hover"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("rule"))
        inner = rect.adjusted(self._across, self._down, -self._across, -self._down)
        if self._model.checkable:
            self._paint_box(painter, option, inner, index.row() in self._model.ticked)
            inner.setLeft(inner.left() + scaled(_BOX) + 9)
        if row.chip:
            size = chip_size(row.chip)
            place = QRect(inner.right() - size.width(), 0, size.width(), size.height())
            place.moveTop(inner.center().y() - size.height() // 2)
            paint_chip(painter, place, row.chip, row.tone)
            inner.setRight(place.left() - 12)
        for text, role, ink in ((row.title, Font.BODY, "text"), (row.detail, Font.SMALL, "muted")):
            inner.setHeight(line_height(font(role)))
            marks = row.marks if role is Font.BODY else ()
            paint_line(painter, inner, text, font(role), colour(ink), marks)
            inner.moveTop(inner.bottom() + 1)

    def _paint_box(
        self, painter: QPainter, option: QStyleOptionViewItem, inner: QRect, ticked: bool
    ) -> None:
        box = QStyleOptionViewItem(option)
        box.rect = QRect(inner.left(), inner.top() + 2, scaled(_BOX), scaled(_BOX))
        box.state = _State.State_Enabled | (_State.State_On if ticked else _State.State_Off)
        element = QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck
        option.widget.style().drawPrimitive(element, box, painter, option.widget)

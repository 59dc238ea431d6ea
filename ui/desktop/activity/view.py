"""The list of entries. It reads the words of whatever scrolls into view."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.activity.deeds import DeedKind
from app.activity.log import EntryView, read_entries
from app.errors import MemlensError
from app.translation import tr
from ui.desktop import theme
from ui.desktop.activity.leads import LEAD_WORDS, lead_of
from ui.desktop.activity.model import Index, LogModel, detail_line
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.theme import Font, colour, font, scaled
from ui.desktop.widgets import line_height, paint_line
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.long_list import look_like_a_list
from ui.desktop.wording import today_in

_State = QStyle.StateFlag
_ICON = 18
_ACROSS, _DOWN = 20, 8
# Rows that are read on either side of those in view.
_AHEAD = 60
_ICONS = {
    DeedKind.ADDED: "add",
    DeedKind.PROPOSED: "inbox",
    DeedKind.REVIEWED: "approve",
    DeedKind.CHANGED: "edit",
    DeedKind.ENDED: "retire",
    DeedKind.FORGOTTEN: "forget",
    DeedKind.READ: "reveal",
    DeedKind.REFUSED: "privacy",
    DeedKind.ACCESS: "rules",
    DeedKind.COPIED: "export",
    DeedKind.VAULT: "backup",
}


class LogView(QTableView):
    opened = Signal(object)
    failed = Signal(MemlensError)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._reading: set[int] = set()
        self.rows = LogModel(self, today_in(session.vault))
        self.setAccessibleName(tr("Activity"))
        self.setModel(self.rows)
        self.setItemDelegate(_EntryPainter(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._row_height = line_height(font()) + line_height(font(Font.SMALL)) + 2 * _DOWN + 1
        look_like_a_list(self, self._row_height)
        self.verticalScrollBar().valueChanged.connect(self._read_missing)
        self.clicked.connect(self._open)

    def show_numbers(self, numbers: Sequence[int], *, keep_place: bool = False) -> None:
        if keep_place and numbers == self.rows.numbers:
            return
        chosen, position = self.chosen_number(), self.verticalScrollBar().value()
        self.rows.set_numbers(numbers)
        self.updateGeometries()
        if keep_place:
            self.choose(chosen)
        self.verticalScrollBar().setValue(position if keep_place else 0)
        self.read_again()

    def add_newer(self, numbers: Sequence[int]) -> None:
        """What is being read further down stays where it is."""
        bar = self.verticalScrollBar()
        position = bar.value()
        self.rows.insert(0, numbers)
        self.updateGeometries()
        bar.setValue(position + len(numbers) * self._row_height if position else 0)
        self.read_again()

    def chosen_number(self) -> int | None:
        row = self.currentIndex().row()
        return self.rows.numbers[row] if row >= 0 else None

    def choose(self, number: int | None) -> None:
        with suppress(ValueError):
            index = self.rows.index(self.rows.numbers.index(number or 0))
            self.setCurrentIndex(index)
            self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def read_again(self) -> None:
        near, vault = self._in_view(_AHEAD), self._session.vault
        numbers = self.rows.numbers[near.start : near.stop]
        self._reading = set(numbers)
        self._reader.run(
            lambda progress: read_entries(vault, numbers, progress), self._show, self.failed.emit
        )

    def drop_text(self) -> None:
        self._reader.discard()
        self.rows.set_entries([])
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._read_missing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: len(self.rows.numbers) - 1}
        if is_enter(event):
            self._open(self.currentIndex())
        elif event.key() in ends:
            self.setCurrentIndex(self.rows.index(ends[Qt.Key(event.key())]))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would go through every row for a match."""

    def _in_view(self, margin: int) -> range:
        top = self.verticalScrollBar().value() // self._row_height
        bottom = top + self.height() // self._row_height + 2
        return range(max(top - margin, 0), min(bottom + margin, len(self.rows.numbers)))

    def _read_missing(self) -> None:
        if any(self.rows.numbers[row] not in self._reading for row in self._in_view(_AHEAD // 3)):
            self.read_again()

    def _show(self, entries: list[EntryView]) -> None:
        self.rows.today = today_in(self._session.vault)
        self.rows.set_entries(entries)
        self.viewport().update()

    def _open(self, index: QModelIndex) -> None:
        if entry := self.rows.entry(index.row()):
            self.opened.emit(entry)


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: LogView) -> None:
        super().__init__(view)
        self._rows = view.rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, entry = option.rect, self._rows.entry(index.row())
        if option.state & _State.State_Selected:
            painter.fillRect(rect, colour("selected_row"))
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        elif option.state & _State.State_MouseOver:
            painter.fillRect(rect, colour("hover"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("rule"))
        if entry is None:
            return
        inner = rect.adjusted(_ACROSS, _DOWN, -_ACROSS, -_DOWN)
        emblem = theme.icon(_ICONS[entry.kind] if entry.kind else "warning")
        side = scaled(_ICON)
        emblem.paint(painter, QRect(inner.left(), inner.center().y() - side // 2, side, side))
        inner.setLeft(inner.left() + side + 14)
        pointed_at = option.state & (_State.State_Selected | _State.State_MouseOver)
        if pointed_at and (lead := lead_of(entry)):
            width = option.fontMetrics.horizontalAdvance(LEAD_WORDS[lead]) + 4
            place = QRect(inner.right() - width, inner.top(), width, inner.height())
            paint_line(painter, place, LEAD_WORDS[lead], font(), colour("accent_text"))
            inner.setRight(place.left() - 16)
        for text, role, ink in (
            (entry.sentence, Font.BODY, "text"),
            (detail_line(entry, self._rows.today), Font.SMALL, "muted"),
        ):
            inner.setHeight(line_height(font(role)))
            paint_line(painter, inner, text, font(role), colour(ink))
            inner.moveTop(inner.bottom() + 1)

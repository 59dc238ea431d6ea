"""A brief as rows to read and choose. No line is cut: that could part a rule from its exception."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QTextLayout
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from app.briefs.brief import Brief, Entry, Heading
from app.translation import tr
from ui.desktop.memory_list.ground import MARGIN, paint_ground
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import line_height
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.text_layout import typeset
from ui.desktop.wording import dotted

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_BULLET = 14
_PADDING = 3
_ABOVE_HEADING = 12
# The brief's own stay English, for agents.
_HEADINGS = {
    Heading.PINNED: tr("Pinned"),
    Heading.TASK: tr("For the task at hand"),
    Heading.DECISIONS: tr("Decisions"),
    Heading.CONSTRAINTS: tr("Constraints"),
    Heading.OPEN_LOOPS: tr("Open loops"),
    Heading.CONFLICTS: tr("Unsettled conflicts"),
    Heading.LESSONS: tr("Lessons"),
    Heading.PREFERENCES: tr("Preferences"),
    Heading.FACTS: tr("Facts and links"),
}
_AGAINST_NEXT = tr("In conflict with the next one")
_AGAINST_ABOVE = tr("In conflict with the one above")


class Paragraph(NamedTuple):
    text: str
    face: Font = Font.BODY
    ink: str = "text"


class BriefRow(NamedTuple):
    paragraphs: tuple[Paragraph, ...]
    # None for a heading or a remark, which cannot be chosen.
    memory_id: str | None = None
    heading: Heading | None = None


def rows_of(brief: Brief) -> Iterator[BriefRow]:
    for section in brief.sections:
        yield BriefRow(
            (Paragraph(_HEADINGS[section.title], Font.SECTION, "muted"),), heading=section.title
        )
        for line in section.lines:
            for place, entry in enumerate(line.entries):
                against = _AGAINST_ABOVE if place else _AGAINST_NEXT
                yield _row(entry, against if line.disputed else "")
    if brief.sections and brief.closing:
        yield BriefRow(tuple(Paragraph(one, Font.SMALL, "muted") for one in brief.closing))


def _row(entry: Entry, warning: str) -> BriefRow:
    paragraphs = (
        Paragraph(entry.statement),
        *(Paragraph(tr("Exception: {text}", text=case), Font.SMALL) for case in entry.exceptions),
        Paragraph(dotted(*entry.notes), Font.SMALL, "muted"),
        Paragraph(warning, Font.SMALL, "danger_text"),
    )
    return BriefRow(tuple(one for one in paragraphs if one.text), entry.memory_id)


class BriefView(QListView):
    chosen_changed = Signal()
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = _Rows(self)
        self.setAccessibleName(tr("Brief"))
        self.setModel(self._model)
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)
        self.doubleClicked.connect(self.opened)

    @property
    def rows(self) -> Sequence[BriefRow]:
        return self._model.rows

    def chosen_id(self) -> str | None:
        return next((self.rows[index.row()].memory_id for index in self.selectedIndexes()), None)

    def choose(self, memory_id: str | None) -> None:
        ids = [row.memory_id for row in self.rows]
        if memory_id and memory_id in ids:
            self.setCurrentIndex(self._model.index(ids.index(memory_id)))

    def enter(self) -> None:
        self.setFocus()
        if not self.chosen_id():
            self.choose(next((row.memory_id for row in self.rows if row.memory_id), None))

    def show_rows(self, rows: Sequence[BriefRow], *, keep_place: bool = False) -> None:
        if rows == self.rows:
            return
        chosen, scrolled = self.chosen_id(), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.doItemsLayout()
        self.choose(chosen)
        self.verticalScrollBar().setValue(scrolled if keep_place else 0)
        self.chosen_changed.emit()

    def show_section(self, heading: Heading) -> None:
        for number, row in enumerate(self.rows):
            if row.heading is heading:
                self.scrollTo(self._model.index(number), QListView.ScrollHint.PositionAtTop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Down and not self.chosen_id():
            self.enter()
        else:
            before = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() == before:
                self._scroll_past_the_ends(event.key())

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def _scroll_past_the_ends(self, key: int) -> None:
        """The first heading and the closing sentences cannot be chosen, but must be reached."""
        if key == Qt.Key.Key_Down:
            self.scrollToBottom()
        elif key == Qt.Key.Key_Up:
            self.scrollToTop()


class _Rows(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: Sequence[BriefRow] = []

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        can_be_chosen = index.isValid() and self.rows[index.row()].memory_id
        return super().flags(index) if can_be_chosen else Qt.ItemFlag.NoItemFlags

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return ". ".join(one.text for one in self.rows[index.row()].paragraphs)
        return None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: BriefView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        row = self._view.rows[index.row()]
        height = sum(_height(layout) for layout in self._layouts(row))
        is_last = index.row() == len(self._view.rows) - 1
        return QSize(0, _start(row).y() + height + _PADDING + _ABOVE_HEADING * is_last)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, rect = self._view.rows[index.row()], option.rect
        at = rect.topLeft() + _start(row)
        painter.save()
        if row.memory_id:
            paint_ground(painter, rect, option.state, ruled=False)
            painter.setPen(colour("muted"))
            typeset("•", font(), _BULLET, []).draw(painter, at - QPoint(_BULLET, 0))
        for paragraph, layout in zip(row.paragraphs, self._layouts(row), strict=True):
            painter.setPen(colour(paragraph.ink))
            layout.draw(painter, at)
            at += QPoint(0, _height(layout))
        painter.restore()

    def _layouts(self, row: BriefRow) -> list[QTextLayout]:
        width = self._view.viewport().width() - _start(row).x() - MARGIN
        return [typeset(one.text, font(one.face), width, []) for one in row.paragraphs]


def _start(row: BriefRow) -> QPoint:
    return QPoint(MARGIN + _BULLET, _PADDING) if row.memory_id else QPoint(MARGIN, _ABOVE_HEADING)


def _height(layout: QTextLayout) -> int:
    return layout.lineCount() * line_height(layout.font())

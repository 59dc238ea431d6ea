"""The list's rows: read a few at a time as they are drawn, and painted under their headings."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from app.attention.items import OLD, Reason
from app.attention.reasons import HEADINGS, time_since
from app.beliefs.directory import find_entity
from app.beliefs.views import MemoryView, memory_views
from app.errors import MemlensError, NotFoundError
from app.translation import tr
from app.vault import Vault
from app.vocabulary import EntityKind
from app.wording import listed
from ui.desktop import wording
from ui.desktop.attention.keys import item_of, rows_of
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list.ground import MARGIN, paint_ground, paint_heading, paint_placeholder
from ui.desktop.memory_list.model import Index
from ui.desktop.session import Session
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import line_height, paint_line, tooltip_text

_ROWS_BEFORE, _ROWS_AFTER = 20, 40
_MOST_KEPT = 500
_LONGEST_LINE = 300
_PADDING = 9
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_ONE_OR_TWO = {
    EntityKind.PERSON: tr("One person, or two?"),
    EntityKind.PROJECT: tr("One project, or two?"),
    EntityKind.ORGANISATION: tr("One organisation, or two?"),
    EntityKind.THING: tr("One thing, or two?"),
}


class Row(NamedTuple):
    title: str
    detail: str


# None stands for what was erased before it could be read.
Block = dict[str, Row | None]


def read_rows(vault: Vault, keys: Sequence[str]) -> Block:
    items, now = {key: item_of(key) for key in keys}, vault.clock()
    ids = [id_ for item in items.values() for id_ in item.ids]
    views = {memory.id: memory for memory in memory_views(vault, ids)}
    block: Block = dict.fromkeys(keys)
    for key, item in items.items():
        if item.reason is Reason.NAMESAKE:
            with suppress(NotFoundError):
                one, other = (find_entity(vault, id_) for id_ in item.ids)
                block[key] = Row(listed([one.name, other.name]), _ONE_OR_TWO[one.kind])
        elif all(id_ in views for id_ in item.ids):
            block[key] = _row(item.reason, [views[id_] for id_ in item.ids], now)
    return block


def _row(reason: Reason, memories: Sequence[MemoryView], now: datetime) -> Row:
    lines = [wording.shortened(memory.statement, _LONGEST_LINE) for memory in memories]
    if reason is Reason.CONFLICT:
        return Row(lines[0], tr("or: {statement}", statement=lines[1]))
    if reason not in OLD:
        return Row(lines[0], tr("and: {statement}", statement=lines[1]))
    [memory] = memories
    place = memory.project or memory.subject
    about = place.name if place else None
    age = tr("{span} ago", span=time_since(memory.confirmed_at, now))
    return Row(lines[0], wording.dotted(wording.KINDS[memory.kind], about, age))


class Rows(QAbstractListModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.keys: list[str] = []
        # By the first row of each group.
        self.headings: dict[int, str] = {}
        self.cache: Block = {}
        # Cached rows outside this set are out of date. They are shown until read again.
        self._fresh: set[str] = set()
        self._reader = LatestOnly(session.jobs, self)
        self._reading = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        row = self.cache.get(self.keys[index.row()]) if index.isValid() else None
        if row and role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return row.title
        if row and role == _Role.AccessibleDescriptionRole:
            return wording.dotted(row.detail, HEADINGS[item_of(self.keys[index.row()]).reason])
        if row and role == _Role.ToolTipRole:
            return tooltip_text("\n".join(row))
        return None

    def set_keys(self, keys: list[str]) -> None:
        self.beginResetModel()
        self.keys = keys
        groups = ((reason, rows_of(keys, reason)) for reason in Reason)
        self.headings = {
            rows.start: f"{HEADINGS[reason]}  ·  {len(rows):,}" for reason, rows in groups if rows
        }
        self.endResetModel()

    def want(self, number: int) -> None:
        """Asked at each paint, so rows that were scrolled past are never read."""
        if self._reading or self.keys[number] in self._fresh:
            return
        self._reading = True
        vault = self._session.vault
        near = self.keys[max(number - _ROWS_BEFORE, 0) : number + _ROWS_AFTER]
        missing = [key for key in near if key not in self._fresh]

        def give_up(error: MemlensError) -> None:
            self._receive(dict.fromkeys(missing))
            self._session.announced.emit(str(error), None)

        self._reader.run(lambda _: read_rows(vault, missing), self._receive, give_up)

    def outdate(self) -> None:
        self._reader.discard()
        self._fresh.clear()
        self._receive({})

    def drop_text(self) -> None:
        self.cache.clear()
        self.outdate()

    def _receive(self, block: Block) -> None:
        self._reading = False
        earlier = [pair for pair in self.cache.items() if pair[0] not in block]
        self.cache = dict(earlier[-_MOST_KEPT:]) | block
        self._fresh = self._fresh.intersection(self.cache).union(block)
        if self.keys:
            self.dataChanged.emit(self.index(0), self.index(len(self.keys) - 1))


class RowPainter(QStyledItemDelegate):
    """A heading is painted on top of its group's first row, so rows and items stay one to one."""

    def __init__(self, rows: Rows, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, rect = index.row(), QRect(option.rect)
        if heading := self._rows.headings.get(number):
            rect = paint_heading(painter, rect, heading)
        paint_ground(painter, rect, option.state)
        self._rows.want(number)
        line = rect.adjusted(MARGIN, _PADDING, -MARGIN, -_PADDING)
        if not (row := self._rows.cache.get(self._rows.keys[number])):
            paint_placeholder(painter, line)
            return
        for text, role, ink in ((row.title, Font.BODY, "text"), (row.detail, Font.SMALL, "muted")):
            line.setHeight(line_height(font(role)))
            paint_line(painter, line, text, font(role), colour(ink))
            line.moveTop(line.bottom() + 1)

"""The log's rows: every entry's number, and words for only those near the eye."""

from array import array
from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from app.activity.deeds import KIND_WORDS
from app.activity.log import EntryView
from app.translation import tr
from ui.desktop.widgets import tooltip_text
from ui.desktop.wording import dotted, sentence_case, when_exactly

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_LONGEST_WITHOUT_TOOLTIP = 80


def detail_line(entry: EntryView, today: date) -> str:
    moment = when_exactly(entry.at.astimezone(), today) if entry.at else tr("no readable time")
    kind = KIND_WORDS[entry.kind] if entry.kind else None
    return dotted(sentence_case(moment), kind, tr("entry {number:,}", number=entry.number))


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject, today: date) -> None:
        super().__init__(parent)
        self.today = today
        self.numbers = array("q")
        self._entries: dict[int, EntryView] = {}

    def entry(self, row: int) -> EntryView | None:
        return self._entries.get(self.numbers[row]) if 0 <= row < len(self.numbers) else None

    def set_numbers(self, numbers: Sequence[int]) -> None:
        self.beginResetModel()
        self.numbers = array("q", numbers)
        self.endResetModel()

    def insert(self, row: int, numbers: Sequence[int]) -> None:
        if numbers:
            self.beginInsertRows(_ROOT, row, row + len(numbers) - 1)
            self.numbers[row:row] = array("q", numbers)
            self.endInsertRows()

    def set_entries(self, entries: Sequence[EntryView]) -> None:
        self._entries = {entry.number: entry for entry in entries}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if (entry := self.entry(index.row())) is None:
            return None
        if role == _Role.DisplayRole:
            return entry.sentence
        if role == _Role.AccessibleTextRole:
            return f"{entry.sentence}. {detail_line(entry, self.today)}"
        may_be_cut = len(entry.sentence) > _LONGEST_WITHOUT_TOOLTIP
        return tooltip_text(entry.sentence) if role == _Role.ToolTipRole and may_be_cut else None

"""The names found in an import as rows of a table, with what the owner has made of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from app.beliefs.names import OWNER_NAME
from app.exchange.naming.shapes import FoundName, NameChoice
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.theme import colour
from ui.desktop.widgets import tooltip_text
from ui.desktop.wording.entities import ENTITY_KINDS

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class Column(IntEnum):
    NAME = 0
    KIND = 1
    MEMORIES = 2
    EXAMPLE = 3


@dataclass(frozen=True, slots=True)
class NameRow:
    found: FoundName
    name: str
    kind: EntityKind
    is_owner: bool
    ticked: bool = True
    # By the owner, since it was missed.
    added: bool = False

    @classmethod
    def of(cls, found: FoundName) -> "NameRow":
        return cls(found, found.name, found.kind, found.is_owner)

    @property
    def is_you(self) -> bool:
        return self.found.name == OWNER_NAME

    @property
    def choice(self) -> NameChoice | None:
        """None while it is as it was found."""
        if self == NameRow.of(self.found):
            return None
        if not self.ticked:
            return NameChoice(self.found.name, None)
        if self.is_owner:
            return NameChoice(self.found.name, EntityKind.PERSON, OWNER_NAME)
        renamed = self.name if self.name != self.found.name else None
        return NameChoice(self.found.name, self.kind, renamed)

    def text(self, column: int) -> str:
        kind = tr("You") if self.is_owner else ENTITY_KINDS[self.kind]
        return (self.name, kind, f"{self.found.memories:,}", self.found.example)[column]


class NameRows(QAbstractTableModel):
    # The owner's choices are different now.
    chosen = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[NameRow] = []

    def show(self, names: Sequence[FoundName]) -> None:
        """Rows keep their places, so that none moves away under the pointer."""
        fresh = {one.name: one for one in names}
        if not any(row.choice or row.found.name in fresh for row in self.rows):
            self.clear()
        for at in reversed(range(len(self.rows))):
            row = self.rows[at]
            if found := fresh.pop(row.found.name, None):
                counted = replace(row.found, memories=found.memories, example=found.example)
                self.rows[at] = replace(row, found=counted) if row.choice else NameRow.of(found)
            elif not row.choice:
                self.beginRemoveRows(_ROOT, at, at)
                del self.rows[at]
                self.endRemoveRows()
        self._repaint()
        self._append([NameRow.of(found) for found in fresh.values()])

    def clear(self) -> None:
        self.beginResetModel()
        self.rows = []
        self.endResetModel()

    def add(self, name: str, kind: EntityKind) -> int:
        """Its row, which may have been there already."""
        for at, row in enumerate(self.rows):
            if row.found.name.casefold() == name.casefold():
                self.change([at], ticked=True, kind=kind, is_owner=False)
                return at
        self._append([replace(NameRow.of(FoundName(name, kind, 0, "")), added=True)])
        self.chosen.emit()
        return len(self.rows) - 1

    def change(self, numbers: Iterable[int], **fields: Any) -> None:
        before = list(self.rows)
        for at in numbers:
            row = self.rows[at]
            # The owner's own row can only be ticked or not.
            allowed = {"ticked": fields.get("ticked", row.ticked)} if row.is_you else fields
            self.rows[at] = replace(row, **allowed)
        if self.rows != before:
            self._repaint()
            self.chosen.emit()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return (tr("Name"), tr("Is"), tr("Memories"), tr("For example"))[section]
        return _alignment(section) if role == Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.column() == Column.NAME:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
            if not self.rows[index.row()].is_owner:
                flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            is_renamed = column == Column.NAME and row.name != row.found.name
            shows_both = is_renamed and role == Role.DisplayRole
            return f"{row.found.name} → {row.name}" if shows_both else row.text(column)
        if role == Role.CheckStateRole and column == Column.NAME:
            return Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and (column == Column.EXAMPLE or not row.ticked):
            return colour("muted" if row.ticked else "disabled")
        if role == Role.ToolTipRole and column in (Column.NAME, Column.EXAMPLE):
            return tooltip_text(self.data(index))
        return _alignment(column) if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.change([index.row()], ticked=Qt.CheckState(value) is Qt.CheckState.Checked)
            return True
        name = as_name(str(value))
        if role == Role.EditRole and name and name != self.rows[index.row()].name:
            self.change([index.row()], name=name, ticked=True)
        return bool(name)

    def _append(self, rows: list[NameRow]) -> None:
        if rows:
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()

    def _repaint(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, Column.EXAMPLE))


def as_name(typed: str) -> str:
    """Empty if it has neither a letter nor a digit."""
    return " ".join(typed.split()) if any(map(str.isalnum, typed)) else ""


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column == Column.MEMORIES else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter

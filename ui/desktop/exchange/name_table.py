"""The people and projects that an import would be filed under, for the owner to correct."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from app.exchange.naming.shapes import FoundName, NameChoice
from app.review.limits import LONGEST_NAME
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop import theme
from ui.desktop.exchange.name_rows import Column, Index, NameRows, as_name
from ui.desktop.widgets import Button, Divider, line_height
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording.entities import ENTITY_KINDS

_ROWS_SHOWN = 5
# Only measured, for the first column.
_LONG_NAME = "Wilhelmina Featherstone"
_KINDS = {
    EntityKind.PERSON: tr("A person"),
    EntityKind.PROJECT: tr("A project"),
    EntityKind.ORGANISATION: tr("An organisation"),
    EntityKind.THING: tr("A thing"),
}
KEYS = [(tr("Tick or untick"), "Space"), (tr("Rename"), "F2"), (tr("Not a name"), "Del")]


class NameTable(QWidget):
    # `choices()` gives something else now.
    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows = NameRows(self)
        self.table = self._make_table()
        self.change_button = Button(tr("Change selected"))
        # Not children of `self`: setting its focus proxy would then cut the table off from Tab.
        self.menu = QMenu(self.change_button)
        self.kind_actions = {kind: self.menu.addAction(text) for kind, text in _KINDS.items()}
        for kind, action in self.kind_actions.items():
            action.triggered.connect(partial(self._set_kind, kind))
        self.me_action = self._action(tr("This is me"), self._set_me)
        self.menu.addSeparator()
        self.rename_action = self._action(tr("Rename"), self._rename)
        self.join_action = self._action(tr("These are one and the same"), self._join)
        self.drop_action = self._action(tr("Not a name"), self._drop)
        self.change_button.setMenu(self.menu)

        self.missed = QLineEdit(
            placeholderText=tr("A name that was missed"), maxLength=LONGEST_NAME
        )
        self.missed.setAccessibleName(tr("A name that was missed"))
        self.add_button = Button(tr("Add as"))
        self.add_menu = QMenu(self.add_button)
        for kind, text in _KINDS.items():
            self.add_menu.addAction(text).triggered.connect(partial(self._add, kind))
        self.add_button.setMenu(self.add_menu)

        bar = QHBoxLayout()
        bar.setContentsMargins(0, 8, 0, 0)
        bar.setSpacing(8)
        bar.addWidget(self.change_button)
        bar.addSpacing(16)
        bar.addWidget(self.missed, 1)
        bar.addWidget(self.add_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.table, 1)
        column.addWidget(Divider())
        column.addLayout(bar)
        self.setFocusProxy(self.table)

        self.rows.chosen.connect(self.changed)
        self.rows.dataChanged.connect(self._update)
        self.table.selectionModel().selectionChanged.connect(self._update)
        self.table.clicked.connect(self._offer_kinds)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.missed.textChanged.connect(self._update)
        for widget in (self.table, self.missed):
            widget.installEventFilter(self)
        self._update()

    def show_names(self, names: Sequence[FoundName]) -> None:
        """Choices, the selection and the scroll position stay."""
        self.rows.show(names)
        self._update()

    def choices(self) -> tuple[NameChoice, ...]:
        """Only for the names that the owner has changed or added."""
        return tuple(choice for row in self.rows.rows if (choice := row.choice))

    def clear(self) -> None:
        """Drops all text, and the choices with it."""
        self.rows.clear()
        self.missed.setText("")
        self._update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        # Enter is kept from the dialog, which would start the import.
        if watched is self.missed and is_enter(event):
            self._offer_adding()
        elif watched is self.missed:
            return False
        elif event.key() == Qt.Key.Key_Space:
            ticked = all(self.rows.rows[at].ticked for at in self._selected())
            self.rows.change(self._selected(), ticked=not ticked)
        elif event.key() == Qt.Key.Key_Delete:
            self._drop()
        elif is_enter(event) or event.key() == Qt.Key.Key_F2:
            self._rename()
        else:
            return False
        return True

    def _make_table(self) -> QTableView:
        table = QTableView(showGrid=False)
        table.setAccessibleName(tr("People and projects that were found"))
        table.setModel(self.rows)
        table.setItemDelegate(_NameEditing(table))
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setEditTriggers(QTableView.EditTrigger.DoubleClicked)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        row_height = line_height(theme.font()) + 10
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(row_height)
        header, width = table.horizontalHeader(), table.fontMetrics().horizontalAdvance
        header.setStretchLastSection(True)
        header.setSectionsClickable(False)
        for column, texts in enumerate(([_LONG_NAME], ENTITY_KINDS.values(), [tr("Memories")])):
            header.resizeSection(column, max(map(width, texts)) + 22)
        header.ensurePolished()
        table.setFixedHeight(header.sizeHint().height() + _ROWS_SHOWN * row_height)
        return table

    def _action(self, text: str, run: Callable[[], None]) -> QAction:
        action = self.menu.addAction(text)
        action.triggered.connect(run)
        return action

    def _selected(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    def _update(self) -> None:
        rows = [self.rows.rows[at] for at in self._selected()]
        named = [row for row in rows if not row.is_you]
        self.change_button.setEnabled(bool(rows))
        for action in (*self.kind_actions.values(), self.me_action):
            action.setEnabled(bool(named))
        self.rename_action.setEnabled(len(rows) == 1 and not rows[0].is_owner)
        self.join_action.setEnabled(len(rows) > 1)
        self.add_button.setEnabled(bool(as_name(self.missed.text())))

    def _set_kind(self, kind: EntityKind) -> None:
        self.rows.change(self._selected(), kind=kind, is_owner=False, ticked=True)

    def _set_me(self) -> None:
        self.rows.change(self._selected(), kind=EntityKind.PERSON, is_owner=True, ticked=True)

    def _drop(self) -> None:
        self.rows.change(self._selected(), ticked=False)

    def _rename(self) -> None:
        # The Enter that ends an edit reaches the table too.
        is_editing = self.table.state() is QTableView.State.EditingState
        if self.rename_action.isEnabled() and not is_editing:
            index = self.rows.index(self._selected()[0], Column.NAME)
            self.table.setCurrentIndex(index)
            self.table.edit(index)

    def _join(self) -> None:
        """Under a name that the vault has, or else under the fullest."""
        rows = [self.rows.rows[at] for at in self._selected()]
        if any(row.is_owner for row in rows):
            self._set_me()
        else:
            main = max(rows, key=lambda row: (row.found.known, len(row.name.split())))
            self.rows.change(self._selected(), name=main.name, kind=main.kind, ticked=True)

    def _add(self, kind: EntityKind) -> None:
        if name := as_name(self.missed.text()):
            self.missed.setText("")
            self.table.selectRow(self.rows.add(name, kind))

    def _offer_kinds(self, index: QModelIndex) -> None:
        if index.column() == Column.KIND and self._selected() == [index.row()]:
            self._show_menu(self.table.visualRect(index).bottomLeft())

    def _show_menu(self, point: QPoint) -> None:
        if self._selected():
            self.menu.popup(self.table.viewport().mapToGlobal(point))

    def _offer_adding(self) -> None:
        if self.add_button.isEnabled():
            self.add_menu.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))
            self.add_menu.setActiveAction(self.add_menu.actions()[0])


class _NameEditing(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = QLineEdit(parent, maxLength=LONGEST_NAME)
        field.setAccessibleName(tr("Name"))
        return field

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """A field is taller than a row, so it is centred on it."""
        super().updateEditorGeometry(editor, option, index)
        height = editor.sizeHint().height()
        top = max(option.rect.center().y() - height // 2 + 1, 0)
        editor.setGeometry(editor.x(), top, editor.width(), height)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """New counts must not replace what is being typed."""
        if isinstance(editor, QLineEdit) and not editor.isModified():
            super().setEditorData(editor, index)

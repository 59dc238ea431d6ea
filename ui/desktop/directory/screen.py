"""The list of everyone, or everything, of one kind."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QTableView, QVBoxLayout, QWidget

from app.beliefs.directory import Directory, EntityView
from app.beliefs.name_filter import named_like
from app.translation import tr
from app.vocabulary import EntityKind
from app.wording import counted
from ui.desktop import editors, theme, wording
from ui.desktop.browse.search_bar import SearchField
from ui.desktop.directory.correcting import CorrectionBar
from ui.desktop.directory.rows import EntityDelegate, EntityModel
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    EmptyState,
    Kind,
    Label,
    Text,
    column_in,
    line_height,
)
from ui.desktop.widgets.long_list import look_like_a_list


class DirectoryScreen(QWidget):
    def __init__(self, session: Session, kind: EntityKind) -> None:
        super().__init__()
        self._session, self._kind = session, kind
        self._words = words = wording.ENTITY_WORDS[kind]
        self._all: tuple[EntityView, ...] | None = None
        self.field = SearchField(placeholderText=words.filter)
        self.field.furnish(words.filter)
        self.add_button = Button(words.add_button, icon="add", on_click=self._add)
        self.subtitle = Label("", Text.MUTED)
        self._wanted_id: str | None = None
        self._dismissed: tuple[EntityView, ...] = ()
        self.not_names = QCheckBox(tr("Also show those that I took off the list"))
        self.rows = EntityModel(self)
        self.table = self._make_table()
        self.corrections = CorrectionBar(session, self.table, self.rows)
        self.nothing_yet = EmptyState(
            kind,
            words.none_yet,
            tr("They appear here as soon as a memory is about them."),
            [Button(words.add_button, Kind.PRIMARY, icon="add", on_click=self._add)],
        )
        clear = Button(tr("Clear the filter"), on_click=partial(self.field.setText, ""))
        self.no_matches = EmptyState(
            "search", tr("No matches"), tr("No name has these letters."), [clear]
        )

        bar = QHBoxLayout()
        bar.setContentsMargins(20, 12, 20, 12)
        bar.setSpacing(8)
        bar.addWidget(self.field, 1)
        bar.addWidget(self.add_button)
        head = QVBoxLayout()
        head.setContentsMargins(20, 16, 20, 14)
        head.addWidget(Label(self._words.heading, Text.TITLE))
        head.addWidget(self.subtitle)
        head.addWidget(self.not_names)
        self.not_names.hide()
        column = column_in(self, 0)
        for part in (bar, head):
            column.addLayout(part)
            column.addWidget(Divider())
        column.addWidget(self.table, 1)
        column.addWidget(self.corrections)
        overlay = QVBoxLayout(self.table.viewport())
        for state in (self.nothing_yet, self.no_matches):
            overlay.addWidget(state)
            state.hide()
        self.setFocusProxy(self.field)

        self.field.textChanged.connect(self._filter)
        self.not_names.toggled.connect(self._filter)
        self.field.left_downwards.connect(self._enter_table)
        self.table.clicked.connect(self._open_unless_selecting)
        self.table.activated.connect(self._open_unless_selecting)
        session.erased.connect(self._drop_text)

    def show_directory(self, directory: Directory) -> None:
        entities = tuple(one for one in directory.entities if one.kind is self._kind)
        dismissed = tuple(one for one in directory.dismissed if one.kind is self._kind)
        if (entities, dismissed) == (self._all, self._dismissed):
            return
        self._all, self._dismissed = entities, dismissed
        self.not_names.setVisible(bool(dismissed))
        row, position = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        chosen = self.rows.entities[row].id if row >= 0 else None
        selected = {one.id for one in self.corrections.selected()}
        self._filter()
        rows, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for number, entity in enumerate(self.rows.entities):
            index = self.rows.index(number)
            if entity.id == chosen:
                self.table.selectionModel().setCurrentIndex(index, flags.NoUpdate)
            if entity.id in selected:
                rows.select(index, index)
        self.table.selectionModel().select(rows, flags.Select)
        self.table.verticalScrollBar().setValue(position)
        ids = [entity.id for entity in self.rows.entities]
        if self._wanted_id in ids:
            # Until then Qt scrolls no further than the list went before.
            self.table.doItemsLayout()
            self.table.selectRow(ids.index(self._wanted_id))
            self._wanted_id = None

    def focus_search(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName(self._words.heading)
        table.setModel(self.rows)
        table.setItemDelegate(EntityDelegate(self.rows))
        table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        look_like_a_list(table, line_height(theme.font()) + 22)
        return table

    def _filter(self) -> None:
        if (everyone := self._all) is None:
            return
        everyone += self._dismissed if self.not_names.isChecked() else ()
        wanted = self.field.text().strip()
        shown = tuple(named_like(everyone, wanted))
        self.rows.show(shown)
        total = counted(len(everyone), *self._words.noun)
        self.subtitle.setText(
            tr("{count:,} of {total}", count=len(shown), total=total) if wanted else total
        )
        self.nothing_yet.setVisible(not everyone)
        self.no_matches.setVisible(bool(everyone) and not shown)

    def _enter_table(self) -> None:
        self.table.setFocus()
        self.table.selectRow(max(self.table.currentIndex().row(), 0))

    def _open_unless_selecting(self, index: QModelIndex) -> None:
        extending = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        if not QGuiApplication.keyboardModifiers() & extending:
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        self._session.entity_requested.emit(self.rows.entities[index.row()].id)

    def _add(self) -> None:
        dialog = editors.open_add_entity(self.window(), self._session, self._kind)
        dialog.added.connect(self._seek)
        self._session.spare(dialog)

    def _seek(self, entity_id: str) -> None:
        """With no memory yet it comes last, and so out of sight."""
        self._wanted_id = entity_id
        self.field.setText("")

    def _drop_text(self) -> None:
        self._all, self._dismissed = None, ()
        self.rows.show(())
        self.field.setText("")

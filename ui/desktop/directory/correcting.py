"""The bar below a directory, which corrects the selected names."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QTableView, QWidget

from app.beliefs.directory import EntityView
from app.translation import tr, trn
from ui.desktop import editors
from ui.desktop.directory.rows import EntityModel
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, ElidedLabel, Text, column_in

_Opener = Callable[[QWidget, Session, Sequence[EntityView]], object]
_HINT = tr("To correct names, select them: right-click, Ctrl+click or the arrow keys.")


class CorrectionBar(QWidget):
    def __init__(self, session: Session, table: QTableView, rows: EntityModel) -> None:
        super().__init__()
        self._session, self._table, self._rows = session, table, rows
        self.hint = ElidedLabel(_HINT, Text.MUTED)
        self.change_kind = self._offer(tr("Change kind…"), editors.open_change_kind)
        self.not_a_name = self._offer(tr("Not a name…"), editors.open_not_a_name)
        row = QHBoxLayout()
        row.setContentsMargins(20, 10, 20, 10)
        row.setSpacing(8)
        row.addWidget(self.hint, 1)
        row.addWidget(self.change_kind)
        row.addWidget(self.not_a_name)
        column = column_in(self, 0)
        column.addWidget(Divider())
        column.addLayout(row)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        table.selectionModel().selectionChanged.connect(self._update)
        rows.modelReset.connect(self._update)
        self._update()

    def selected(self) -> list[EntityView]:
        numbers = (index.row() for index in self._table.selectionModel().selectedIndexes())
        return [self._rows.entities[at] for at in sorted(numbers)]

    def _correctable(self) -> list[EntityView]:
        return [one for one in self.selected() if not one.is_owner]

    def _offer(self, text: str, open_form: _Opener) -> Button:
        action = QAction(text, self)
        action.triggered.connect(
            lambda: open_form(self.window(), self._session, self._correctable())
        )
        self._table.addAction(action)
        return Button(text, on_click=action.trigger)

    def _update(self) -> None:
        count = len(self._correctable())
        self.hint.setText(trn("{count} selected", "{count} selected", count) if count else _HINT)
        for control in (self.change_kind, self.not_a_name):
            control.setEnabled(bool(count))
        for action in self._table.actions():
            action.setEnabled(bool(count))
        if self.parentWidget():
            self.setVisible(bool(self._rows.entities))

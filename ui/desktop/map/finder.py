"""The search field, which suggests anyone in the vault, on the map or not."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QListView, QStyledItemDelegate

from app.beliefs.views import EntityLabel
from app.map.graph import MOST_SUGGESTIONS, suggest
from app.search.query import LONGEST_QUERY
from app.translation import tr
from ui.desktop import theme
from ui.desktop.browse.search_bar import SearchField
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording import ENTITY_KINDS

_ID = Qt.ItemDataRole.UserRole


class Finder(SearchField):
    found = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(maxLength=LONGEST_QUERY, clearButtonEnabled=True)
        self._session = session
        self._loader = LatestOnly(session.jobs, self)
        self.setPlaceholderText(tr("Find a person or project"))
        self.furnish(tr("Find on the map"))
        self.suggestions = QStandardItemModel(self)
        self.popup = QListView(uniformItemSizes=True)
        self.popup.setProperty("role", "popup")
        self.popup.setAccessibleName(tr("Suggestions"))
        self._completer = QCompleter(self.suggestions, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(MOST_SUGGESTIONS)
        self._completer.setWidget(self)
        self._completer.setPopup(self.popup)
        self.popup.setItemDelegate(QStyledItemDelegate(self.popup))
        self._completer.activated[QModelIndex].connect(self._pick)  # type: ignore[index]
        self.textChanged.connect(self._look_up)
        session.erased.connect(self._reset)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.popup.currentIndex().row() > 0:
            self._pick(self.popup.currentIndex())
        elif is_enter(event) and self.text().strip():
            # The suggestions may still be those for fewer letters.
            vault, text = self._session.vault, self.text()
            self._loader.run(lambda _: suggest(vault, text), self._pick_first)
        elif event.key() == Qt.Key.Key_Down and self.text().strip():
            self._look_up()
        else:
            super().keyPressEvent(event)

    def _look_up(self) -> None:
        vault, text = self._session.vault, self.text()
        if text.strip():
            self._loader.run(lambda _: suggest(vault, text), self._offer)
        else:
            self._loader.discard()
            self.popup.hide()
            self.suggestions.clear()

    def _offer(self, entities: list[EntityLabel]) -> None:
        self.suggestions.clear()
        for entity in entities:
            item = QStandardItem(theme.icon(entity.kind), entity.name)
            item.setData(entity.id, _ID)
            item.setData(
                f"{entity.name}, {ENTITY_KINDS[entity.kind]}", Qt.ItemDataRole.AccessibleTextRole
            )
            self.suggestions.appendRow(item)
        if not entities:
            nobody = QStandardItem(tr("No name on the map has these letters"))
            nobody.setEnabled(False)
            self.suggestions.appendRow(nobody)
        if self.hasFocus():
            self._completer.complete()
            self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _pick_first(self, entities: list[EntityLabel]) -> None:
        if entities:
            self._finish(entities[0].id)
        else:
            self._offer(entities)

    def _pick(self, index: QModelIndex) -> None:
        if id_ := index.data(_ID):
            self._finish(id_)

    def _finish(self, id_: str) -> None:
        self._reset()
        self.found.emit(id_)

    def _reset(self) -> None:
        """Unlike clearing, this also empties the field's own undo history."""
        self.setText("")

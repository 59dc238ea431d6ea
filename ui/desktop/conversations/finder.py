"""Above the list: the title, the search box and the filter."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from app.beliefs.views import EntityLabel
from app.search.query import LONGEST_QUERY
from app.translation import tr
from ui.desktop import exchange
from ui.desktop.browse.search_bar import SearchField
from ui.desktop.session import Session
from ui.desktop.widgets import ElidedLabel, Text

_PAUSE_MILLISECONDS = 200
_ALL = tr("All projects")


class Sought(NamedTuple):
    words: str = ""
    project_id: str | None = None
    # Only the conversations of this imported file.
    source_id: str | None = None


class Finder(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._projects: Sequence[EntityLabel] | None = None
        self._scopes = [Sought()]
        self.import_button = exchange.ImportMenuButton(session)
        self.field = SearchField(maxLength=LONGEST_QUERY, clearButtonEnabled=True)
        self.field.setPlaceholderText(tr("Search messages"))
        self.field.furnish(tr("Search messages"))
        self.scope = QComboBox(minimumContentsLength=8)
        self.scope.setAccessibleName(tr("Project"))
        self.scope.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.scope.addItem(_ALL)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        top = QHBoxLayout()
        top.addWidget(ElidedLabel(tr("Conversations"), Text.TITLE), 1)
        top.addWidget(self.import_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 14, 20, 12)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self.field)
        column.addWidget(self.scope)
        self.field.textChanged.connect(lambda: self.pause.start())
        self.pause.timeout.connect(self._search)
        self.scope.currentIndexChanged.connect(self.changed)

    def sought(self) -> Sought:
        return self._scopes[self.scope.currentIndex()]._replace(words=self.field.text().strip())

    def offer(self, projects: Sequence[EntityLabel]) -> None:
        if projects != self._projects:
            self._projects = projects
            self._list(self._scopes[self.scope.currentIndex()])

    def reset(self, source_id: str | None = None) -> None:
        self._clear_field()
        self._list(Sought(source_id=source_id))
        self.changed.emit()

    def drop_text(self) -> None:
        """The choice of project stays, without its name."""
        self._clear_field()
        self._projects = None
        for row, scope in enumerate(self._scopes):
            if scope.project_id:
                self.scope.setItemText(row, "")

    def _search(self) -> None:
        # A search goes by project, not by file.
        if self.sought().source_id:
            self._list(Sought())
        self.changed.emit()

    def _clear_field(self) -> None:
        self.field.setText("")
        self.pause.stop()

    def _list(self, chosen: Sought) -> None:
        names = {Sought(): _ALL}
        names |= {Sought(project_id=one.id): one.name for one in self._projects or ()}
        if chosen.source_id:
            names[chosen] = tr("From one imported file")
        self._scopes = list(names)
        with QSignalBlocker(self.scope):
            self.scope.clear()
            self.scope.addItems(list(names.values()))
            self.scope.setCurrentIndex(self._scopes.index(chosen) if chosen in names else 0)

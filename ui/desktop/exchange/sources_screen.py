"""The files that memories were imported from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from app.exchange.sources import FORMAT_NAMES, SourceView, list_sources
from app.forgetting.target import Target
from app.wording import local_day, memories
from ui.desktop.exchange.import_dialog import start_import
from ui.desktop.forgetting import open_forget
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    ElidedLabel,
    EmptyState,
    Kind,
    ScreenHeader,
    Text,
    clear_layout,
    stacked,
)


class SourceRow(QWidget):
    def __init__(self, source: SourceView) -> None:
        super().__init__()
        facts = (
            memories(source.memories),
            FORMAT_NAMES[source.format],
            f"imported {local_day(source.imported_at)}",
        )
        self.show_button = Button("Show its memories")
        self.show_button.setAccessibleName(f"Show the memories of {source.name}")
        self.show_button.setEnabled(source.memories > 0)
        self.forget_button = Button("Forget…", Kind.DANGER_TEXT)
        self.forget_button.setAccessibleName(f"Forget {source.name}")
        words = stacked(
            ElidedLabel(source.name, Text.STRONG),
            ElidedLabel(" · ".join(facts), Text.MUTED),
            ElidedLabel(source.path, Text.MUTED),
            spacing=0,
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(20, 10, 20, 10)
        row.setSpacing(8)
        row.addWidget(words, 1)
        row.addWidget(self.show_button)
        row.addWidget(self.forget_button)


class SourcesScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._sources: list[SourceView] = []
        self.rows: list[SourceRow] = []
        self.import_button = Button("Import…", icon="import", on_click=self._import)
        self.empty = EmptyState(
            "source",
            "Nothing imported yet",
            "Memlens reads memories as JSON Lines, JSON or CSV, the MCP memory server’s file, "
            "and its own exports.",
            [Button("Import a file…", Kind.PRIMARY, on_click=self._import)],
        )
        self._list = QVBoxLayout(content := QWidget())
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(content)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._scroll)
        self._pages.addWidget(self.empty)
        column = QVBoxLayout(self)
        for layout in (column, self._list):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        sentence = "Forgetting a file erases what came from it. The file itself is never changed."
        column.addWidget(ScreenHeader("Imported files", sentence, self.import_button))
        column.addWidget(Divider())
        column.addWidget(self._pages, 1)
        session.erased.connect(self._clear)
        session.changed.connect(self._reload)
        self._reload()

    def _import(self) -> None:
        start_import(self.window(), self._session)

    def _reload(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: list_sources(vault), self._show)

    def _clear(self) -> None:
        self._reader.discard()
        self._sources, self.rows = [], []
        clear_layout(self._list)

    def _show(self, sources: list[SourceView]) -> None:
        self._pages.setCurrentWidget(self._scroll if sources else self.empty)
        if sources != self._sources:
            self._clear()
            self._sources = sources
            for source in sources:
                self._add_row(source)
            self._list.addStretch()

    def _add_row(self, source: SourceView) -> None:
        row, session, source_id = SourceRow(source), self._session, source.id
        target = Target(source_ids=(source_id,))
        row.show_button.clicked.connect(lambda: session.source_requested.emit(source_id))
        row.forget_button.clicked.connect(lambda: open_forget(self.window(), session, target))
        self.rows.append(row)
        self._list.addWidget(row)
        self._list.addWidget(Divider(faint=True))

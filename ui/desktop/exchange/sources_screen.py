"""The files, folders and pasted texts that memories and conversations were imported from."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from app.conversations.views import titles_by_source
from app.exchange.sources import FORMAT_NAMES, SourceView, list_sources
from app.forgetting.target import Target
from app.translation import tr, translated
from app.vault import Vault
from app.vocabulary import SourceFormat
from app.wording import counted, local_day, memories
from ui.desktop import wording
from ui.desktop.detail.parts import first_few
from ui.desktop.exchange.import_button import ImportButton, session_buttons
from ui.desktop.exchange.import_dialog import start_import
from ui.desktop.exchange.link_panel import LinkPanel
from ui.desktop.forgetting import open_forget
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    ElidedLabel,
    EmptyState,
    Kind,
    Label,
    ScreenHeader,
    Text,
    clear_layout,
    stacked,
)

# One file each, with a name that says nothing, and hooks bring in hundreds.
_SESSIONS = (SourceFormat.CLAUDE_CODE, SourceFormat.CODEX)
_AT_A_TIME = 20
_INVITATION = (
    tr("See what your agents and assistants already remember."),
    tr("Drop a file, a folder or a zip on this window, or paste a list from ChatGPT or Claude."),
)


def _read(vault: Vault) -> list[SourceView]:
    """A session goes by its conversation's title."""
    sources = list_sources(vault)
    alone = [one.id for one in sources if one.format in _SESSIONS and one.conversations == 1]
    titles = titles_by_source(vault, alone)
    return [replace(one, name=titles.get(one.id, one.name)) for one in sources]


def _outline(sources: Iterable[SourceView]) -> list[SourceView]:
    """Without what a row can change in place, keeping the focus and what it has to tell."""
    return [replace(one, memories=0, link=None) for one in sources]


class SourceRow(QWidget):
    def __init__(self, source: SourceView) -> None:
        super().__init__()
        self.source_id = source.id
        self.link: LinkPanel | None = None
        self._title = wording.source_title(source.name, source.format)
        self._facts = ElidedLabel("", Text.MUTED)
        several = source.conversations > 1
        self.show_button = Button(tr("Show its memories"))
        self.show_button.setAccessibleName(tr("Show the memories of {name}", name=source.name))
        self.read_button = Button(tr("Conversations") if several else tr("Read"))
        self.read_button.setAccessibleName(tr("Show what was said in {name}", name=source.name))
        self.forget_button = Button(tr("Forget…"), Kind.DANGER_TEXT)
        self.forget_button.setAccessibleName(tr("Forget {name}", name=source.name))
        words = stacked(
            ElidedLabel(self._title, Text.STRONG),
            self._facts,
            *([] if source.path == source.name else [ElidedLabel(source.path, Text.MUTED)]),
            spacing=0,
        )
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 6, 0, 10)
        self._column.setSpacing(0)
        self._column.addLayout(row := QHBoxLayout())
        row.setSpacing(8)
        row.addWidget(words, 1)
        row.addWidget(self.read_button)
        row.addWidget(self.show_button)
        row.addWidget(self.forget_button)
        self.read_button.setVisible(source.conversations > 0)
        self.show_source(source)

    def add_link(self, panel: LinkPanel) -> None:
        self.link = panel
        self._column.addWidget(panel)

    def show_source(self, source: SourceView) -> None:
        several = source.conversations > 1
        self._facts.setText(
            wording.dotted(
                counted(source.conversations, "conversation") if several else None,
                memories(source.memories),
                translated(FORMAT_NAMES[source.format]) if self._title == source.name else None,
                tr("imported {day}", day=local_day(source.imported_at)),
            )
        )
        self.show_button.setEnabled(source.memories > 0)
        if self.link:
            self.link.show_source(source)


class SourcesScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._sources: dict[str, SourceView] = {}
        self.rows: list[SourceRow] = []
        self.import_button = ImportButton(session)
        self.empty = EmptyState(
            "source",
            tr("Nothing imported yet"),
            "\n".join(_INVITATION),
            [
                Button(tr("Choose or paste…"), Kind.PRIMARY, icon="import", on_click=self._import),
                *session_buttons(session, self),
            ],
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
        self._list.setContentsMargins(20, 4, 20, 12)
        sentence = tr(
            "What you edit or retire in Memlens does not change in the program that it came from."
        )
        column.addWidget(ScreenHeader(tr("Imported files"), sentence, self.import_button))
        column.addWidget(Divider())
        column.addWidget(self._pages, 1)
        self.setFocusProxy(self.import_button)
        session.erased.connect(self._clear)
        session.changed.connect(self._reload)
        self._reload()

    def _import(self) -> None:
        start_import(self.window(), self._session)

    def _reload(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: _read(vault), self._show)

    def _clear(self) -> None:
        self._reader.discard()
        self._sources, self.rows = {}, []
        clear_layout(self._list)

    def _show(self, sources: list[SourceView]) -> None:
        self._pages.setCurrentWidget(self._scroll if sources else self.empty)
        before, self._sources = self._sources, {one.id: one for one in sources}
        if _outline(sources) != _outline(before.values()):
            self._fill(sources)
        for row in self.rows:
            row.show_source(self._sources[row.source_id])

    def _fill(self, sources: list[SourceView]) -> None:
        self.rows = []
        clear_layout(self._list)
        files = [one for one in sources if one.format not in _SESSIONS]
        sessions = [one for one in sources if one.format in _SESSIONS]
        if files:
            self._list.addWidget(first_few(files, self._row, _AT_A_TIME))
        if sessions:
            self._list.addSpacing(12)
            self._list.addWidget(
                Label(tr("Agents’ sessions ({count:,})", count=len(sessions)), Text.SECTION)
            )
            self._list.addWidget(first_few(sessions, self._row, _AT_A_TIME))
        self._list.addStretch()

    def _row(self, source: SourceView) -> QWidget:
        # It may have changed since the list was made.
        source = self._sources[source.id]
        row, session, source_id = SourceRow(source), self._session, source.id
        if source.linkable or source.link:
            row.add_link(LinkPanel(session))
            row.show_source(source)
        target = Target(source_ids=(source_id,))
        row.show_button.clicked.connect(lambda: session.source_requested.emit(source_id))
        row.read_button.clicked.connect(
            lambda: session.conversations_from_requested.emit(source_id)
        )
        row.forget_button.clicked.connect(lambda: open_forget(self.window(), session, target))
        self.rows.append(row)
        return stacked(row, Divider(faint=True), spacing=0)

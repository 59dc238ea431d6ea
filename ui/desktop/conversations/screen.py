"""Conversations: a list to search and filter, and beside it the one that is chosen."""

from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from app.beliefs.views import EntityLabel
from app.conversations import views
from app.conversations.keeping import UNCITED_DAYS
from app.conversations.reading import Passage, passage_of
from app.conversations.searching import Found, search_messages
from app.errors import MemlensError
from app.translation import tr
from app.vault import Vault
from app.vocabulary import Client
from app.wording import counted
from ui.desktop import agents, exchange
from ui.desktop.conversations.finder import Finder, Sought
from ui.desktop.conversations.listing import ConversationList, found_rows, read_rows
from ui.desktop.conversations.pane import ConversationPane, Wanted
from ui.desktop.conversations.unclaimed import UnclaimedFolders
from ui.desktop.detail.parts import Stack
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list.model import ids_around
from ui.desktop.session import Session
from ui.desktop.settings.search_hint import nothing_found
from ui.desktop.widgets import Button, Divider, EmptyState, Row, line_height, swap_empty_state

_ABOUT = tr(
    "Memlens reads what you said to your assistants, marks what later work will need,\nand "
    "suggests the best of it in the inbox. The rest is erased after {days}.\n\nIt "
    "takes Claude Code and Codex sessions, and exports from ChatGPT and Claude.ai.",
    days=counted(UNCITED_DAYS, "day"),
)
# In lines. Below this, the folders that wait would leave the transcript no room.
_SHORT = 30


@dataclass(frozen=True, slots=True)
class _Listed:
    # Of conversations, or in a search of messages.
    ids: list[str]
    rows: dict[str, Row]
    # By message: its conversation, and the matches in it.
    found: dict[str, tuple[str, Wanted]]
    projects: list[EntityLabel]
    any_stored: bool


def _place_of(hit: Found) -> Wanted:
    return Wanted(hit.message.id, hit.places, found=True, marked=bool(hit.spans))


def _read(vault: Vault, sought: Sought, top: int, wanted: str | None) -> _Listed:
    projects, everything = views.conversation_projects(vault), views.conversation_ids(vault)
    project_id = sought.project_id if sought.project_id in {one.id for one in projects} else None
    if sought.words:
        hits = search_messages(vault, sought.words, project_id)
        found = {one.message.id: (one.message.conversation_id, _place_of(one)) for one in hits}
        return _Listed(list(found), found_rows(vault, hits), found, projects, bool(everything))
    ids = views.conversation_ids(vault, project_id) if project_id else everything
    ids = views.conversation_ids_from(vault, sought.source_id) if sought.source_id else ids
    near = ids_around(ids, ids.index(wanted) if wanted and wanted in ids else top)
    return _Listed(ids, read_rows(vault, near), {}, projects, bool(everything))


class ConversationsScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader, self._seeker = (LatestOnly(session.jobs, self) for _ in range(2))
        self._found: dict[str, tuple[str, Wanted]] = {}
        # The conversation to choose once the list is read, and the place to show in it.
        self._wanted: tuple[str | None, Wanted | None] = (None, None)
        self._followed: object = None
        self.unclaimed = UnclaimedFolders(session)
        self.finder = Finder(session)
        self.list = ConversationList(session)
        self.pane = ConversationPane(session)
        self._import_button = exchange.ImportMenuButton(session)
        self.empty = EmptyState("conversations", tr("No conversations yet"), _ABOUT, self._offers())
        self.nothing_listed: EmptyState | None = None
        self._overlay = QVBoxLayout(self.list.viewport())
        self._lay_out()
        self.finder.changed.connect(self._load)
        self.finder.field.left_downwards.connect(self.list.setFocus)
        self.list.chosen_changed.connect(self._follow_list)
        self.list.confirmed.connect(self.pane.setFocus)
        session.changed.connect(self._load)
        session.erased.connect(self._drop_text)
        self._load()

    def focus_search(self) -> None:
        self.finder.field.setFocus()
        self.finder.field.selectAll()

    def show_conversation(self, id_: str, wanted: Wanted | None = None) -> None:
        self._wanted = (id_, wanted)
        self.finder.reset()

    def show_passage(self, message_id: str, quote: str) -> None:
        session = self._session

        def show(passage: Passage) -> None:
            self.show_conversation(passage.conversation_id, Wanted(message_id, [passage.span]))

        def fail(error: MemlensError) -> None:
            session.announced.emit(str(error), None)
            self._load()

        # Or the newest conversation would show for a moment first.
        self._reader.discard()
        self._seeker.run(lambda _: passage_of(session.vault, message_id, quote), show, fail)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.unclaimed.set_short(self.height() < _SHORT * line_height(self.font()))

    def _offers(self) -> list[QWidget]:
        session = self._session
        offers: list[QWidget] = [self._import_button]
        if not session.demo:
            offers.append(
                Button(tr("Connect Claude Code…"), icon="connect", on_click=self._connect)
            )
        return [*offers, *exchange.session_buttons(session, self)]

    def _connect(self) -> None:
        agents.open_connect(self.window(), self._session, client=Client.CLAUDE_CODE)

    def _lay_out(self) -> None:
        left = Stack(self.finder, Divider(), self.list, spacing=0)
        left.column.setStretchFactor(self.list, 1)
        left.setMinimumWidth(300)
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(left)
        self.splitter.addWidget(self.pane)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([380, 768])
        self._pages = QStackedWidget()
        self._pages.addWidget(self.splitter)
        self._pages.addWidget(self.empty)
        # Margins of its own, so that they go when it hides.
        self.unclaimed.setContentsMargins(20, 12, 20, 4)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.unclaimed)
        column.addWidget(self._pages, 1)
        self.setFocusProxy(self.list)
        bar, finder = self.pane.bar, self.finder
        for action in (bar.next, bar.previous, bar.keep):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.splitter.addAction(action)
        order = (finder.import_button, finder.field, finder.scope, self.list, self.pane.transcript)
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

    def _load(self) -> None:
        vault, sought = self._session.vault, self.finder.sought()
        top, wanted = self.list.top_row(), self._wanted[0]
        self._reader.run(lambda _: _read(vault, sought, top, wanted), self._show, self._show_error)

    def _show(self, listed: _Listed) -> None:
        (wanted_id, place), self._wanted = self._wanted, (None, None)
        self._found = listed.found
        self.finder.offer(listed.projects)
        self.list.show_ids(listed.ids, listed.rows, wanted_id)
        self._pages.setCurrentWidget(self.splitter if listed.any_stored else self.empty)
        self.setFocusProxy(self.list if listed.any_stored else self._import_button)
        self._show_instead(None if listed.ids else self._nothing_here())
        if place and wanted_id == self.list.chosen_id:
            self.pane.show_conversation(wanted_id, place)
        self._follow_list()

    def _show_error(self, error: MemlensError) -> None:
        self.list.show_ids([], {})
        self._follow_list()
        retry = Button(tr("Try again"), on_click=self._load)
        self._show_instead(EmptyState("warning", tr("This could not be read"), str(error), [retry]))

    def _nothing_here(self) -> EmptyState:
        if words := self.finder.sought().words:
            clear = Button(tr("Clear the search"), on_click=self.finder.field.clear)
            return nothing_found(
                self._session, words, tr("No message has those words"), "", [clear]
            )
        return EmptyState("search", tr("No conversations here"))

    def _show_instead(self, state: EmptyState | None) -> None:
        self.nothing_listed = swap_empty_state(self.nothing_listed, state, self._overlay, self.list)

    def _follow_list(self) -> None:
        chosen = self.list.chosen_id
        target = self._found.get(chosen or "", (chosen, None))
        # A reload must not jump back to a match that the owner has read on from.
        if target != self._followed:
            self._followed = target
            self.pane.show_conversation(*target)

    def _drop_text(self) -> None:
        self._reader.discard()
        self._seeker.discard()
        self.finder.drop_text()
        self.list.drop_text()

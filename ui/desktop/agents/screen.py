"""The list of agents, beside the page of the one that is chosen."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QWidget

from app.agents.registry import AgentView, list_agents
from app.errors import MemlensError
from app.translation import tr
from ui.desktop.agents.availability import AvailabilityNote
from ui.desktop.agents.connect import ConnectDialog, open_connect
from ui.desktop.agents.dialogs import RenameDialog
from ui.desktop.agents.page import AgentPage
from ui.desktop.agents.words import agent_row
from ui.desktop.brief.copying import copy_brief_link, copy_brief_offer
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    EmptyState,
    Kind,
    Label,
    RowList,
    ScreenHeader,
    Text,
    column_in,
    tell,
)
from ui.desktop.wording import today_in

_POLL_MILLISECONDS = 2000
# The agent's id and the tab, so that opening a memory and coming back loses no place.
_PLACES: WeakKeyDictionary[Session, tuple[str, int]] = WeakKeyDictionary()
_ACCESS_TAB, _ACTIVITY_TAB = 0, 1


def show_agent(session: Session, agent_id: str, *, log: bool = False) -> None:
    """Leads there from another screen."""
    _PLACES[session] = (agent_id, _ACTIVITY_TAB if log else _ACCESS_TAB)
    session.agents_requested.emit()


class AgentsScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._agents: list[AgentView] = []
        self._stale = True
        self.page: AgentPage | None = None
        self.connect_button = Button(tr("Connect…"), icon="add", on_click=self._connect)
        self.connect_button.setAccessibleName(tr("Connect a program"))
        self.list = RowList(tr("Agents"), roomy=True)
        self.rename_button = Button(
            tr("Rename the chosen agent…"), Kind.LINK, on_click=self._rename
        )
        self._renaming = QWidget()
        self._invitation = Button(tr("Connect a program…"), Kind.PRIMARY, on_click=self._connect)
        self.empty = EmptyState(
            "agent",
            tr("Give your agents a memory that you control"),
            tr(
                "Connect Claude Desktop, Claude Code, Cursor, VS Code, Codex or another "
                "program.\nIt reads only what you allow, and what it wants to keep waits for your "
                "approval."
            ),
            [self._invitation],
        )
        self.error = Label("", Text.ERROR)
        self.availability = AvailabilityNote(session)
        self._lay_out()
        self.setFocusProxy(self.list)
        self.list.selectionModel().currentChanged.connect(self._show_page)
        session.erased.connect(self._clear)
        session.changed.connect(self._reload)
        # Reading a memory again changes nothing that the window watches.
        self.timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self.timer.timeout.connect(self._poll)
        self.timer.start()
        self._reload()

    def _lay_out(self) -> None:
        left, self._right = QWidget(), QWidget()
        left.setMinimumWidth(260)
        column = column_in(left, 0)
        column.addWidget(
            ScreenHeader(tr("Agents"), tr("Who may use your memory."), self.connect_button)
        )
        column.addWidget(Divider())
        column.addWidget(self.error)
        column.addWidget(self.list, 1)
        row = QHBoxLayout(self._renaming)
        row.setContentsMargins(20, 6, 20, 10)
        row.addWidget(self.rename_button)
        row.addStretch()
        column.addWidget(self._renaming)
        column.addWidget(self.empty, 1)
        column.addWidget(Divider(faint=True))
        cannot = copy_brief_offer(copy_brief_link(self._session, self))
        cannot.setContentsMargins(20, 10, 20, 10)
        column.addWidget(cannot)
        column.addWidget(Divider(faint=True))
        column.addWidget(self.availability)
        self._page_column = column_in(self._right, 0)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(left)
        splitter.addWidget(self._right)
        splitter.setStretchFactor(0, 1)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([3500, 6500])
        column_in(self, 0).addWidget(splitter)
        self.setTabOrder(self.list, self.connect_button)
        self.empty.hide()
        self.error.hide()

    def _connect(self) -> None:
        dialog = open_connect(self.window(), self._session)
        if isinstance(dialog, ConnectDialog):
            dialog.connected.connect(self._choose_next)

    def _rename(self) -> None:
        if self.page:
            RenameDialog(self.window(), self._session, self.page.agent).open()

    def _choose_next(self, agent_id: str) -> None:
        _PLACES[self._session] = (agent_id, _ACCESS_TAB)

    def _reload(self) -> None:
        self._stale = True
        self._read()

    def _poll(self) -> None:
        if self.isVisible() and self._session.jobs.idle and not self._session.signalsBlocked():
            self._read()

    def _read(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: list_agents(vault), self._show, self._show_failure)

    def _show_failure(self, error: MemlensError) -> None:
        tell(self.error, str(error))

    def _clear(self) -> None:
        self._reader.discard()
        self._close_page()
        self._agents = []
        self.list.set_rows([])

    def _show(self, agents: list[AgentView]) -> None:
        tell(self.error, "")
        self._agents, stale, self._stale = agents, self._stale, False
        self._list(agents)
        had_focus = self.hasFocus()
        self.setFocusProxy(self.list if agents else self._invitation)
        for widget in (self.list, self._renaming, self._right, self.connect_button):
            widget.setVisible(bool(agents))
        self.empty.setVisible(not agents)
        if had_focus:
            self.setFocus()
        self._show_page(stale=stale)

    def _list(self, agents: list[AgentView]) -> None:
        ids = [agent.id for agent in agents]
        chosen, _ = _PLACES.get(self._session, ("", _ACCESS_TAB))
        today = today_in(self._session.vault)
        rows, bar = [agent_row(agent, today) for agent in agents], self.list.verticalScrollBar()
        with QSignalBlocker(self.list.selectionModel()):
            if rows != self.list.rows:
                scrolled = bar.value()
                self.list.set_rows(rows)
                bar.setValue(scrolled)
            self.list.select_row(ids.index(chosen) if chosen in ids else 0)
        self.list.viewport().update()

    def _show_page(self, *_: object, stale: bool = False) -> None:
        row = self.list.currentIndex().row()
        agent = self._agents[row] if row >= 0 else None
        if self.page and not (agent and self.page.agent.id == agent.id):
            self._close_page()
        if agent is None:
            return
        if self.page is None:
            self.page, stale = self._open_page(agent), True
        if stale or agent != self.page.agent:
            self.page.show_agent(agent)
        if stale:
            self.page.read_settings()

    def _open_page(self, agent: AgentView) -> AgentPage:
        session = self._session
        page = AgentPage(session, agent)
        _, tab = _PLACES.get(session, ("", _ACCESS_TAB))
        page.tabs.setCurrentIndex(tab)

        def remember(tab: int) -> None:
            _PLACES[session] = (agent.id, tab)

        remember(tab)
        page.tabs.currentChanged.connect(remember)
        self._page_column.addWidget(page)
        page.show()
        return page

    def _close_page(self) -> None:
        if page := self.page:
            self.page = None
            if page.isAncestorOf(self.window().focusWidget() or self):
                self.list.setFocus()
            self._page_column.removeWidget(page)
            page.shut()

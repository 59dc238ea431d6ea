"""One agent: its state, what can be done with it, and its tabs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QWidget

from app.agents.clients.catalogue import find_program
from app.agents.clients.hooks import WITHOUT_HOOKS, hooks_installed
from app.agents.registry import AgentState, AgentView, pause_agent, resume_agent
from app.agents.setting_up import is_in_settings, try_agent
from app.translation import tr, trn
from ui.desktop.agents.connect import open_connect
from ui.desktop.agents.dialogs import DisconnectDialog, NewTokenDialog, RevokeDialog
from ui.desktop.agents.tabs.access import AccessTab
from ui.desktop.agents.tabs.activity import ActivityTab
from ui.desktop.agents.tabs.checkpoints import CheckpointsTab
from ui.desktop.agents.tabs.preview import PreviewTab
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.agents.verdict import Verdict
from ui.desktop.agents.words import STATES, agent_line
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    SHEET_MARGIN,
    Button,
    Chip,
    Divider,
    ElidedLabel,
    FlowLayout,
    Kind,
    Label,
    Tabs,
    Text,
    column_in,
    tell,
)
from ui.desktop.wording import today_in

_HOOKS = {
    True: tr("Its hooks are installed, so each session starts with a brief."),
    False: tr(
        "It has no hooks. {without_hooks} “Connect again…” adds them.", without_hooks=WITHOUT_HOOKS
    ),
}


class AgentPage(QWidget):
    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__()
        self._session, self.agent = session, agent
        self._reader = LatestOnly(session.jobs, self)
        self.name, self.state = ElidedLabel("", Text.TITLE), Chip()
        self.line, self.hooks = Label("", Text.MUTED), Label("", Text.MUTED)
        self.inbox_link = Button("", Kind.LINK, on_click=session.inbox_requested.emit)
        self.pause_button = Button(tr("Pause"), on_click=self._pause_or_resume)
        self.test_button = Button(tr("Test connection"), on_click=self._test)
        self.again_button = Button(tr("Connect again…"), on_click=self._connect_again)
        self.disconnect_button = Button(tr("Disconnect…"), on_click=self._disconnect)
        self.revoke_button = Button(tr("Revoke…"), Kind.DANGER_TEXT, on_click=self._revoke)
        self.verdict = Verdict(session.jobs)
        self.access = AccessTab(session, agent)
        self.activity = ActivityTab(session, agent)
        self.preview = PreviewTab(session, agent)
        self.checkpoints = CheckpointsTab(session, agent)
        named = {
            tr("Access"): self.access,
            tr("Activity"): self.activity,
            tr("See what it sees"): self.preview,
            tr("Checkpoints"): self.checkpoints,
        }
        self._tabs: list[Tab] = list(named.values())
        self.tabs = Tabs(list(named))
        self.tabs.setAccessibleName(tr("About this agent"))
        self._stack = QStackedWidget()
        self._lay_out()
        self._show_settings(False, None)
        self.tabs.currentChanged.connect(self._show_tab)
        self.tabs.currentChanged.connect(self.verdict.clear)
        # Queued, as the click is told before the tab changes. Arrow keys stay on the tabs.
        self.tabs.tabBarClicked.connect(self._focus_question, Qt.ConnectionType.QueuedConnection)

    def show_agent(self, agent: AgentView) -> None:
        """Also reloads the tab that is in view."""
        if agent.state is not self.agent.state:
            self.verdict.clear()
        self.agent, demo, live = agent, self._session.demo, agent.state.can_call
        self.name.setText(agent.name)
        self.state.set_chip(*STATES[agent.state])
        self.line.setText(agent_line(agent, today_in(self._session.vault)))
        self.inbox_link.setText(
            trn("{count} waits in the inbox", "{count} wait in the inbox", agent.waiting)
        )
        self.inbox_link.setVisible(agent.waiting > 0)
        self.pause_button.setText(tr("Resume") if agent.state is AgentState.PAUSED else tr("Pause"))
        self.pause_button.setVisible(live)
        self.revoke_button.setVisible(live)
        self.test_button.setVisible(live and agent.client is not None and not demo)
        again = tr("Connect…") if agent.state is AgentState.NOT_CONNECTED else tr("Connect again…")
        self.again_button.setText(tr("New token…") if live and not agent.client else again)
        self.again_button.setVisible(not demo)
        self.tabs.set_count(self._tabs.index(self.checkpoints), agent.checkpoints or None)
        for tab in self._tabs:
            tab.agent = agent
        self._show_tab()

    def read_settings(self) -> None:
        """Disconnecting is offered only where it would remove this agent, and no other."""
        vault, agent = self._session.vault, self.agent

        def read(_: object) -> tuple[bool, bool | None]:
            if not (agent.client and is_in_settings(vault, agent)):
                return False, None
            return True, hooks_installed(
                find_program(agent.client)
            ) if agent.state.can_call else None

        if not self._session.demo:
            self._reader.run(read, lambda found: self._show_settings(*found))

    def shut(self) -> None:
        self._reader.discard()
        self.verdict.clear()
        for tab in self._tabs:
            tab.stop_reading()
        self.hide()
        self.deleteLater()

    def _show_settings(self, is_there: bool, hooks: bool | None) -> None:
        self.disconnect_button.setVisible(is_there)
        tell(self.hooks, "" if hooks is None else _HOOKS[hooks])

    def _lay_out(self) -> None:
        title = QHBoxLayout()
        title.setSpacing(10)
        title.addWidget(self.name)
        title.addWidget(self.state)
        title.addStretch()
        # A long name gives way to it.
        self.inbox_link.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        title.addWidget(self.inbox_link)
        top = column_in(header := QWidget(), 2)
        top.setContentsMargins(SHEET_MARGIN, 16, SHEET_MARGIN, 0)
        top.addLayout(title)
        top.addWidget(self.line)
        top.addWidget(self.hooks)
        buttons = FlowLayout(bar := QWidget())
        buttons.setContentsMargins(0, 8, 0, 4)
        for button in (
            *(self.pause_button, self.test_button, self.again_button),
            *(self.disconnect_button, self.revoke_button),
        ):
            buttons.addWidget(button)
        self.verdict.setContentsMargins(0, 4, 0, 0)
        for widget in (bar, self.verdict, self.tabs):
            top.addWidget(widget)
        column = column_in(self, 0)
        column.addWidget(header)
        column.addWidget(Divider())
        column.addWidget(self._stack, 1)
        for tab in self._tabs:
            self._stack.addWidget(tab)

    def _show_tab(self) -> None:
        tab = self._tabs[self.tabs.currentIndex()]
        self._stack.setCurrentWidget(tab)
        tab.reload()

    def _focus_question(self) -> None:
        if self._stack.currentWidget() is self.preview:
            self.preview.question.setFocus()

    def _pause_or_resume(self) -> None:
        session, agent = self._session, self.agent
        if agent.state is AgentState.PAUSED:
            act, said = resume_agent, tr("{name} has its access again.", name=agent.name)
        else:
            act, said = (
                pause_agent,
                tr("Paused {name}. It can neither read nor propose.", name=agent.name),
            )
        session.work(lambda _: act(session.vault, agent.id), lambda _: session.report_change(said))

    def _test(self) -> None:
        if client := self.agent.client:
            self.verdict.test(partial(try_agent, self._session.vault, self.agent.id, client))

    def _connect_again(self) -> None:
        self.verdict.clear()
        if self.agent.state.can_call and not self.agent.client:
            NewTokenDialog(self.window(), self._session, self.agent).open()
        else:
            open_connect(self.window(), self._session, self.agent)

    def _disconnect(self) -> None:
        if client := self.agent.client:
            DisconnectDialog(self.window(), self._session, self.agent.name, client).open()

    def _revoke(self) -> None:
        RevokeDialog(self.window(), self._session, self.agent).open()

"""The inbox: a list to work through, and beside it what each decision would mean."""

from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.agents.registry import AgentView, list_agents
from app.review.inbox import InboxCounts, InboxTab
from app.review.lapses import SET_ASIDE_DAYS
from app.review.paraphrases import Paraphrases
from app.search.browse import Listing, browse_inbox
from app.translation import tr, trn
from app.vault import Vault
from app.vocabulary import Status
from ui.desktop.agents import open_connect
from ui.desktop.detail import ListAndDetail
from ui.desktop.inbox.alike import Alike
from ui.desktop.inbox.foot import Foot
from ui.desktop.inbox.narrowing import Narrowing
from ui.desktop.inbox.request_commands import RequestCommands
from ui.desktop.inbox.request_list import RequestList
from ui.desktop.inbox.request_pane import RequestPane
from ui.desktop.inbox.tabs import FittingTabs
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import Command
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, Divider, EmptyState, Kind, Label, Text

_WIDEST_MINIMUM = 500
# None is the tab of requests, which lists no memories.
_TABS = {
    InboxTab.WAITING: tr("To review"),
    None: tr("Requests"),
    InboxTab.SNOOZED: tr("Snoozed"),
    InboxTab.SET_ASIDE: tr("Set aside"),
    InboxTab.REJECTED: tr("Rejected"),
}
_STATUSES = {InboxTab.SET_ASIDE: Status.SET_ASIDE, InboxTab.REJECTED: Status.REJECTED}
_EMPTY = {
    InboxTab.WAITING: (
        "approve",
        tr("Nothing to review"),
        tr("What your agents and conversations suggest waits here until you decide."),
    ),
    InboxTab.SNOOZED: (
        "snooze",
        tr("Nothing is snoozed"),
        tr("“Later” snoozes a memory. It waits here, and comes back by itself."),
    ),
    InboxTab.SET_ASIDE: (
        "retire",
        tr("Nothing is set aside"),
        trn(
            "Moods, one-offs and machine noise skip the review, and stay for {count} day.",
            "Moods, one-offs and machine noise skip the review, and stay for {count} days.",
            SET_ASIDE_DAYS,
        ),
    ),
    InboxTab.REJECTED: (
        "reject",
        tr("Nothing was rejected"),
        tr("What you reject is kept here, so that it is not suggested again."),
    ),
}


class InboxScreen(ListAndDetail):
    def __init__(self, session: Session, conversation_id: str | None = None) -> None:
        """With a conversation, it lists only the cards that cite that."""
        super().__init__(session, tr("Inbox"), review=True)
        self._conversation_id = conversation_id
        # All that waits from a conversation may be snoozed.
        self._may_try_snoozed = conversation_id is not None
        self._agents_reader = LatestOnly(session.jobs, self)
        self._needs_agent = False
        self._requests_waiting = 0
        self._is_listed = False
        self.tabs = FittingTabs(list(_TABS.values()))
        self.tabs.setAccessibleName(tr("Parts of the inbox"))
        self.subtitle = Label("", Text.MUTED)
        self.narrowing = Narrowing(session, conversation_id) if conversation_id else None
        self.requests = RequestList(session)
        self.request_commands = RequestCommands(session, self.requests)
        self.request_pane = RequestPane(session, self.requests, self.request_commands)
        self._foot = Foot(session)
        self.foot = self._foot.label
        self.alike = Alike(session, self.list)
        self.detail.lead = self.alike.section_for
        self._lay_out()

        self.tabs.currentChanged.connect(self._load)
        self.tabs.tabBarClicked.connect(self._open_tab)
        self.list.listed.connect(self._show_listing)
        self.alike.changed.connect(self._rearrange)
        self.list.opened.connect(self.commands.actions[Command.EDIT].trigger)
        self.list.approve_safe_button.clicked.connect(self._approve_safe)
        session.changed.connect(self._read_agents)
        self._read_agents()
        self._load()

    @property
    def tab(self) -> InboxTab | None:
        """None while the requests show."""
        return list(_TABS)[self.tabs.currentIndex()]

    def show_tab(self, tab: InboxTab | None) -> None:
        self._open_tab(list(_TABS).index(tab))

    def show_counts(self, counts: InboxCounts) -> None:
        for index, tab in enumerate(_TABS):
            count = counts.tabs[tab] if tab else counts.requests
            # They count the whole inbox.
            self.tabs.set_count(index, None if self.narrowing else count or None)
        self._foot.show_counts(counts)
        if counts.requests != self._requests_waiting:
            self._requests_waiting = counts.requests
            self._show_empty_state()

    def select_all(self) -> None:
        view = self.list if self.tab else self.requests
        view.setFocus()
        view.selectAll()

    def _lay_out(self) -> None:
        if left := self.list.parentWidget():
            # Room for the tabs in a larger font, as far as the pane still fits a small screen.
            left.setMinimumWidth(min(scaled(left.minimumWidth()), _WIDEST_MINIMUM))
        head = QVBoxLayout()
        head.setContentsMargins(20, 16, 10, 0)
        head.setSpacing(0)
        head.addWidget(Label(tr("Inbox"), Text.TITLE))
        head.addWidget(self.subtitle)
        head.addSpacing(10)
        if self.narrowing:
            head.addWidget(self.narrowing)
        head.addWidget(self.tabs)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, Divider())
        self.column.addWidget(self.requests, 1)
        self.column.addWidget(self._foot)
        self.panes.addWidget(self.request_pane)
        self.setSizes([500, 648])
        self.order_tabs(*(self.narrowing.links if self.narrowing else ()), self.tabs)
        pane = self.request_pane
        foot = (self._foot.suggest_button, self._foot.rules_button)
        rest = (self.requests, *pane.buttons.values(), pane.scroll_area, *foot)
        for first, second in pairwise((self.detail.scroll_area, *rest)):
            self.setTabOrder(first, second)

    def _load(self) -> None:
        # No key may act on the rows of the tab that was left.
        self.list.clearSelection()
        self.requests.stop()
        if self.narrowing:
            self.narrowing.setVisible(self.tab is not None)
        self._is_listed = False
        self.alike.clear()
        if tab := self.tab:
            self.subtitle.setText(tr("Memlens gives your agents none of these until you approve."))
            self.commands.set_scope(_STATUSES.get(tab, Status.PENDING), tab)
            self.list.load(partial(_arranged, tab, self._conversation_id, self.alike.found))
            self._swap(self.list, self.requests, self.detail)
        else:
            self.subtitle.setText(tr("Nothing changes until you grant a request."))
            self.list.load(lambda _: Listing([]))
            self.requests.start()
            self._swap(self.requests, self.list, self.request_pane)

    def _approve_safe(self) -> None:
        self.alike.approve_asking(self.list.safe_ids(), self.commands.approve_safe)

    def _rearrange(self) -> None:
        if self._is_listed and (tab := self.tab):
            query = partial(_arranged, tab, self._conversation_id, self.alike.found)
            self.list.load(query, keep_place=True)
            self.detail.redraw()

    def _swap(self, shown: QWidget, hidden: QWidget, pane: QWidget) -> None:
        had_focus = hidden.hasFocus()
        hidden.hide()
        shown.show()
        self.panes.setCurrentWidget(pane)
        self.setFocusProxy(shown)
        if had_focus:
            shown.setFocus()

    def _open_tab(self, index: int) -> None:
        if index >= 0:
            self.tabs.setCurrentIndex(index)
            self.setFocus()

    def _show_listing(self) -> None:
        is_first, self._may_try_snoozed = self._may_try_snoozed, False
        if is_first and self.tab is InboxTab.WAITING and not self.list.ids:
            self.show_tab(InboxTab.SNOOZED)
            return
        # Later arrivals are never chosen for the owner: a key press could decide on one unseen.
        if self.list.ids and not (self._is_listed or self.list.chosen_rows()):
            self.list.choose(0)
        self._is_listed = True
        if self.tab is InboxTab.WAITING:
            self.alike.follow_list()
        self._show_empty_state()

    def _show_empty_state(self) -> None:
        if not self._is_listed:
            return
        # With nothing to choose, the pane would be a blank half of the screen.
        self.panes.setVisible(bool(self.list.ids if self.tab else self._requests_waiting))
        tab = None if self.list.ids else self.tab
        if tab and self.narrowing:
            self.show_empty(EmptyState(_EMPTY[tab][0], tr("Nothing here from this conversation")))
        else:
            self.show_empty(EmptyState(*_EMPTY[tab], self._offers()) if tab else None)

    def _offers(self) -> list[QWidget]:
        if self.tab is InboxTab.WAITING and self._requests_waiting:
            text = trn("Show {count} request", "Show {count} requests", self._requests_waiting)
            return [Button(text, Kind.PRIMARY, on_click=partial(self.show_tab, None))]
        if self.tab is InboxTab.WAITING and self._needs_agent:
            return [
                Button(tr("Connect an agent"), Kind.PRIMARY, icon="add", on_click=self._connect)
            ]
        return []

    def _connect(self) -> None:
        """Over the screen on which the new agent will show."""
        window, session = self.window(), self.session
        session.agents_requested.emit()
        open_connect(window, session)

    def _read_agents(self) -> None:
        vault = self.session.vault
        self._agents_reader.run(lambda _: list_agents(vault), self._take_agents)

    def _take_agents(self, agents: list[AgentView]) -> None:
        connected = any(one.state.can_call for one in agents)
        if (needs_agent := not (connected or self.session.demo)) != self._needs_agent:
            self._needs_agent = needs_agent
            self._show_empty_state()


def _arranged(
    tab: InboxTab, conversation_id: str | None, alike: Paraphrases, vault: Vault
) -> Listing:
    return alike.arranged(browse_inbox(vault, tab, conversation_id))

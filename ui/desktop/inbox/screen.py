"""The inbox: a list to work through, and beside it what each decision would mean."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from app.review.inbox import InboxCounts, InboxTab
from app.search.browse import browse_inbox
from app.vocabulary import Status
from app.wording import counted
from ui.desktop.detail import ListAndDetail
from ui.desktop.memory_list import Command
from ui.desktop.session import Session
from ui.desktop.widgets import Divider, EmptyState, Label, Tabs, Text

_TABS = {InboxTab.WAITING: "To review", InboxTab.SNOOZED: "Snoozed", InboxTab.REJECTED: "Rejected"}
_EMPTY = {
    InboxTab.WAITING: (
        "approve",
        "Nothing to review",
        "Memories that you import for review wait here until you decide.",
    ),
    InboxTab.SNOOZED: (
        "snooze",
        "Nothing is snoozed",
        "“Later” snoozes a memory. It waits here, and comes back by itself.",
    ),
    InboxTab.REJECTED: (
        "reject",
        "Nothing was rejected",
        "What you reject is kept here, so that it is not suggested again.",
    ),
}


class InboxScreen(ListAndDetail):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Inbox", review=True)
        self.tabs = Tabs(list(_TABS.values()))
        self.tabs.setAccessibleName("Parts of the inbox")
        self.foot = Label("", Text.MUTED)
        head = QVBoxLayout()
        head.setContentsMargins(20, 16, 20, 0)
        head.setSpacing(0)
        head.addWidget(Label("Inbox", Text.TITLE))
        head.addWidget(Label("Agents can use none of these until you approve.", Text.MUTED))
        head.addSpacing(10)
        head.addWidget(self.tabs)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, Divider())
        foot = QVBoxLayout()
        foot.setContentsMargins(20, 0, 20, 0)
        foot.addWidget(self.foot)
        self._foot_layout = foot
        self.column.addLayout(foot)
        self.foot.hide()
        self.setSizes([490, 658])
        self.order_tabs(self.tabs)

        self.tabs.currentChanged.connect(self._load)
        self.tabs.tabBarClicked.connect(self._focus_list)
        self.list.listed.connect(self._show_listing)
        self.list.opened.connect(self.commands.actions[Command.EDIT].trigger)
        self.list.approve_safe_button.clicked.connect(self.commands.approve_safe)
        self._load()

    @property
    def tab(self) -> InboxTab:
        return list(_TABS)[self.tabs.currentIndex()]

    def show_counts(self, counts: InboxCounts) -> None:
        for index, tab in enumerate(_TABS):
            self.tabs.set_count(index, counts.tabs[tab] or None)
        refused = counts.secrets_this_week
        secrets = counted(refused, "password or key was", "passwords or keys were")
        self.foot.setText(f"In the past week {secrets} refused and not stored.")
        self.foot.setVisible(refused > 0)
        self._foot_layout.setContentsMargins(20, 10 * (refused > 0), 20, 14 * (refused > 0))

    def _load(self) -> None:
        # No key may act on the rows of the tab that was left.
        self.list.clearSelection()
        status = Status.REJECTED if self.tab is InboxTab.REJECTED else Status.PENDING
        self.commands.set_scope(status, self.tab)
        self.list.load(partial(browse_inbox, tab=self.tab))

    def _focus_list(self) -> None:
        self.list.setFocus()

    def _show_listing(self) -> None:
        self.show_empty(None if self.list.ids else EmptyState(*_EMPTY[self.tab]))
        if self.list.ids and not self.list.chosen_rows():
            self.list.choose(0)

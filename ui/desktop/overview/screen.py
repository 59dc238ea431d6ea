"""What waits for the owner, and what changed and what agents read in the last seven days."""

from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QVBoxLayout, QWidget

from app.agents.capture.unclaimed import unclaimed_folders
from app.attention.items import Reason
from app.errors import MemlensError
from app.history.week import Week, this_week, week_stamp
from app.review.inbox import InboxCounts, inbox_counts
from app.translation import tr
from ui.desktop import agents, editors, exchange
from ui.desktop.attention.keeper import Found, Keeper
from ui.desktop.attention.keys import rows_of
from ui.desktop.detail.parts import flowing
from ui.desktop.jobs import LatestOnly
from ui.desktop.overview.board import Board
from ui.desktop.overview.cards import Looks, folders_link
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, Kind, stacked

_POLL_MILLISECONDS = 5000


class OverviewScreen(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._poller = LatestOnly(session.jobs, self)
        self._keeper = Keeper.of(session)
        self._found: tuple[Week, InboxCounts, int] | None = None
        self._looks: Looks = tr("Counting what needs a look…")
        self._stamp: object = None
        self._wanted_key = ""
        self.content: QWidget | None = None
        self.setAccessibleName(tr("Overview"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        holder = QWidget()
        self._column = QVBoxLayout(holder)
        self._column.setContentsMargins(0, 0, 0, 0)
        self.setWidget(holder)
        holder.setAutoFillBackground(False)
        # Neither midnight nor a question that finds nothing counts as a change of the vault.
        self.timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self.timer.timeout.connect(self._poll)
        self.timer.start()
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)
        self._keeper.found.connect(self._count_looks)
        self._keeper.failed.connect(self._take_looks)
        self._keeper.read()
        self._read()

    def return_to(self, key: str) -> None:
        """Gives the focus to the number that led away, once it shows."""
        self._wanted_key = key

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if isinstance(self.content, Board):
            self.content.fit(self.width())

    def _read(self) -> None:
        vault = self._session.vault

        def read(_: object) -> tuple[object, Week, InboxCounts, int]:
            folders = len(unclaimed_folders(vault))
            return week_stamp(vault), this_week(vault), inbox_counts(vault), folders

        self._reader.run(read, self._take, self._show_error)

    def _poll(self) -> None:
        vault = self._session.vault
        if self._found and self.isVisible():
            self._poller.run(lambda _: week_stamp(vault), self._compare, lambda _: None)

    def _compare(self, stamp: object) -> None:
        if stamp != self._stamp:
            self._stamp = stamp
            self._keeper.read()
            self._read()

    def _take(self, loaded: tuple[object, Week, InboxCounts, int]) -> None:
        self._stamp, found = loaded[0], loaded[1:]
        if found != self._found:
            self._found = found
            self._rebuild()

    def _count_looks(self, found: Found) -> None:
        self._take_looks({reason: len(rows_of(found.keys, reason)) for reason in Reason})

    def _take_looks(self, looks: Looks) -> None:
        if looks != self._looks:
            self._looks = looks
            self._rebuild()

    def _rebuild(self) -> None:
        if not self._found:
            return
        week, inbox, folders = self._found
        if week.vault_is_empty:
            self._show(self._welcome(folders))
        else:
            board = Board(self._session, week, inbox, self._looks, folders)
            board.fit(self.width())
            self._show(board)

    def _welcome(self, folders: int) -> EmptyState:
        session = self._session

        def add() -> None:
            session.spare(editors.open_add_memory(self.window(), session))

        def connect() -> None:
            agents.open_connect(self.window(), session)

        offers = [Button(tr("Add a memory"), Kind.LINK, icon="add", on_click=add)]
        if not session.demo:
            offers.append(
                Button(tr("Connect an agent…"), Kind.LINK, icon="agent", on_click=connect)
            )
        if folders:
            offers.append(folders_link(session, folders))
        start = exchange.start_page_for(session, self)
        ways = stacked(start, Divider(faint=True), flowing(offers, spacing=20), spacing=14)
        guidance = tr("Your vault is empty. Begin with what your agents already remember.")
        return EmptyState("overview", tr("Welcome to Memlens"), guidance, [ways])

    def _show_error(self, error: MemlensError) -> None:
        self._found = None
        retry = Button(tr("Try again"), on_click=self._read)
        self._show(EmptyState("warning", tr("The overview could not be read"), str(error), [retry]))

    def _show(self, content: QWidget | None) -> None:
        old, self.content = self.content, content
        focused = self.window().focusWidget()
        if old and focused and old.isAncestorOf(focused):
            self._wanted_key = focused.objectName()
            self.setFocus()
        if old:
            old.hide()
            old.deleteLater()
        if content:
            self._column.addWidget(content)
            content.show()
            self._restore_focus(content)

    def _restore_focus(self, content: QWidget) -> None:
        buttons = content.findChildren(QAbstractButton)
        for first, second in pairwise([self, *buttons]):
            self.setTabOrder(first, second)
        key, self._wanted_key = self._wanted_key, ""
        if key and self.window().focusWidget() is self:
            for button in buttons:
                if button.objectName() == key:
                    button.setFocus()

    def _drop_text(self) -> None:
        self._reader.discard()
        self._found = None
        self._show(None)

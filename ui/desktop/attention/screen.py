"""Needs a look: a list to work through, and beside it the card on which each is settled."""

from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from app.attention.comparing import compare
from app.attention.items import Reason
from app.translation import tr
from ui.desktop.attention.backlog import Backlog
from ui.desktop.attention.item_list import ItemList
from ui.desktop.attention.keeper import Found, Keeper
from ui.desktop.attention.keys import rows_of
from ui.desktop.attention.pane import CardPane
from ui.desktop.attention.settler import Settler
from ui.desktop.attention.waiting import Waiting
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, Kind, Label, Text, swap_empty_state

_ALL_WELL = tr("No conflicts, no duplicates, and nothing has gone stale.")
_NONE_SO_FAR = tr("Nothing was found among the memories that have been compared so far.")
# A quicker reading would only make the progress flicker.
_PATIENCE_MILLISECONDS = 300


class LookScreen(QSplitter):
    def __init__(self, session: Session, reason: Reason | None = None) -> None:
        super().__init__(childrenCollapsible=False)
        self._session, self._keeper = session, Keeper.of(session)
        self._first_reason = reason
        self._seeker = LatestOnly(session.jobs, self)
        # The memory whose conflict is to be shown, and whether it is still being compared.
        self._sought_id: str | None = None
        self._seeking = False
        self._uncompared = 0
        self._has_chosen = False
        self.list = ItemList(session)
        self.settler = Settler(session, self.list)
        self.card = CardPane(session, self.list, self.settler)
        self.backlog = Backlog(self._keeper)
        self.empty: EmptyState | None = None
        # It lies over the list, which so keeps the focus while it has no rows.
        self._overlay = QVBoxLayout(self.list.viewport())
        self.patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._lay_out()
        self.addActions(list(self.settler.actions.values()))
        self.list.listed.connect(self._show_whether_empty)
        self._keeper.found.connect(self._take)
        self._keeper.failed.connect(self._show_failure)
        self._keeper.cancelled.connect(self._show_cancelled)
        self.patience.timeout.connect(lambda: self._show_empty(Waiting(self._keeper)))
        self._read()

    def show_conflict_of(self, memory_id: str) -> None:
        def go_on(_: object) -> None:
            self._seeking = False
            self._keeper.read()

        vault = self._session.vault
        self._sought_id, self._seeking = memory_id, True
        self.list.clearSelection()
        self._seeker.run(lambda progress: compare(vault, [memory_id], progress), go_on, go_on)

    def _lay_out(self) -> None:
        head = QVBoxLayout()
        head.setContentsMargins(20, 16, 20, 14)
        head.addWidget(Label(tr("Needs a look"), Text.TITLE))
        head.addWidget(Label(tr("Yours to settle or to confirm."), Text.MUTED))
        left = QWidget()
        left.setMinimumWidth(230)
        column = QVBoxLayout(left)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(Divider())
        column.addWidget(self.list, 1)
        column.addWidget(self.backlog)
        self.addWidget(left)
        self.addWidget(self.card)
        self.setSizes([400, 748])
        self.setFocusProxy(self.list)
        backlog = self.backlog.button, self.backlog.progress.cancel_button
        chain = (self.list, *self.card.buttons.values(), self.card.scroll_area, *backlog)
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def _read(self) -> None:
        self.patience.start()
        self._keeper.read()

    def _take(self, found: Found) -> None:
        settled = self.settler.settled
        absent = settled.difference(self.list.keys) if settled else settled
        self._uncompared = found.uncompared
        self.list.show_keys(found.keys)
        keys = self.list.keys
        if self._seeking:
            return
        if self._sought_id:
            self._choose_sought(self._sought_id)
        elif returned := absent and absent.intersection(keys):
            self.list.choose(min(map(keys.index, returned)))
        elif keys and not self._has_chosen:
            # Only once: a key press could decide on a later arrival unseen.
            rows = rows_of(keys, self._first_reason) if self._first_reason else None
            self.list.choose(rows.start if rows else 0)
            self.list.scrollTo(self.list.currentIndex(), self.list.ScrollHint.PositionAtTop)
        self._has_chosen = self._has_chosen or bool(keys)

    def _choose_sought(self, memory_id: str) -> None:
        self._sought_id, keys = None, self.list.keys
        if rows := [row for row in rows_of(keys, Reason.CONFLICT) if memory_id in keys[row]]:
            self.list.choose(rows[0])
        else:
            self._session.announced.emit(tr("That memory has no open conflict."), None)

    def _show_whether_empty(self) -> None:
        if self.list.keys:
            self._show_empty(None)
        elif self._uncompared:
            self._show_empty(EmptyState("look", tr("Nothing so far"), _NONE_SO_FAR))
        else:
            heading = (
                tr("All settled. Well done!") if self.settler.settled else tr("All in good order")
            )
            self._show_empty(EmptyState("all_well", heading, _ALL_WELL))

    def _show_failure(self, message: str) -> None:
        self.list.show_keys([])
        retry = Button(tr("Try again"), on_click=self._read)
        self._show_empty(EmptyState("warning", tr("This list could not be read"), message, [retry]))

    def _show_cancelled(self) -> None:
        again = Button(tr("Look again"), Kind.PRIMARY, on_click=self._read)
        guidance = tr("Nothing was changed. The list stays empty until you look again.")
        self._show_empty(EmptyState("look", tr("Stopped looking"), guidance, [again]))

    def _show_empty(self, state: EmptyState | None) -> None:
        self.patience.stop()
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.list)
        self.card.setHidden(state is not None)

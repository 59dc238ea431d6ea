"""Agents' requests for changes, as a list whose selection follows the requests, not the rows."""

from collections.abc import Set
from datetime import date
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QVBoxLayout

from app.errors import MemlensError
from app.review.requests import RequestView, waiting_requests
from app.translation import tr
from app.vocabulary import Action, Flag
from ui.desktop import wording
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list.positions import runs_of, surviving_row
from ui.desktop.session import Session
from ui.desktop.widgets import EmptyState, Row, RowList, Tone

_Flag = QItemSelectionModel.SelectionFlag
_LONGEST_LINE = 300
_GUIDANCE = tr("An agent cannot change a memory. It can only ask you to, and that waits here.")
_WISHES = {
    Action.EDIT: wording.Tag(tr("Reword"), Tone.ACCENT),
    Action.RETIRE: wording.Tag(tr("Retire"), Tone.ACCENT),
    Action.COMPLETE: wording.Tag(tr("Mark as done"), Tone.ACCENT),
    Action.FORGET: wording.Tag(tr("Forget"), Tone.DANGER),
}


def request_tags(request: RequestView) -> list[wording.Tag]:
    wish = _WISHES[request.action]
    return [wish, wording.FLAG_TAGS[Flag.STALE]] if request.stale else [wish]


class _Place(NamedTuple):
    ids: list[str]
    chosen: set[str]
    current_row: int
    scrolled: int


class RequestList(RowList):
    """Holds and reads nothing between `stop` and `start`."""

    chosen_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Requests"), roomy=True)
        self._session = session
        self._loader = LatestOnly(session.jobs, self)
        self._started = self._choose_first = self._rearranging = False
        self.requests: list[RequestView] = []
        self.today = date.min
        self._place_before_erasure: _Place | None = None
        # Those that an answer under way will take out.
        self.leaving: set[str] = set()
        self.empty = EmptyState("approve", tr("No requests"), _GUIDANCE)
        QVBoxLayout(self.viewport()).addWidget(self.empty)
        self.empty.hide()
        self.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.selectionModel().selectionChanged.connect(self._tell_chosen)
        session.changed.connect(self.refresh)
        session.erased.connect(self._drop_text)

    def start(self) -> None:
        self._started = self._choose_first = True
        self.refresh()

    def stop(self) -> None:
        self._started, self._place_before_erasure = False, None
        self._loader.discard()
        self._rearrange([])
        self.empty.hide()

    def refresh(self) -> None:
        if self._started:
            vault = self._session.vault
            self._loader.run(
                lambda _: (waiting_requests(vault), wording.today_in(vault)),
                self._show,
                self._show_failure,
            )

    def chosen(self) -> list[RequestView]:
        rows = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        return [self.requests[row] for row in rows]

    def take_out(self, ids: Set[str]) -> None:
        """At once, so that the next key press finds the next row."""
        self._rearrange([one for one in self.requests if one.id not in ids])

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # The row with the focus is painted as chosen, so it had better be.
        if self.requests and not self.chosen():
            self.select_row(max(self.currentIndex().row(), 0))

    def _show(self, loaded: tuple[list[RequestView], date]) -> None:
        requests, self.today = loaded
        self.empty.heading.setText(tr("No requests"))
        self.empty.guidance.setText(_GUIDANCE)
        self._rearrange([one for one in requests if one.id not in self.leaving])
        # Later arrivals are never chosen for the owner: a key press could answer one unseen.
        if self._choose_first and self.requests:
            self.select_row(0)
        self._choose_first = False

    def _show_failure(self, error: MemlensError) -> None:
        self._rearrange([])
        self.empty.heading.setText(tr("This list could not be read"))
        self.empty.guidance.setText(str(error))

    def _place(self) -> _Place:
        return self._place_before_erasure or _Place(
            [one.id for one in self.requests],
            {one.id for one in self.chosen()},
            max(self.currentIndex().row(), 0),
            self.verticalScrollBar().value(),
        )

    def _rearrange(self, requests: list[RequestView]) -> None:
        old, chosen, current, scrolled = self._place()
        new, model = [one.id for one in requests], self.model()
        self._place_before_erasure = None
        self._rearranging = True
        self.requests = requests
        self.set_rows([self._row(one) for one in requests])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if chosen and (row := surviving_row(old, current, new)) is not None:
            selection = QItemSelection()
            for run in runs_of(new, chosen) or [range(row, row + 1)]:
                selection.select(model.index(run.start, 0), model.index(run.stop - 1, 0))
            self.selectionModel().setCurrentIndex(model.index(row, 0), _Flag.NoUpdate)
            self.selectionModel().select(selection, _Flag.ClearAndSelect)
        self._rearranging = False
        self.empty.setVisible(not requests)
        self.chosen_changed.emit()

    def _row(self, request: RequestView) -> Row:
        wish, *stale = request_tags(request)
        detail = wording.dotted(
            wish.text if stale else None,
            request.agent,
            wording.when(request.requested_at.astimezone(), self.today),
        )
        title = wording.shortened(request.memory.statement, _LONGEST_LINE)
        return Row(title, detail, *(stale[0] if stale else wish))

    def _tell_chosen(self) -> None:
        if not self._rearranging:
            self.chosen_changed.emit()

    def _drop_text(self) -> None:
        started, place = self._started, self._place()
        self.stop()
        self._started, self._place_before_erasure = started, place

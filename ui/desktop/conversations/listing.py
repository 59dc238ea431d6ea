"""The list of conversations, or of the messages that a search found."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import overload

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from app.conversations.searching import Found
from app.conversations.views import ConversationView, conversation_views
from app.errors import MemlensError
from app.translation import tr
from app.vault import Vault
from ui.desktop.conversations.header import facts_of
from ui.desktop.conversations.page import speaker_of
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list.model import CACHED_ROWS, ids_around
from ui.desktop.memory_list.positions import surviving_row
from ui.desktop.session import Session
from ui.desktop.widgets import Row, RowList, Tone
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording import dotted, today_in, when

_BEFORE_MATCH, _LONGEST_LINE = 14, 200
_UNREAD = Row("", "")


def read_rows(vault: Vault, ids: Sequence[str]) -> dict[str, Row]:
    today = today_in(vault)
    found = {one.id: _conversation_row(one, today) for one in conversation_views(vault, ids)}
    return dict.fromkeys(ids, _UNREAD) | found


def found_rows(vault: Vault, found: Sequence[Found]) -> dict[str, Row]:
    ids = list({one.message.conversation_id for one in found})
    titles, today = {one.id: one.title for one in conversation_views(vault, ids)}, today_in(vault)
    return {
        one.message.id: _found_row(one, titles.get(one.message.conversation_id), today)
        for one in found
    }


def _conversation_row(view: ConversationView, today: date) -> Row:
    waiting = tr("{count:,} waiting", count=view.waiting) if view.waiting else ""
    return Row(view.title, facts_of(view, today), waiting, Tone.WARNING)


def _found_row(found: Found, title: str | None, today: date) -> Row:
    message, first = found.message, found.places[0][0]
    lead = first - _BEFORE_MATCH if found.spans else first
    start = (message.text.find(" ", lead, first) + 1 or first) if lead > 0 else 0
    line = "…" * (start > 0) + message.text[start : start + _LONGEST_LINE]
    shift, shown = (start > 0) - start, [one for one in found.spans if one[0] < start + len(line)]
    day = when(message.said_at, today) if message.said_at else None
    marks = [(left + shift, right + shift) for left, right in shown]
    why = None if found.spans else tr("Related")
    return Row(line, dotted(why, speaker_of(message), day, title), marks=marks)


class _RowsOnDemand(Sequence[Row]):
    def __init__(self, count: int, row_at: Callable[[int], Row]) -> None:
        self._count, self._row_at = count, row_at

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> list[Row]: ...
    def __getitem__(self, at: int | slice) -> Row | list[Row]:
        numbers = range(self._count)[at]
        return self._row_at(numbers) if isinstance(numbers, int) else [*map(self._row_at, numbers)]


class ConversationList(RowList):
    """It holds ids, and reads the rows that are looked at a block at a time."""

    chosen_changed = Signal()
    confirmed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Conversations"), roomy=True)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._reading = self._rearranging = False
        self._known: dict[str, Row] = {}
        self.ids: list[str] = []
        self.selectionModel().currentChanged.connect(self._tell_chosen)
        self.doubleClicked.connect(self.confirmed)

    @property
    def chosen_id(self) -> str | None:
        index = self.currentIndex()
        return self.ids[index.row()] if index.isValid() else None

    def top_row(self) -> int:
        return max(self.indexAt(self.viewport().rect().topLeft()).row(), 0)

    def show_ids(self, ids: list[str], known: dict[str, Row], wanted: str | None = None) -> None:
        """Chooses `wanted`; or else what was chosen, its neighbour, or the first."""
        self._reader.discard()
        self._known, self._reading, self._rearranging = known, False, True
        row, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        if ids != self.ids:
            kept = surviving_row(self.ids, row, ids) if row >= 0 else None
            self.ids = ids
            self.set_rows(_RowsOnDemand(len(ids), self._row_at))
            self.doItemsLayout()
            self.select_row(kept or 0)
            self.verticalScrollBar().setValue(0 if kept is None else scrolled)
        if wanted and wanted in ids:
            self.select_row(ids.index(wanted))
            self.scrollTo(self.currentIndex())
        self._rearranging = False
        self.viewport().update()

    def drop_text(self) -> None:
        """Nothing is read again until `show_ids`."""
        self._reader.discard()
        self._known, self._reading = {}, True
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.confirmed.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's own search would visit every row."""

    def _tell_chosen(self) -> None:
        if not self._rearranging:
            self.chosen_changed.emit()

    def _row_at(self, number: int) -> Row:
        if row := self._known.get(self.ids[number]):
            return row
        if not self._reading:
            self._reading = True
            vault, near = self._session.vault, ids_around(self.ids, number)

            def give_up(error: MemlensError) -> None:
                self._take(dict.fromkeys(near, _UNREAD))
                self._session.announced.emit(str(error), None)

            self._reader.run(lambda _: read_rows(vault, near), self._take, give_up)
        return _UNREAD

    def _take(self, rows: dict[str, Row]) -> None:
        self._known = rows if len(self._known) > CACHED_ROWS else self._known | rows
        self._reading = False
        self.viewport().update()

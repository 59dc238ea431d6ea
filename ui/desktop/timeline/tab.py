"""The timeline with its filter. It chooses memories in the page's list, which it stands in for."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout

from app.history.entries import Timeline
from app.history.folding import folded
from app.history.timeline import Show, timeline
from app.progress import Progress
from app.translation import tr, trn
from app.wording import local_day
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.memory_list.stand_in import StandInTab
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.timeline.delegate import WIDTH_FOR_BARS
from ui.desktop.timeline.model import Rows, lay_out
from ui.desktop.timeline.view import TimelineView
from ui.desktop.widgets import (
    Button,
    Divider,
    ElidedLabel,
    EmptyState,
    Text,
    column_in,
)

_FILTERS = {
    Show.EVERYTHING: tr("Everything"),
    Show.CHANGES: tr("Changes"),
    Show.EPISODES: tr("Episodes"),
}
_NONE_OF = {
    Show.CHANGES: (tr("Nothing has changed"), tr("Corrections, replacements and ends show here.")),
    Show.EPISODES: (tr("No episodes"), tr("An episode tells what was tried, and how it went.")),
}


class TimelineTab(StandInTab):
    search_cleared = Signal()

    def __init__(
        self, session: Session, entity_id: str, memories: MemoryList, commands: MemoryCommands
    ) -> None:
        view = TimelineView()
        super().__init__(session, memories, commands, view)
        self.view, self._entity_id = view, entity_id
        self._wanted_id: str | None = None
        self._open_keys: frozenset[object] = frozenset()
        self.filter = QComboBox()
        self.filter.setAccessibleName(tr("What the timeline shows"))
        self.filter.addItems(list(_FILTERS.values()))
        self.period = ElidedLabel("", Text.MUTED)
        self._lay_out()

        view.chosen_changed.connect(self._pass_on_choice)
        view.fold_toggled.connect(self._toggle_fold)
        self.filter.currentIndexChanged.connect(self._filter_again)
        session.memory_added.connect(self._seek)

    def chosen_id(self) -> str | None:
        entry = self.view.chosen()
        return entry.state.id if entry and entry.state else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.period.setVisible(self.width() >= scaled(WIDTH_FOR_BARS))

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(20, 8, 20, 8)
        bar.setSpacing(12)
        bar.addWidget(self.filter)
        bar.addStretch()
        bar.addWidget(self.period)
        column = column_in(self, 0)
        column.addLayout(bar)
        column.addWidget(Divider(faint=True))
        column.addWidget(self.view, 1)

    @property
    def _shown(self) -> Show:
        return list(_FILTERS)[self.filter.currentIndex()]

    def _filter_again(self) -> None:
        self._keep_place = False
        self._read()

    def _seek(self, memory_id: str) -> None:
        self._wanted_id = None if self._typed is None else memory_id
        self._read()

    def _read(self) -> None:
        if (text := self._typed) is None:
            return
        asked, keys = (self._session.vault, self._entity_id, self._shown, text), self._open_keys

        def read(_: Progress) -> Rows:
            found = timeline(*asked, typing=True)
            # A search hides none of its matches.
            return lay_out(found if text.strip() else folded(found, keys))

        self._reader.run(
            read, self._show, partial(self._show_failure, tr("This could not be read"))
        )

    def _toggle_fold(self, key: object) -> None:
        self._open_keys ^= {key}
        self._read()

    def _show(self, rows: Rows) -> None:
        found = rows.timeline
        self.view.show_rows(rows, keep_place=self._keep_place)
        if self._wanted_id and (row := self.view.row_of(self._wanted_id)) is not None:
            self.view.choose(row)
        self._wanted_id = None
        bars = tr("Bars show when it was believed, from {day} to today", day=local_day(found.start))
        self.period.setText(bars if found.entries else "")
        self._hold(rows.memory_ids, None if found.entries else self._empty_state(found))

    def _empty_state(self, found: Timeline) -> EmptyState:
        if not found.left_out:
            guidance = tr("It begins with the first memory that you add or approve.")
            return EmptyState("timeline", tr("No timeline yet"), guidance)
        if (self._typed or "").strip():
            clear = Button(tr("Clear the search"), on_click=self.search_cleared.emit)
            return EmptyState("search", tr("No matches"), "", [clear])
        everything = partial(self.filter.setCurrentIndex, 0)
        offer = Button(
            trn("Show {count} entry", "Show {count} entries", found.left_out), on_click=everything
        )
        return EmptyState("timeline", *_NONE_OF[self._shown], [offer])

    def _clear(self) -> None:
        self.view.show_rows(None)
        self.period.clear()

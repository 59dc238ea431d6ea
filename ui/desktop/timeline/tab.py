"""The timeline with its filter. It chooses memories in the page's list, which it stands in for."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QVBoxLayout, QWidget

from app.errors import MemlensError
from app.history.entries import Timeline
from app.history.folding import folded
from app.history.timeline import Show, timeline
from app.progress import Progress
from app.search.browse import Listing
from app.translation import tr
from app.wording import counted, local_day
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.session import Session
from ui.desktop.timeline.delegate import WIDTH_FOR_BARS
from ui.desktop.timeline.model import Rows, lay_out
from ui.desktop.timeline.view import TimelineView
from ui.desktop.widgets import Button, Divider, ElidedLabel, EmptyState, Text, swap_empty_state

_NONE_OF = {
    Show.CHANGES: (tr("Nothing has changed"), tr("Corrections, replacements and ends show here.")),
    Show.EPISODES: (tr("No episodes"), tr("An episode tells what was tried, and how it went.")),
}


class TimelineTab(QWidget):
    """The hidden list holds the same memories, so the pane and the commands work as anywhere."""

    listed = Signal()
    search_cleared = Signal()

    def __init__(
        self, session: Session, entity_id: str, memories: MemoryList, commands: MemoryCommands
    ) -> None:
        super().__init__()
        self._session, self._entity_id = session, entity_id
        self._list, self._commands = memories, commands
        self._reader = LatestOnly(session.jobs, self)
        # None while another tab shows.
        self._text: str | None = None
        self._keep_place = False
        self._wanted_id: str | None = None
        self._open_keys: frozenset[object] = frozenset()
        self.empty: EmptyState | None = None
        self.view = TimelineView()
        self.filter = QComboBox()
        self.filter.setAccessibleName(tr("What the timeline shows"))
        self.filter.addItems([show.capitalize() for show in Show])
        self.period = ElidedLabel("", Text.MUTED)
        self._lay_out()

        commands.listen_in(self.view)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.chosen_changed.connect(self._pass_on_choice)
        self.view.fold_toggled.connect(self._toggle_fold)
        self.filter.currentIndexChanged.connect(self._filter_again)
        memories.listed.connect(self._pass_on_choice)
        memories.rows.dataChanged.connect(self._read_chosen)
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)
        session.memory_added.connect(self._seek)

    def load(self, text: str, *, keep_place: bool = False) -> None:
        if self._text is None:
            self._list.clearSelection()
            self._list.load(lambda _: Listing([]))
        self._text, self._keep_place = text, keep_place
        self._commands.set_scope(None)
        self._read()

    def stop(self) -> None:
        if self._text is not None:
            self._list.clearSelection()
            self._text = None
            self._drop_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.period.setVisible(self.width() >= WIDTH_FOR_BARS)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(20, 8, 20, 8)
        bar.setSpacing(12)
        bar.addWidget(self.filter)
        bar.addStretch()
        bar.addWidget(self.period)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(Divider(faint=True))
        column.addWidget(self.view, 1)
        self._overlay = QVBoxLayout(self.view.viewport())
        self.setFocusProxy(self.view)

    @property
    def _shown(self) -> Show:
        return list(Show)[self.filter.currentIndex()]

    def _filter_again(self) -> None:
        self._keep_place = False
        self._read()

    def _seek(self, memory_id: str) -> None:
        self._wanted_id = None if self._text is None else memory_id
        self._read()

    def _read(self) -> None:
        if (text := self._text) is None:
            return
        asked, keys = (self._session.vault, self._entity_id, self._shown, text), self._open_keys

        def read(_: Progress) -> Rows:
            found = timeline(*asked, typing=True)
            # A search hides none of its matches.
            return lay_out(found if text.strip() else folded(found, keys))

        self._reader.run(read, self._show, self._show_error)

    def _toggle_fold(self, key: object) -> None:
        self._open_keys ^= {key}
        self._read()

    def _show(self, rows: Rows) -> None:
        found, ids = rows.timeline, rows.memory_ids
        self.view.show_rows(rows, keep_place=self._keep_place)
        if self._wanted_id and (row := self.view.row_of(self._wanted_id)) is not None:
            self.view.choose(row)
        self._keep_place, self._wanted_id = True, None
        self._list.load(lambda _: Listing(ids), keep_place=True)
        bars = tr("Bars show when it was believed, from {day} to today", day=local_day(found.start))
        self.period.setText(bars if found.entries else "")
        self._show_empty(None if found.entries else self._empty_state(found))
        self.listed.emit()

    def _show_error(self, error: MemlensError) -> None:
        self._drop_text()
        retry = Button(tr("Try again"), on_click=self._read)
        self._show_empty(EmptyState("warning", tr("This could not be read"), str(error), [retry]))

    def _empty_state(self, found: Timeline) -> EmptyState:
        if not found.left_out:
            guidance = tr("It begins with the first memory that you add or approve.")
            return EmptyState("timeline", tr("No timeline yet"), guidance)
        if (self._text or "").strip():
            clear = Button(tr("Clear the search"), on_click=self.search_cleared.emit)
            return EmptyState("search", tr("No matches"), "", [clear])
        everything = partial(self.filter.setCurrentIndex, 0)
        offer = Button(
            tr("Show {entries}", entries=counted(found.left_out, "entry", "entries")),
            on_click=everything,
        )
        return EmptyState("timeline", *_NONE_OF[self._shown], [offer])

    def _show_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.view)

    def _pass_on_choice(self) -> None:
        """At once, so that no key can act on the memory that was chosen before."""
        if self._text is None:
            return
        entry, ids = self.view.chosen(), self._list.ids
        if entry and entry.state and entry.state.id in ids:
            self._list.choose(ids.index(entry.state.id))
            self._read_chosen()
        else:
            self._list.clearSelection()

    def _read_chosen(self) -> None:
        # The list reads rows as it paints them, and hidden it paints none.
        if self._text is not None and (chosen := self._list.chosen_rows()):
            self._list.rows.want(chosen[0].start)

    def _show_menu(self, point: QPoint) -> None:
        if self._list.chosen_rows():
            menu = QMenu(self.view)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._commands.fill(menu, only_enabled=True)
            menu.popup(self.view.viewport().mapToGlobal(point))

    def _drop_text(self) -> None:
        self._reader.discard()
        self.view.show_rows(None)
        self.period.clear()
        self._show_empty(None)

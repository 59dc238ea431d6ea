"""The Activity screen: the log, its filters, and the way to what an entry names."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import neg

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from app.activity.log import EntryView, LogFilter, actors, entry_numbers
from app.beliefs.directory import directory
from app.errors import MemlensError
from app.translation import tr
from app.wording import counted
from ui.desktop.activity.chain_dialog import open_chain_check
from ui.desktop.activity.entry_page import EntryPage
from ui.desktop.activity.filters import FilterBar
from ui.desktop.activity.leads import Lead, lead_of
from ui.desktop.activity.view import LogView
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, ScreenHeader, swap_empty_state

# These show at once, while the rest of a long log is searched.
FIRST_FEW = 500


class ActivityScreen(QStackedWidget):
    # `entry_page` came or went.
    turned = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._finder = LatestOnly(session.jobs, self)
        self._namer = LatestOnly(session.jobs, self)
        # The filter whose every entry is listed; None while they are being looked for.
        self._listed: LogFilter | None = None
        self._searching = self._stale = False
        self._sought: int | None = None
        self.entry_page: EntryPage | None = None
        self.empty: EmptyState | None = None
        self.check_button = Button(tr("Check the chain"), icon="verified", on_click=self._check)
        self.filters = FilterBar(session.vault)
        self.list = LogView(session)
        self._overlay = QVBoxLayout(self.list.viewport())
        sentence = tr("Who did what, newest first. Each entry is chained to the one before it.")
        column = QVBoxLayout(log := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (ScreenHeader(tr("Activity"), sentence, self.check_button), self.filters):
            column.addWidget(widget)
        column.addWidget(Divider())
        column.addWidget(self.list, 1)
        self.addWidget(log)
        self.setFocusProxy(self.list)
        self.filters.changed.connect(self._search)
        self.list.opened.connect(self._follow)
        self.list.failed.connect(self._show_failure)
        session.changed.connect(self._catch_up)
        session.erased.connect(self._drop_text)
        self._read_names()
        self._search()

    def show_entry(self, number: int) -> None:
        """Or, if it is missing, the next one."""
        self._sought = number
        self.filters.clear()
        self.list.setFocus()

    def _search(self) -> None:
        vault, wanted = self._session.vault, self.filters.wanted()
        self._listed, self._searching = None, True
        self.filters.count.setText(tr("Searching…"))

        def show_first(numbers: Sequence[int]) -> None:
            self.list.show_numbers(numbers)
            self._set_empty(None)
            if len(numbers) < FIRST_FEW:
                self._finish(wanted)
            else:
                self._find_all(wanted)

        self._finder.run(
            lambda progress: entry_numbers(vault, wanted, progress, limit=FIRST_FEW),
            show_first,
            self._show_failure,
        )

    def _find_all(self, wanted: LogFilter, above: int = 0) -> None:
        vault, self._searching = self._session.vault, True

        def show(numbers: Sequence[int]) -> None:
            if above:
                self.list.add_newer(numbers)
            else:
                self.list.show_numbers(numbers, keep_place=True)
            self._finish(wanted)

        self._finder.run(
            lambda progress: entry_numbers(vault, wanted, progress, above=above),
            show,
            self._show_failure,
        )

    def _catch_up(self) -> None:
        """A search under way is let finish, or a busy agent would keep it from ever ending."""
        self._read_names()
        self.list.read_again()
        self._find_newer()

    def _find_newer(self) -> None:
        self._stale = self._searching
        if not self._searching:
            wanted, numbers = self.filters.wanted(), self.list.rows.numbers
            # Whom an old entry concerns can change; nothing else about it can.
            only_newer = numbers and wanted == self._listed and not wanted.entity_ids
            self._find_all(wanted, numbers[0] if only_newer else 0)

    def _finish(self, wanted: LogFilter) -> None:
        self._listed, self._searching = wanted, False
        numbers = self.list.rows.numbers
        self.filters.count.setText(counted(len(numbers), "entry", "entries"))
        self._set_empty(None if numbers else self._nothing_found(wanted))
        if self._sought and numbers:
            self.list.choose(numbers[max(bisect_right(numbers, -self._sought, key=neg) - 1, 0)])
        self._sought = None
        if self._stale:
            self._find_newer()

    def _nothing_found(self, wanted: LogFilter) -> EmptyState:
        if wanted == LogFilter():
            guidance = tr("Whatever you, Memlens or an agent does with this vault is listed here.")
            return EmptyState("activity", tr("Nothing has happened yet"), guidance)
        clear = Button(tr("Show everything"), on_click=self.filters.clear)
        return EmptyState("search", tr("No entries match"), tr("Try fewer filters."), [clear])

    def _show_failure(self, error: MemlensError) -> None:
        self._finder.discard()
        self._listed, self._searching = None, False
        self.filters.count.clear()
        self.list.rows.set_numbers([])
        retry = Button(tr("Try again"), on_click=self._search)
        self._set_empty(EmptyState("warning", tr("The log could not be read"), str(error), [retry]))

    def _set_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.list)

    def _read_names(self) -> None:
        vault = self._session.vault
        self._namer.run(
            lambda _: (actors(vault), directory(vault).entities),
            lambda found: self.filters.show_names(*found),
        )

    def _drop_text(self) -> None:
        self._namer.discard()
        self.list.drop_text()
        self.filters.drop_text()

    def _check(self) -> None:
        open_chain_check(self.window(), self._session).break_requested.connect(self.show_entry)

    def _follow(self, entry: EntryView) -> None:
        session = self._session
        match lead_of(entry):
            case Lead.MEMORY | Lead.MEMORIES:
                self._turn_to(EntryPage(session, entry))
            case Lead.ENTITY:
                session.entity_requested.emit(entry.entity_ids[0])
            case Lead.AGENTS:
                session.agents_requested.emit()
            case Lead.RECEIPTS:
                session.receipts_requested.emit()
            case Lead.RULES:
                session.rules_requested.emit()
            case Lead.BACKUPS:
                session.backups_requested.emit()

    def _turn_to(self, page: EntryPage | None) -> None:
        old, self.entry_page = self.entry_page, page
        if page:
            page.left.connect(lambda: self._turn_to(None))
            self.setCurrentIndex(self.addWidget(page))
        self.setFocusProxy(page or self.list)
        self.turned.emit()
        if old:
            self.removeWidget(old)
            old.deleteLater()
        self.setFocus()

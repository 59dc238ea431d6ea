"""The list itself: loading, selection, and keeping one's place when the vault changes."""

from collections.abc import Callable, Set

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, Signal
from PySide6.QtGui import QFontMetrics

from app.beliefs.views import MemoryView
from app.progress import Progress
from app.search.browse import Listing
from app.translation import trn
from app.vault import Vault
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import delegate
from ui.desktop.memory_list.ground import heading_height, heading_line
from ui.desktop.memory_list.headed import HeadedList
from ui.desktop.memory_list.model import Block, MemoryModel, ids_around, read_block
from ui.desktop.memory_list.positions import runs_of, surviving_row, without
from ui.desktop.session import Session
from ui.desktop.theme import Font, font
from ui.desktop.widgets import Button, Kind
from ui.desktop.widgets.long_list import look_like_a_list

Query = Callable[[Vault], Listing]

# Qt's work on a selection grows with the square of its separate stretches.
_MOST_STRETCHES = 200
_Flag = QItemSelectionModel.SelectionFlag


class MemoryList(HeadedList):
    listed = Signal()
    failed = Signal(str)

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session = session
        self._loader = LatestOnly(session.jobs, self)
        self._query: Query | None = None
        self._is_new_query = False
        self._wanted_id: str | None = None
        self._enter_when_listed = False
        self._rearranging = False
        # Rows that a change under way will take out of this list.
        self.leaving: set[str] = set()
        self.rows = MemoryModel(session, self)
        self.painter = delegate.MemoryDelegate(self.rows, self)
        self.approve_safe_button = Button("", Kind.LINK)
        self.approve_safe_button.setFont(font(Font.SECTION))
        self.approve_safe_button.setParent(self.viewport())
        self.approve_safe_button.hide()
        self.approve_safe_button.installEventFilter(self)

        self.setAccessibleName(name)
        self.setModel(self.rows)
        self.setItemDelegate(self.painter)
        look_like_a_list(self, delegate.row_height())
        self.verticalScrollBar().valueChanged.connect(self._place_button)

        self.selectionModel().selectionChanged.connect(self._tell_chosen)
        self.rows.dataChanged.connect(self._tell_chosen)
        session.changed.connect(self.refresh)
        session.erased.connect(self._drop_text)

    @property
    def ids(self) -> list[str]:
        return self.rows.listing.ids

    def load(self, query: Query, *, keep_place: bool = False) -> None:
        self._query, self._is_new_query, self._wanted_id = query, not keep_place, None
        self.refresh()

    def seek(self, memory_id: str) -> None:
        """Reads the list again, and selects this memory if it is there."""
        self._wanted_id = memory_id
        self.refresh()

    def refresh(self) -> None:
        if (query := self._query) is None:
            return
        vault, wanted = self._session.vault, self._wanted_id
        top = 0 if self._is_new_query else max(self.rowAt(0), 0)

        def read(progress: Progress) -> tuple[Listing, Block]:
            # Or the next keystroke would wait for this one's list.
            with progress.stopping_lists():
                listing = query(vault)
            ids = listing.ids
            around = ids.index(wanted) if wanted and wanted in ids else min(top, len(ids))
            return listing, read_block(vault, listing, ids_around(ids, around))

        self._loader.run(read, self._show, lambda error: self.failed.emit(str(error)))

    def take_out(self, ids: Set[str]) -> None:
        """At once, so that the next key press finds the next row."""
        self._rearrange(without(self.rows.listing, ids))
        self.listed.emit()

    def chosen_count(self) -> int:
        return sum(map(len, self.chosen_rows()))

    def chosen_ids(self) -> list[str]:
        ids: list[str] = []
        for run in self.chosen_rows():
            ids += self.ids[run.start : run.stop]
        return ids

    def chosen_memory(self) -> MemoryView | None:
        """When exactly one is selected, and it has been read."""
        if self.chosen_count() != 1:
            return None
        row = self.rows.cached(self.chosen_rows()[0].start)
        return row.memory if row else None

    def safe_ids(self) -> list[str]:
        for group in self.rows.listing.groups:
            if group.safe:
                return self.ids[group.start : group.start + group.count]
        return []

    def enter(self) -> None:
        """While another list is on its way, no key may act on a row of the one before."""
        if self._is_new_query:
            self.setFocus()
            self.clearSelection()
            self._enter_when_listed = True
        else:
            super().enter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.approve_safe_button and event.type() == QEvent.Type.FocusIn:
            for group in (one for one in self.rows.listing.groups if one.safe):
                self.scrollTo(self.rows.index(group.start))
        return super().eventFilter(watched, event)

    def heading_height_of(self, row: int) -> int:
        return heading_height() if row in self.rows.headings else 0

    def _show(self, loaded: tuple[Listing, Block]) -> None:
        listing, block = without(loaded[0], self.leaving), loaded[1]
        if self._is_new_query:
            self._is_new_query = False
            self.rows.cache.clear()
            self._set_listing(listing)
            self.verticalScrollBar().setValue(0)
        elif listing != self.rows.listing:
            self._rearrange(listing)
        wanted, self._wanted_id = self._wanted_id, None
        if wanted and wanted in listing.ids:
            self._bring_up(listing.ids.index(wanted))
        elif self._enter_when_listed and listing.ids:
            self.choose(0)
        self._enter_when_listed = False
        self.rows.renew(block)
        self._tell_chosen()
        self.listed.emit()

    def _bring_up(self, row: int) -> None:
        """In the middle, if it must scroll: at the edge a toast would cover it."""
        index = self.rows.index(row)
        if not self.viewport().rect().contains(self.visualRect(index)):
            self.scrollTo(index, self.ScrollHint.PositionAtCenter)
        self.choose(row)

    def _rearrange(self, listing: Listing) -> None:
        old, new = self.ids, listing.ids
        chosen, current, top = set(self.chosen_ids()), self.currentIndex().row(), self.rowAt(0)
        at_top = self.verticalScrollBar().value() == 0
        above = self.rowViewportPosition(top)
        was_in_view = self.visualRect(self.currentIndex()).intersects(self.viewport().rect())
        self._rearranging = True
        self._set_listing(listing)
        new_top = None if at_top or top < 0 else surviving_row(old, top, new)
        offset = 0 if new_top is None else self.verticalHeader().sectionPosition(new_top) - above
        row = surviving_row(old, max(current, 0), new) if chosen else None
        if row is not None:
            self.selectionModel().setCurrentIndex(self.rows.index(row), _Flag.NoUpdate)
        self.verticalScrollBar().setValue(offset)
        runs = runs_of(new, chosen) if chosen else []
        if 0 < len(runs) <= _MOST_STRETCHES:
            selection = QItemSelection()
            for run in runs:
                selection.select(self.rows.index(run.start), self.rows.index(run.stop - 1))
            self.selectionModel().select(selection, _Flag.ClearAndSelect)
            if was_in_view and not self.visualRect(self.currentIndex()).intersects(self.rect()):
                self.scrollTo(self.currentIndex())
        elif row is not None:
            self.choose(row)
        self._rearranging = False
        self._tell_chosen()

    def _set_listing(self, listing: Listing) -> None:
        for row in self.rows.headings:
            self.setRowHeight(row, delegate.row_height())
        self.rows.set_listing(listing)
        for row in self.rows.headings:
            self.setRowHeight(row, delegate.row_height() + heading_height())
        self.updateGeometries()
        self._place_button()

    def _place_button(self) -> None:
        safe = [group for group in self.rows.listing.groups if group.safe]
        button = self.approve_safe_button
        if not safe and button.hasFocus():
            self.setFocus()
        button.setVisible(bool(safe))
        for group in safe:
            button.setText(trn("Approve this one", "Approve these {count}", group.count))
            # Qt keeps a widget's position within a limited range.
            top = min(max(self.rowViewportPosition(group.start), -100), 10_000)
            line = heading_line(top, self.width())
            heading = QFontMetrics(button.font()).horizontalAdvance(delegate.heading_text(group))
            button.resize(button.sizeHint())
            button.move(line.left() + heading + 6, line.top())

    def _tell_chosen(self) -> None:
        if not self._rearranging:
            self.chosen_changed.emit()

    def _drop_text(self) -> None:
        self._loader.discard()
        self.rows.drop_text()

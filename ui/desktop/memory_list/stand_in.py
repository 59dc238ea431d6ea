"""A tab that shows a page's memories in another way than its list does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QVBoxLayout, QWidget

from app.errors import MemlensError
from app.search.browse import Listing
from app.translation import tr
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list.commands import MemoryCommands
from ui.desktop.memory_list.view import MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import Button, EmptyState, swap_empty_state


class StandInTab(QWidget):
    """The hidden list holds the same memories, so the pane and the commands work as anywhere."""

    listed = Signal()
    # Whether a memory is chosen has changed, or may have.
    chosen_changed = Signal()

    def __init__(
        self,
        session: Session,
        memories: MemoryList,
        commands: MemoryCommands,
        view: QAbstractItemView,
    ) -> None:
        super().__init__()
        self._session, self._list, self._commands, self._view = session, memories, commands, view
        self._reader = LatestOnly(session.jobs, self)
        # What the search box holds. None while another tab shows.
        self._typed: str | None = None
        self._keep_place = False
        self.empty: EmptyState | None = None
        self._overlay = QVBoxLayout(view.viewport())
        self.setFocusProxy(view)
        commands.offer_in(view)
        memories.listed.connect(self._pass_on_choice)
        memories.rows.dataChanged.connect(self._read_chosen)
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)

    def load(self, typed: str, *, keep_place: bool = False) -> None:
        if self._typed is None:
            self._list.clearSelection()
            self._list.load(lambda _: Listing([]))
        self._typed, self._keep_place = typed, keep_place
        self._commands.set_scope(None)
        self._read()

    def stop(self) -> None:
        if self._typed is not None:
            self._list.clearSelection()
            self._typed = None
            self._drop_text()

    def chosen_id(self) -> str | None:
        raise NotImplementedError

    def _read(self) -> None:
        raise NotImplementedError

    def _clear(self) -> None:
        raise NotImplementedError

    def _hold(self, ids: list[str], empty: EmptyState | None) -> None:
        """Once the view shows these."""
        self._keep_place = True
        self._list.load(lambda _: Listing(ids), keep_place=True)
        self._show_empty(empty)
        self.listed.emit()

    def _show_failure(self, heading: str, error: MemlensError) -> None:
        self._drop_text()
        retry = Button(tr("Try again"), on_click=self._read)
        self._show_empty(EmptyState("warning", heading, str(error), [retry]))

    def _show_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self._view)

    def _pass_on_choice(self) -> None:
        """At once, so that no key can act on the memory that was chosen before."""
        if self._typed is None:
            return
        chosen, ids = self.chosen_id(), self._list.ids
        if chosen and chosen in ids:
            self._list.choose(ids.index(chosen))
            self._read_chosen()
        else:
            self._list.clearSelection()
        self.chosen_changed.emit()

    def _read_chosen(self) -> None:
        # The list reads rows as it paints them, and hidden it paints none.
        if self._typed is not None and (chosen := self._list.chosen_rows()):
            self._list.rows.want(chosen[0].start)

    def _drop_text(self) -> None:
        self._reader.discard()
        self._clear()
        self._show_empty(None)

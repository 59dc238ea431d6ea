"""The sidebar: places above, the vault's state and Lock below."""

from math import inf

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QVBoxLayout

from app.beliefs.directory import Directory
from app.translation import tr
from ui.desktop.sidebar.delegate import PADDING, EntryDelegate, entry_height
from ui.desktop.sidebar.entries import LAYOUTS, Entry, Place, Screen, entries
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, Label, Text, tooltip_text

_LONGEST_WITHOUT_TOOLTIP = 16


class _Places(QListWidget):
    # By keyboard: the cursor moved, or Enter was pressed.
    moved = Signal()
    confirmed = Signal(QModelIndex)
    resized = Signal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.confirmed.emit(self.currentIndex())
            return
        before = self.currentRow()
        super().keyPressEvent(event)
        if self.currentRow() != before:
            self.moved.emit()


class Sidebar(QFrame):
    # The place, and whether the focus should go there too.
    chosen = Signal(object, bool)
    phrase_requested = Signal()

    def __init__(self, state: str, lock_key: str) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.setMinimumWidth(scaled(170))
        self.setMaximumWidth(scaled(420))
        self._directory: Directory | None = None
        self._waiting = self._agents = self._to_look_at = 0
        self._here = Place(Screen.MEMORIES)
        self._painter = EntryDelegate(self)
        self.places = _Places()
        self.places.setAccessibleName(tr("Places"))
        self.places.setItemDelegate(self._painter)
        self.places.setMouseTracking(True)
        self.places.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.places.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.state = Label(f"● {state}", Text.MUTED)
        self.lock_button = Button(tr("Lock"), icon="lock", key=lock_key)
        state_row = QVBoxLayout()
        state_row.setContentsMargins(10, 0, 0, 0)
        state_row.addWidget(self.state)
        foot = QVBoxLayout()
        foot.setContentsMargins(10, 0, 10, 0)
        foot.setSpacing(8)
        foot.addLayout(state_row)
        foot.addWidget(self.lock_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 8)
        column.addWidget(self.places, 1)
        column.addLayout(foot)

        self.places.clicked.connect(self._enter)
        self.places.confirmed.connect(self._enter)
        self.places.moved.connect(self._follow_cursor)
        self.places.resized.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)

    @property
    def entries(self) -> list[Entry]:
        return self._painter.entries

    def show_counts(self, directory: Directory | None, waiting: int, agents: int = 0) -> None:
        self._directory, self._waiting, self._agents = directory, waiting, agents
        self._rebuild()

    def show_to_look_at(self, count: int) -> None:
        self._to_look_at = count
        self._rebuild()

    def show_state(self, state: str) -> None:
        self.state.setText(f"● {state}")

    def show_place(self, place: Place) -> None:
        self._here = place
        self._rebuild()
        self.places.scrollTo(self.places.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rebuild()

    def _rebuild(self) -> None:
        here = Place(Screen.SOURCES) if self._here.screen is Screen.SOURCE else self._here
        here = (
            Place(here.screen) if here.screen in (Screen.MAP, Screen.LOOK, Screen.INBOX) else here
        )
        here = Place(Screen.OVERVIEW) if here.screen is Screen.FIGURE else here
        counts = (self._agents, self._to_look_at)
        too_many: float = inf
        padding = PADDING
        for lengths, headed in LAYOUTS:
            listed = entries(self._directory, self._waiting, here, lengths, *counts, headed=headed)
            # Shrinking the window never adds a row, though headings are taller than names.
            if len(listed) < too_many and sum(map(entry_height, listed)) <= self.places.height():
                break
            too_many = min(too_many, len(listed))
        else:
            listed, padding = self._squeezed(listed)
        if (listed, here, padding) == (self.entries, self._painter.here, self._painter.padding):
            return
        self._painter.padding = padding
        position = self.places.verticalScrollBar().value()
        with QSignalBlocker(self.places):
            # Items are reused, so that a click under way is not lost to a refresh.
            while self.places.count() > len(listed):
                self.places.takeItem(self.places.count() - 1)
            self._painter.entries, self._painter.here = listed, here
            self.places.addItems([""] * (len(listed) - self.places.count()))
            for row, entry in enumerate(listed):
                self._describe(row, entry)
                if entry.place == here:
                    self.places.setCurrentRow(row)
        self.places.doItemsLayout()
        self.places.verticalScrollBar().setValue(position)

    def _squeezed(self, listed: list[Entry]) -> tuple[list[Entry], int]:
        """Headings go, then the space between rows, then the one entry that is not a place."""
        listed = [entry for entry in listed if entry.icon]
        for padding in range(PADDING, -1, -1):
            if sum(entry_height(entry, padding) for entry in listed) <= self.places.height():
                return listed, padding
        return [entry for entry in listed if entry.place], 0

    def _describe(self, row: int, entry: Entry) -> None:
        item = self.places.item(row)
        item.setText(entry.text)
        spoken = f"{entry.text}, {entry.count:,}" if entry.count else entry.text
        item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
        may_be_cut = len(entry.text) > _LONGEST_WITHOUT_TOOLTIP
        item.setToolTip(tooltip_text(entry.text) if may_be_cut else "")
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        item.setFlags(usable if entry.icon else Qt.ItemFlag.NoItemFlags)

    def _enter(self, index: QModelIndex) -> None:
        entry = self.entries[index.row()]
        if entry.place:
            self.chosen.emit(entry.place, True)
        elif entry.icon:
            self.phrase_requested.emit()

    def _follow_cursor(self) -> None:
        if place := self.entries[self.places.currentRow()].place:
            self.chosen.emit(place, False)

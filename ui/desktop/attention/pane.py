"""The card beside the list. Its buttons keep their place from one item to the next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedLayout, QWidget

from app.errors import MemlensError
from app.translation import tr
from ui.desktop.attention.cards import Content, content_of
from ui.desktop.attention.choices import FIRST, SECOND, Choice, offered
from ui.desktop.attention.item_list import ItemList
from ui.desktop.attention.reading import Reading, read_selection
from ui.desktop.attention.settler import Settler
from ui.desktop.detail.parts import Stack, flowing
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    EmptyState,
    Kind,
    Label,
    Text,
    clear_layout,
    column_in,
    side_by_side,
)
from ui.desktop.widgets.toast import KeptClear

_MARGIN = 22
_GAP = 8
_TALLEST_CONTENT_LINES = 22
# Below two rows of buttons: the toast may cover this much.
_TOAST_ROOM = 98
_PRIMARY = (*FIRST, *SECOND, Choice.CONFIRM)


class CardPane(QWidget):
    def __init__(self, session: Session, view: ItemList, settler: Settler) -> None:
        super().__init__()
        self._session, self._list, self._settler = session, view, settler
        self._loader = LatestOnly(session.jobs, self)
        self._wanted: list[str] = []
        self.reading: Reading | None = None
        self.buttons = {choice: self._make_button(choice) for choice in Choice}
        self.note = Label("", Text.MUTED)
        self.scroll_area = QScrollArea(widgetResizable=True)
        self._content = Stack()
        self._under_sides = side_by_side(
            *(Stack(*(self.buttons[choice] for choice in side)) for side in (FIRST, SECOND))
        )
        self._blank, self._filled = QWidget(), Stack(spacing=0)
        self._hint = EmptyState("look", tr("Nothing selected"), tr("Choose an item to settle it."))
        self._pages = QStackedLayout(self)
        self._lay_out()
        view.chosen_changed.connect(self._follow_selection)
        session.changed.connect(self._load)
        session.erased.connect(self._drop_text)

    def _make_button(self, choice: Choice) -> Button:
        kind = Kind.PRIMARY if choice in _PRIMARY else Kind.DEFAULT
        trigger = self._settler.actions[choice].trigger
        button = Button(choice.text, kind, key=choice.key, on_click=trigger)
        if choice in FIRST:
            button.setAccessibleName(tr("{choice}: the left", choice=choice.text))
        elif choice in SECOND:
            button.setAccessibleName(tr("{choice}: the right", choice=choice.text))
        return button

    def _lay_out(self) -> None:
        area = self.scroll_area
        area.verticalScrollBar().rangeChanged.connect(self._set_margins)
        self._set_margins()
        area.setAccessibleName(tr("The selected item"))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(self._content)
        area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        area.setMaximumHeight(_TALLEST_CONTENT_LINES * self.fontMetrics().height())
        others = (one for choice, one in self.buttons.items() if choice not in (*FIRST, *SECOND))
        # In a wide font these take a further row, where the toast would be.
        lesser = KeptClear(self._list)
        column_in(lesser, 0).addWidget(flowing(others))
        foot = Stack(self._under_sides, lesser, self.note, spacing=_GAP)
        foot.column.setContentsMargins(_MARGIN, _GAP, _MARGIN, 0)
        foot.column.addStretch()
        row = self.buttons[Choice.CONFIRM].sizeHint().height() + _GAP
        foot.setFixedHeight(2 * row + _TOAST_ROOM)
        column = self._filled.column
        column.addWidget(area, 1)
        column.addWidget(foot)
        column.addStretch()
        for page in (self._blank, self._hint, self._filled):
            self._pages.addWidget(page)
        self.setMinimumWidth(545)

    def _set_margins(self) -> None:
        """A scroll bar takes its room from the margin, so each side stays above its button."""
        bar = self.scroll_area.verticalScrollBar()
        right = _MARGIN - (bar.sizeHint().width() if bar.maximum() else 0)
        self._content.column.setContentsMargins(_MARGIN, _MARGIN, right, 0)

    def _follow_selection(self) -> None:
        if (keys := self._list.chosen_keys()) != self._wanted or not keys:
            self._wanted = keys
            self.scroll_area.verticalScrollBar().setValue(0)
            self._load()

    def _load(self) -> None:
        vault, keys = self._session.vault, self._wanted
        if keys:
            self._loader.run(lambda _: read_selection(vault, keys), self._show, self._show_error)
        else:
            self._drop_text()
            self._pages.setCurrentWidget(self._hint if self._list.keys else self._blank)

    def _show(self, reading: Reading) -> None:
        if reading != self.reading:
            self._fill(content_of(self._session, reading), reading)
        self._settler.offer(reading, self._wanted)

    def _show_error(self, error: MemlensError) -> None:
        self._fill(Content([Label(str(error), Text.KEY, selectable=True)]), None)
        self._settler.offer(None, [])

    def _fill(self, content: Content, reading: Reading | None) -> None:
        focused, choices = self.window().focusWidget(), offered(reading)
        staying = [self.scroll_area, *(self.buttons[choice] for choice in choices)]
        if focused and self.isAncestorOf(focused) and focused not in staying:
            self._list.setFocus()
        self.reading = reading
        clear_layout(self._content.column)
        part = Stack(*content.parts, spacing=_GAP)
        if content.paired:
            part.column.setStretch(len(content.parts) - 1, 1)
        else:
            part.column.addStretch()
        self._content.column.addWidget(part)
        # Now rather than at the next turn, so that no half-built frame is painted.
        part.show()
        for choice, button in self.buttons.items():
            button.setVisible(choice in choices)
        self._under_sides.setVisible(content.paired)
        self.note.setText(content.note)
        self._pages.setCurrentWidget(self._filled)

    def _drop_text(self) -> None:
        self._loader.discard()
        self._fill(Content([]), None)
        self._settler.offer(None, [])
        self._pages.setCurrentWidget(self._blank)

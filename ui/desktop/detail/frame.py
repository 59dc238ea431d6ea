"""What the panes beside a list share: content that scrolls, buttons, and a hint when empty."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QVBoxLayout, QWidget

from ui.desktop.detail.parts import Stack
from ui.desktop.widgets import EmptyState, clear_layout
from ui.desktop.widgets.toast import KeptClear

_MARGIN = 22


class PaneFrame(QWidget):
    """For `review` the buttons stay at the foot, under the pointer from card to card."""

    def __init__(
        self, name: str, beside: QWidget, buttons: QWidget, hint: EmptyState, *, review: bool
    ) -> None:
        super().__init__()
        self._beside, self._buttons, self._review = beside, buttons, review
        self.nothing_selected = hint
        self._blank = QWidget()
        self._head, self._body = Stack(), Stack()

        self._content = Stack(self._head, self._body, spacing=8)
        self._content.column.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 8 if review else _MARGIN)
        self._content.column.addStretch()
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setAccessibleName(name)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setWidget(self._content)
        self._filled = Stack(spacing=0)
        self._filled.column.addWidget(self.scroll_area, 1)
        self._foot = KeptClear(beside)
        self._foot_column = QVBoxLayout(self._foot)
        self._foot_column.setContentsMargins(_MARGIN, 10, _MARGIN, _MARGIN)
        self._filled.column.addWidget(self._foot)
        self._place_buttons(at_foot=review)
        self._pages = QStackedLayout(self)
        for page in (self._blank, self.nothing_selected, self._filled):
            self._pages.addWidget(page)
        self.setMinimumWidth(392)

    def fill(self, head: list[QWidget], body: list[QWidget], *, tall: bool = False) -> None:
        """Under a `tall` head the buttons would be out of sight, so they go to the foot."""
        self._clear()
        self._place_buttons(at_foot=self._review or tall)
        for holder, widgets in ((self._head, head), (self._body, body)):
            part = Stack(*widgets, spacing=8)
            holder.column.addWidget(part)
            # Now rather than at the next turn, so that no half-built frame is painted.
            part.show()
        self._pages.setCurrentWidget(self._filled)

    def empty(self, *, hint: bool = False) -> None:
        self._clear()
        self._pages.setCurrentWidget(self.nothing_selected if hint else self._blank)

    def _place_buttons(self, *, at_foot: bool) -> None:
        if self._buttons.parentWidget() is (self._foot if at_foot else self._content):
            return
        focused = self.window().focusWidget()
        if at_foot:
            self._foot_column.addWidget(self._buttons)
        else:
            self._content.column.insertWidget(1, self._buttons)
        self._foot.setVisible(at_foot)
        self._buttons.show()
        if focused and self._buttons.isAncestorOf(focused):
            focused.setFocus()

    def _clear(self) -> None:
        focused = self.window().focusWidget()
        if focused and (self._head.isAncestorOf(focused) or self._body.isAncestorOf(focused)):
            self._beside.setFocus()
        clear_layout(self._head.column)
        clear_layout(self._body.column)

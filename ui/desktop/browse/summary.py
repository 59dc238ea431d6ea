"""The derived summary at the top of a page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from app.translation import tr
from ui.desktop.theme import scaled
from ui.desktop.widgets import Card, Label, Text, line_height
from ui.desktop.wording import shortened

_LINES, _LINES_WHEN_SHORT = 4, 2
_SHORT_WINDOW = 680
_LONGEST = 6000


class Summary(Card):
    """A long one scrolls: cutting it could part a rule from its exception."""

    def __init__(self) -> None:
        super().__init__(Label(tr("Summary, from current memories"), Text.SECTION))
        self.label = Label(selectable=True)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setAccessibleName(tr("Summary"))
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self.label)
        self._scroll.viewport().setAutoFillBackground(False)
        self.label.setAutoFillBackground(False)
        self.body.addWidget(self._scroll)
        self.hide()

    def set_text(self, text: str) -> None:
        self.label.setText(shortened(text, _LONGEST))
        self.setVisible(bool(text))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        needed = self.label.heightForWidth(self.body.contentsRect().width())
        lines = _LINES_WHEN_SHORT if self.window().height() < scaled(_SHORT_WINDOW) else _LINES
        most = lines * line_height(self.label.font())
        self._scroll.setFixedHeight(min(needed, most))
        bars, focus = Qt.ScrollBarPolicy, Qt.FocusPolicy
        scrolls = needed > most
        self._scroll.setVerticalScrollBarPolicy(
            bars.ScrollBarAlwaysOn if scrolls else bars.ScrollBarAlwaysOff
        )
        self._scroll.setFocusPolicy(focus.TabFocus if scrolls else focus.NoFocus)

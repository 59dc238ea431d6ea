"""A push button with an optional icon and a reminder of its key."""

from collections.abc import Callable
from enum import StrEnum

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
)

from ui.desktop import theme
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets.text_layout import elide, line_height
from ui.desktop.widgets.tooltip import no_mnemonic

_ICON = 16
_GAP = 6
_WIDEST_TEXT = 360


class Kind(StrEnum):
    DEFAULT = "default"
    PRIMARY = "primary"
    DANGER = "danger"
    DANGER_TEXT = "danger_text"
    LINK = "link"
    TOAST = "toast"


_INKS = {
    Kind.DEFAULT: "text",
    Kind.PRIMARY: "on_fill",
    Kind.DANGER: "on_fill",
    Kind.DANGER_TEXT: "danger_text",
    Kind.LINK: "accent_text",
    Kind.TOAST: "toast_action",
}
_FILLED = (Kind.PRIMARY, Kind.DANGER)
_FLAT = (Kind.LINK, Kind.TOAST)


class Button(QPushButton):
    """`key` is only shown: whoever owns the action binds the shortcut."""

    def __init__(
        self,
        text: str,
        kind: Kind = Kind.DEFAULT,
        *,
        icon: str = "",
        key: str = "",
        on_click: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._kind, self._icon, self._key = kind, icon, key
        self.setProperty("kind", kind.value)
        self.setFont(font(Font.STRONG if kind in (*_FILLED, Kind.TOAST) else Font.BODY))
        self.setText(text)
        self.setAutoDefault(False)
        # A click leaves the focus, and so the single-key shortcuts, with the list.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if kind in _FLAT:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def set_primary(self, primary: bool) -> None:
        """For a framed button that is the thing to do only at times. Its font and size stay."""
        if (kind := Kind.PRIMARY if primary else Kind.DEFAULT) is not self._kind:
            self._kind = kind
            self.setProperty("kind", kind.value)
            self.style().unpolish(self)
            self.style().polish(self)

    def setText(self, text: str) -> None:
        super().setText(no_mnemonic(text))

    def text(self) -> str:
        return super().text().replace("&&", "&")

    def sizeHint(self) -> QSize:
        shown = elide(self.text(), self.font(), _WIDEST_TEXT)
        width = self.fontMetrics().horizontalAdvance(shown) + self._beside_text()
        if self._kind in _FLAT:
            return QSize(width + 2, line_height(self.font()))
        return QSize(width + 26, self.fontMetrics().height() + 16)

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return size.boundedTo(QSize(60, size.height())) if self._kind is Kind.LINK else size

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        ink = _INKS[self._kind] if self.isEnabled() else "disabled"
        shown = elide(self.text(), self.font(), self.width() - self._beside_text())
        text_width = self.fontMetrics().horizontalAdvance(shown)
        x = (self.width() - text_width - self._beside_text()) // 2
        metrics = self.fontMetrics()
        baseline = (self.height() - metrics.height()) // 2 + metrics.ascent()
        with QPainter(self) as painter:
            self.style().drawControl(
                QStyle.ControlElement.CE_PushButtonBevel, option, painter, self
            )
            if self._icon:
                place = QRect(x, (self.height() - _ICON + 1) // 2, _ICON, _ICON)
                theme.icon(self._icon, ink).paint(painter, place)
                x += _ICON + _GAP
            face = self.font()
            face.setUnderline(self._kind in _FLAT and self.isEnabled() and self.underMouse())
            painter.setFont(face)
            painter.setPen(colour(ink))
            painter.drawText(x, baseline, shown)
            if self._key:
                painter.setFont(font(Font.TINY))
                painter.setPen(colour(ink if ink in ("on_fill", "disabled") else "muted"))
                painter.drawText(x + text_width + _GAP, baseline, self._key)

    def _beside_text(self) -> int:
        width = _ICON + (_GAP if self.text() else 0) if self._icon else 0
        if self._key:
            width += _GAP + QFontMetrics(font(Font.TINY)).horizontalAdvance(self._key)
        return width + (_ICON if self.menu() else 0)

"""A push button with an optional icon and a reminder of its key."""

from collections.abc import Callable
from enum import StrEnum

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QCursor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from app.translation import tr
from ui.desktop import theme
from ui.desktop.theme import ICON, Font, colour, font, scaled
from ui.desktop.widgets.direction import isolated
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.text_layout import elide, line_height
from ui.desktop.widgets.tooltip import no_mnemonic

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
        # For a link that stands among plain text, where colour alone would tell it apart.
        self.underlined = False
        self.setProperty("kind", kind.value)
        self.setFont(font(Font.STRONG if kind in (*_FILLED, Kind.TOAST) else Font.BODY))
        self.setText(text)
        if key:
            self.setAccessibleDescription(tr("Key: {key}", key=key))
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

    def answer_ctrl_enter_in(self, place: QWidget) -> None:
        """For where Enter alone starts a new line. It holds while `place` shows."""
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), place).activated.connect(self.click)

    def setText(self, text: str) -> None:
        super().setText(no_mnemonic(text))

    def text(self) -> str:
        return super().text().replace("&&", "&")

    def setMenu(self, menu: QMenu) -> None:
        super().setMenu(menu)
        menu.aboutToHide.connect(self._look_for_mouse)

    def _look_for_mouse(self) -> None:
        """While its menu is open, a button is not told that the mouse has left."""
        is_over = self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, is_over)

    def sizeHint(self) -> QSize:
        shown = elide(self.text(), self.font(), scaled(_WIDEST_TEXT))
        width = self.fontMetrics().horizontalAdvance(shown) + self._beside_text()
        if self._kind in _FLAT:
            return QSize(width + 2, line_height(self.font()))
        return QSize(width + 26, self.fontMetrics().height() + 16)

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return size.boundedTo(QSize(60, size.height())) if self._kind is Kind.LINK else size

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        ink = _INKS[self._kind] if self.isEnabled() else "disabled"
        shown = elide(self.text(), self.font(), self.width() - self._beside_text())
        text_width = self.fontMetrics().horizontalAdvance(shown)
        x = (self.width() - text_width - self._beside_text()) // 2
        with QPainter(self) as painter:
            self.style().drawControl(
                QStyle.ControlElement.CE_PushButtonBevel, option, painter, self
            )
            if self._kind in _FILLED and self.hasFocus():
                theme.paint_focus_ring(painter, self.rect().adjusted(2, 2, -2, -2).toRectF(), ink)
            if self._icon:
                side = scaled(ICON)
                place = QRect(x, (self.height() - side + 1) // 2, side, side)
                theme.icon(self._icon, ink).paint(painter, self._mirrored(place))
                x += side + _GAP
            face = self.font()
            hovered = self._kind in _FLAT and self.isEnabled() and self.underMouse()
            face.setUnderline(self.underlined or hovered)
            self._write(painter, x, shown, face, ink)
            if self._key:
                faint = ink if ink in ("on_fill", "disabled") else "muted"
                self._write(painter, x + text_width + _GAP, self._key, font(Font.TINY), faint)

    def _write(self, painter: QPainter, x: int, text: str, face: QFont, ink: str) -> None:
        metrics = self.fontMetrics()
        baseline = (self.height() - metrics.height()) // 2 + metrics.ascent()
        place = self._mirrored(QRect(x, 0, QFontMetrics(face).horizontalAdvance(text), 1))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setFont(face)
        painter.setPen(colour(ink))
        painter.drawText(place.left(), baseline, isolated(text))

    def _mirrored(self, place: QRect) -> QRect:
        return QStyle.visualRect(self.layoutDirection(), self.rect(), place)

    def _beside_text(self) -> int:
        width = scaled(ICON) + (_GAP if self.text() else 0) if self._icon else 0
        if self._key:
            width += _GAP + QFontMetrics(font(Font.TINY)).horizontalAdvance(self._key)
        return width + (ICON if self.menu() else 0)

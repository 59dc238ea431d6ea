"""Shows where the keyboard is, in the controls that the style sheet cannot mark."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

from ui.desktop.theme.colours import colour

_THICKNESS = 2
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def paint_focus_ring(painter: QPainter, rect: QRectF, ink: str = "accent") -> None:
    """Just inside `rect`."""
    inset = _THICKNESS / 2
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(ink), _THICKNESS))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), 4, 4)
    painter.restore()


class FocusFollower(QObject):
    """From a key until the next click, a list or page that is given the focus wears a ring."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._by_keyboard = self._tabbed = False
        self._focused: QWidget | None = None
        self._ring: _Ring | None = None
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Only the widget that loses the focus is told why.
        if isinstance(event, QFocusEvent) and event.lostFocus():
            self._tabbed = event.reason() in _TABBING
            clicked = event.reason() == Qt.FocusReason.MouseFocusReason
            self._by_keyboard = self._tabbed or (self._by_keyboard and not clicked)
        elif event.type() == QEvent.Type.ShortcutOverride:
            # Every key comes this way, also one that a shortcut then takes.
            self._by_keyboard = True
        elif event.type() == QEvent.Type.Resize and self._ring and self._focused:
            self._ring.setGeometry(self._focused.rect())
        return False

    def _follow(self) -> None:
        moved_within = self._focused is not None
        self._let_go()
        tabbed, self._tabbed = self._tabbed, False
        self._focused = focused = QApplication.focusWidget()
        if focused is None:
            return
        focused.installEventFilter(self)
        if isinstance(focused, QComboBox) and not focused.accessibleDescription():
            # On Linux and macOS, Qt gives a screen reader the choice in place of the name.
            focused.setAccessibleDescription(focused.accessibleName())
        if tabbed or (moved_within and isinstance(focused, QLineEdit)):
            _scroll_to(focused)
        if self._by_keyboard and _needs_ring(focused):
            self._ring = _Ring(focused)

    def _let_go(self) -> None:
        if self._focused and isValid(self._focused):
            self._focused.removeEventFilter(self)
        if self._ring and isValid(self._ring):
            self._ring.hide()
            self._ring.deleteLater()
        self._focused = self._ring = None


class _Ring(QWidget):
    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(around.rect())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_focus_ring(painter, QRectF(self.rect()))


def _needs_ring(widget: QWidget) -> bool:
    if isinstance(widget, QPlainTextEdit):
        return bool(widget.property("role") == "page")
    in_popup = widget.window().windowType() == Qt.WindowType.Popup
    return isinstance(widget, QAbstractScrollArea) and not in_popup


def _scroll_to(widget: QWidget) -> None:
    """Qt does so only when Tab was pressed inside the same area."""
    outer: QWidget | None = widget
    while outer and not outer.isWindow():
        outer = outer.parentWidget()
        if isinstance(outer, QScrollArea):
            outer.ensureWidgetVisible(widget)

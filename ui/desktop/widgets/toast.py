"""A passing notice at the foot of a pane, with an optional Undo."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from app.translation import tr
from ui.desktop.damage import CHECK_LABEL, check_advised
from ui.desktop.widgets.announcing import announce
from ui.desktop.widgets.button import Button, Kind
from ui.desktop.widgets.label import Label, Text

_MARGIN = 22
# Clear of a line of text at the foot of a screen.
_ABOVE_FOOT = 48
_SHOWN_MILLISECONDS = 8000
# The toast stays above a widget with this object name, however tall it is.
FOOT = "foot"


class KeptClear(QWidget):
    """Holds buttons that the toast must not cover: it keeps over the list `beside` them."""

    def __init__(self, beside: QWidget) -> None:
        super().__init__()
        self.beside = beside

    def showEvent(self, event: QShowEvent) -> None:
        self._move_toast()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_toast()

    def _move_toast(self) -> None:
        if toast := self.window().findChild(Toast):
            # Once the list has its place too.
            QTimer.singleShot(0, toast, toast.place)


class Toast(QFrame):
    """Floats over its parent: keep it out of any layout. A new message replaces the last."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "toast")
        self._undo: Callable[[], object] | None = None
        self.label = Label("", Text.TOAST)
        self.undo_button = Button(tr("Undo"), Kind.TOAST)
        self.undo_button.clicked.connect(self._run_undo)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(16, 10, 16, 10)
        self._row.setSpacing(16)
        self._row.addWidget(self.label, 1)
        self._row.addWidget(self.undo_button, 0, Qt.AlignmentFlag.AlignVCenter)
        self._timer = QTimer(self, interval=_SHOWN_MILLISECONDS)
        self._timer.timeout.connect(self._expire)
        parent.installEventFilter(self)
        self.hide()

    def show_message(
        self, text: str, undo: Callable[[], object] | None = None, button: str = tr("Undo")
    ) -> None:
        if undo is None and (check := check_advised(text, self)):
            undo, button = check.trigger, CHECK_LABEL
        self._undo = undo
        self.undo_button.setText(button)
        self.label.setText(text)
        self.undo_button.setVisible(undo is not None)
        self.show()
        self.raise_()
        self.place()
        self._timer.start()
        self.setAccessibleName(text)
        announce(self, text)

    def dismiss(self) -> None:
        """Also drops the text and the action, as locking and forgetting require."""
        self._timer.stop()
        self._undo = None
        self.label.clear()
        self.setAccessibleName("")
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # It stays for as long as the pointer is on it, and may cover what the click was for.
        self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.place()
        elif event.type() == QEvent.Type.Show and not self.isHidden():
            self._timer.start()
        return False

    def place(self) -> None:
        if (parent := self.parentWidget()) and not self.isHidden():
            self._row.invalidate()
            room = _room_in(parent)
            width = min(self._row.sizeHint().width(), room.width() - 2 * _MARGIN)
            height = self._row.heightForWidth(width)
            # Left of centre: over the list, rather than over the buttons beside it.
            left = room.left() + max((room.width() - width) // 3, _MARGIN)
            feet = (foot for foot in parent.findChildren(QWidget, FOOT) if foot.isVisible())
            edges = [foot.mapTo(parent, foot.rect().topLeft()).y() for foot in feet]
            top = min([parent.height() - _ABOVE_FOOT, *edges]) - height
            self.setGeometry(left, top, width, height)

    def _expire(self) -> None:
        # While the window hides its views, a message waits for the owner.
        unseen = self.window().isVisible() and not self.isVisible()
        if not (unseen or self.underMouse() or self.undo_button.hasFocus()):
            self.dismiss()

    def _run_undo(self) -> None:
        undo = self._undo
        self.dismiss()
        if undo:
            undo()


def _room_in(parent: QWidget) -> QRect:
    def stretch_of(widget: QWidget) -> QRect:
        return QRect(widget.mapTo(parent, QPoint()).x(), 0, widget.width(), parent.height())

    for buttons in parent.findChildren(KeptClear):
        if buttons.isVisible() and buttons.beside.isVisible():
            room = stretch_of(buttons.beside)
            if not room.intersects(stretch_of(buttons)):
                return room
    return parent.rect()

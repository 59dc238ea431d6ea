"""Whatever is copied in Memlens leaves the clipboard again, and stays out of its history."""

import atexit
from functools import cache, partial

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QClipboard, QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLineEdit, QPlainTextEdit
from shiboken6 import isValid

_Mode = QClipboard.Mode

_CLIPBOARD_MILLISECONDS = 60_000
# Clipboard histories on Linux, macOS and Windows skip what carries one of these.
CONCEALED = {
    "x-kde-passwordManagerHint": b"secret",
    "application/x-nspasteboard-concealed-type": b"secret",
    "ExcludeClipboardContentFromMonitorProcessing": b"1",
}
# Elsewhere, Qt cannot say whose text is on the clipboard.
_KNOW_THE_OWNER = ("xcb", "wayland", "windows")


class ClipboardGuard(QObject):
    """Also takes charge of what Qt's own text boxes and lists copy, and of the X11 selection."""

    # About the clipboard proper. Whether the owner has yet to be told that it will be cleared.
    copied = Signal(bool)
    cleared = Signal()

    def __init__(self) -> None:
        super().__init__(QGuiApplication.instance())
        self._clipboard = QGuiApplication.clipboard()
        # Hashes, so that no text is kept here.
        self._marks: dict[_Mode, int] = {}
        self._writing = False
        self.timers = {
            mode: QTimer(self, singleShot=True, interval=_CLIPBOARD_MILLISECONDS)
            for mode in (_Mode.Clipboard, _Mode.Selection)
        }
        for mode, timer in self.timers.items():
            timer.timeout.connect(partial(self._clear, mode))
        self._clipboard.changed.connect(self._notice)
        atexit.register(self._clear_at_exit)

    def copy(self, text: str, mode: _Mode = _Mode.Clipboard, *, tell: bool = True) -> None:
        data = QMimeData()
        data.setText(text)
        for kind, value in CONCEALED.items():
            data.setData(kind, value)
        self._writing = True
        try:
            self._clipboard.setMimeData(data, mode)
        finally:
            self._writing = False
        self._marks[mode] = _mark(text)
        self.timers[mode].start()
        if mode is _Mode.Clipboard:
            self.copied.emit(tell)

    def clear(self) -> None:
        """What another program has put there since is left alone."""
        for mode in self.timers:
            self._clear(mode)

    def _clear(self, mode: _Mode) -> None:
        self.timers[mode].stop()
        mark = self._marks.pop(mode, None)
        # By its text and not its owner, as a clipboard manager may have taken it over.
        if mark is not None and mark == _mark(self._clipboard.text(mode)):
            self._clipboard.clear(mode)
            if mode is _Mode.Clipboard:
                self.cleared.emit()

    def _clear_at_exit(self) -> None:
        if isValid(self):
            self.blockSignals(True)
            self.clear()

    def _notice(self, mode: _Mode) -> None:
        if self._writing or mode not in self.timers or not self._is_ours(mode):
            return
        data = self._clipboard.mimeData(mode)
        if data and data.text() and not all(map(data.hasFormat, CONCEALED)):
            self.copy(data.text(), mode)

    def _is_ours(self, mode: _Mode) -> bool:
        if mode is _Mode.Selection:
            return self._clipboard.ownsSelection()
        if QGuiApplication.platformName().startswith(_KNOW_THE_OWNER):
            return self._clipboard.ownsClipboard()
        chosen = _chosen_text()
        return bool(chosen) and _mark(chosen) == _mark(self._clipboard.text())


@cache
def clipboard_guard() -> ClipboardGuard:
    return ClipboardGuard()


def copy_for_a_minute(secret: str) -> None:
    """The caller tells the owner how long it stays."""
    clipboard_guard().copy(secret, tell=False)


def _mark(text: str) -> int:
    """The same whichever line endings the system has given it."""
    return hash(tuple(text.split()))


def _chosen_text() -> str:
    """What Copy would take from the widget that has the focus."""
    widget = QApplication.focusWidget()
    widget = widget.lineEdit() if isinstance(widget, QComboBox) else widget
    if isinstance(widget, QLineEdit):
        return widget.selectedText()
    if isinstance(widget, QPlainTextEdit):
        return widget.textCursor().selectedText()
    return str(widget.currentIndex().data() or "") if isinstance(widget, QAbstractItemView) else ""

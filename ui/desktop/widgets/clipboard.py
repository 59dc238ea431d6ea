"""Copies a secret without leaving it on the clipboard."""

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication

_CLIPBOARD_MILLISECONDS = 60_000
# Clipboard histories on Linux, macOS and Windows skip what carries one of these.
_CONCEALED = {
    "x-kde-passwordManagerHint": b"secret",
    "application/x-nspasteboard-concealed-type": b"secret",
    "ExcludeClipboardContentFromMonitorProcessing": b"1",
}


def copy_for_a_minute(secret: str) -> None:
    data = QMimeData()
    data.setText(secret)
    for kind, value in _CONCEALED.items():
        data.setData(kind, value)
    clipboard, mark = QGuiApplication.clipboard(), hash(secret)
    clipboard.setMimeData(data)

    def clear_if_still_there() -> None:
        if hash(clipboard.text()) == mark:
            clipboard.clear()

    QTimer.singleShot(_CLIPBOARD_MILLISECONDS, clipboard, clear_if_still_there)

"""Tells the owner that copied text will leave the clipboard, and when it has."""

from PySide6.QtCore import QObject

from app.translation import tr
from ui.desktop.widgets import Toast
from ui.desktop.widgets.clipboard import clipboard_guard

COPIED = tr("Copied. It stays on the clipboard for a minute.")
CLEARED = tr("What you copied was cleared from the clipboard.")


class ClipboardNotices(QObject):
    def __init__(self, toast: Toast) -> None:
        super().__init__(toast)
        self._toast = toast
        self._copied_here = False
        clipboard_guard().copied.connect(self._tell_copied)
        clipboard_guard().cleared.connect(self._tell_cleared)

    def _tell_copied(self, untold: bool) -> None:
        self._copied_here = True
        if untold:
            self._tell(COPIED)

    def _tell_cleared(self) -> None:
        if self._copied_here:
            self._tell(CLEARED)

    def _tell(self, message: str) -> None:
        """Never at the price of an Undo."""
        if self._toast.isHidden() or self._toast.undo_button.isHidden():
            self._toast.show_message(message)

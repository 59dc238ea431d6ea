"""Keys that go by more than one code."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent


def is_enter(event: QKeyEvent) -> bool:
    """The main key or the number pad's."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)

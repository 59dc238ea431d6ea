"""Tells a screen reader what has changed away from the focus."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def announce(source: QWidget, text: str, *, urgent: bool = False) -> None:
    """Nothing is said of a part that is out of sight, as when the window hides its views."""
    if text and QAccessible.isActive() and (source.parentWidget() or source).isVisible():
        event = QAccessibleAnnouncementEvent(source.window(), text)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)

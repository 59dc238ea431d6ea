"""Where a widget is in its window."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractScrollArea


def ancestors(widget):
    while not widget.isWindow():
        widget = widget.parentWidget()
        yield widget


def is_viewport(widget):
    outer = widget.parentWidget()
    return isinstance(outer, QAbstractScrollArea) and outer.viewport() is widget


def place_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def shown_part(widget):
    """What is neither scrolled away nor cut off."""
    shown = place_of(widget)
    for outer in ancestors(widget):
        shown &= place_of(outer)
    return shown

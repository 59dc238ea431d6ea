"""Where Tab goes. Qt also stops at a container with a focus proxy, and so leaps to that proxy."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def tab_stops(start: QWidget, *, forward: bool = True) -> Iterator[QWidget]:
    """Once round the window from `start`, without it. Hidden and disabled ones are included."""
    step = QWidget.nextInFocusChain if forward else QWidget.previousInFocusChain
    widget = step(start)
    while widget is not None and widget is not start:
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_tab and widget.window() is start.window():
            yield widget
        widget = step(widget)


def tab_onward(window: QWidget, forward: bool) -> bool:
    """For a window's `focusNextPrevChild`."""
    reasons = Qt.FocusReason
    for stop in tab_stops(window.focusWidget() or window, forward=forward):
        if stop.isVisible() and stop.isEnabled():
            stop.setFocus(reasons.TabFocusReason if forward else reasons.BacktabFocusReason)
            return True
    return False

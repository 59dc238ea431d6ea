"""Tab reaches every control and comes round again, and one can see where it is."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDateTimeEdit,
    QMenu,
    QRadioButton,
    QTextBrowser,
)
from shiboken6 import isValid

from tests.gallery.checks.pixels import FOR_SHAPES, contrast, pixels
from tests.gallery.checks.places import ancestors, shown_part
from tests.gallery.checks.view import describe

# More than a text cursor has.
_FEWEST_POINTS = 50
# Tab first goes through the parts of a date, or the links of a page.
_MOST_PARTS = 100


def obstacles(view):
    window = view.window
    if isinstance(window, QMenu) or QApplication.activePopupWidget():
        return
    if QApplication.activeModalWidget() not in (None, window):
        return
    window.activateWindow()
    QApplication.processEvents()
    start, stops = window.focusWidget(), []
    while (stop := _press_tab(window)) and stop not in stops:
        stops.append(stop)
        yield from _hidden_focus(view, stop)
    if (stops and stop is not stops[0]) or (len(stops) == 1 and _missed(view, stops)):
        yield f"Tab cannot leave {describe(stop or stops[-1])}"
    else:
        yield from (f"Tab does not reach {describe(one)}" for one in _missed(view, stops))
    if start and isValid(start):
        start.setFocus(Qt.FocusReason.MouseFocusReason)


def _press_tab(window):
    start = window.focusWidget() or window
    for _ in range(_MOST_PARTS if isinstance(start, QDateTimeEdit | QTextBrowser) else 1):
        if window.focusWidget() in (start, None):
            QTest.keyClick(start, Qt.Key.Key_Tab)
    return window.focusWidget()


def _missed(view, stops):
    usable = (one for one in view.controls if isValid(one) and one.isVisible() and one.isEnabled())
    return [
        one
        for one in usable
        if one not in stops and one.focusProxy() not in stops and not _is_in_group(one, stops)
    ]


def _is_in_group(control, stops):
    """Of buttons that share one stop, between which the arrow keys move."""
    by_arrows = control.focusPolicy() == Qt.FocusPolicy.ClickFocus
    return (by_arrows or isinstance(control, QRadioButton)) and any(
        isinstance(stop, QAbstractButton) and control.parentWidget() in ancestors(stop)
        for stop in stops
        if isValid(stop)
    )


def _hidden_focus(view, stop):
    place = shown_part(stop)
    if place.isEmpty():
        yield f"Tab stops at {describe(stop)}, which is out of sight"
    elif view.is_first("focus", stop):
        focused = pixels(view.window, place)
        stop.clearFocus()
        plain = pixels(view.window, place)
        stop.setFocus()
        if (contrast(focused, plain) >= FOR_SHAPES).sum() < _FEWEST_POINTS:
            yield f"the focus does not show on {describe(stop)}"

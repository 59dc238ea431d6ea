"""Where the keyboard is when a screen opens."""

from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLineEdit

from tests.support.workspace import open_window, settle
from ui.desktop.window.pages import PLACES


def test_each_screen_gives_the_focus_to_something_that_shows_it(qtbot, demo):
    window = open_window(qtbot, demo)
    for place in PLACES.values():
        page = window.workspace.go(place)
        settle(qtbot, window)
        focused = window.focusWidget()
        assert page.isAncestorOf(focused), place
        assert isinstance(focused, QAbstractButton | QAbstractScrollArea | QLineEdit), place

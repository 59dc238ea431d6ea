import pytest
from PySide6.QtCore import QPoint, Qt

from tests.support import workspace
from tests.support.desktop import click


class Owner:
    """Uses the real window as a person would, and waits for each step to end."""

    def __init__(self, qtbot, window):
        self._qtbot, self.window = qtbot, window

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def dialog(self):
        return workspace.dialogs(self.window)[-1]

    def wait(self):
        workspace.settle(self._qtbot, self.window)
        if not workspace.dialogs(self.window):
            workspace.activate(self._qtbot, self.window)

    def click(self, text):
        shown = workspace.dialogs(self.window)
        click(self._qtbot, shown[-1] if shown else self.window, text)
        self.wait()

    def click_at(self, widget, point):
        self._qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.wait()

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        # A group's first row has its heading on top.
        bottom = view.visualRect(index).bottomLeft()
        self.click_at(view.viewport(), bottom + QPoint(60, -15))

    def click_in_menu(self, menu, text):
        [action] = [one for one in menu.actions() if one.text().replace("&", "").startswith(text)]
        menu.popup(self.window.pos())
        self.click_at(menu, menu.actionGeometry(action).center())

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self._qtbot.keyClicks(field, text)

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        workspace.press(self._qtbot, key, modifiers)
        self.wait()

    def go(self, name):
        return workspace.go(self._qtbot, self.window, name)

    def search(self, text):
        workspace.search(self._qtbot, self.window, text)


@pytest.fixture
def owner_at(qtbot):
    return lambda window: Owner(qtbot, window)

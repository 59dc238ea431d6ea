"""A setting's name and meaning, beside the control for it."""

from collections.abc import Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ui.desktop.rules.parts import line, rule_off, switch
from ui.desktop.widgets import Label, Text, stacked

_CONTROL_LETTERS = 26


class Row(QWidget):
    def __init__(self, title: str, meaning: str, control: QWidget) -> None:
        super().__init__()
        self.control, self.meaning = control, Label(meaning, Text.MUTED)
        control.setAccessibleDescription(title)
        least = control.fontMetrics().averageCharWidth() * _CONTROL_LETTERS
        control.setFixedWidth(max(least, control.sizeHint().width()))
        rule_off(self, line(stacked(Label(title, Text.STRONG), self.meaning, spacing=1), control))


class MenuRow(Row):
    """`actions` are a menu's, which hold the choice and save it."""

    def __init__(self, title: str, meaning: str, actions: Iterable[QAction]) -> None:
        choices = list(actions)
        words = {place: one.text().replace("&", "") for place, one in enumerate(choices)}
        box = switch(title, words, 0)
        super().__init__(title, meaning, box)
        self._actions, self._box = choices, box
        box.activated.connect(self._choose)
        for action in choices:
            action.toggled.connect(self._follow_menu)
        self._follow_menu()

    def _choose(self) -> None:
        self._actions[self._box.chosen()].trigger()

    def _follow_menu(self) -> None:
        for place, action in enumerate(self._actions):
            if action.isChecked():
                self._box.choose(place)

"""How often the owner is told that proposals wait."""

from collections.abc import Mapping

from PySide6.QtGui import QAction

from app.review.notices import DEFAULT_FREQUENCY, FREQUENCY_WORDS, Frequency
from app.translation import tr
from ui.desktop.rules.parts import Page, line, switch
from ui.desktop.widgets import Label, Text, stacked

_TITLE = tr("Tell me when proposals wait")
_EXPLANATION = tr(
    "One notice on your desktop, such as “12 proposals wait for you”, and only when something new "
    "has arrived. It shows no memory and no name."
)


class NoticesPage(Page):
    """`actions` are the menu's, which hold the choice and save it."""

    def __init__(self, actions: Mapping[Frequency, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self.switch = switch(_TITLE, FREQUENCY_WORDS, DEFAULT_FREQUENCY)
        words = stacked(Label(_TITLE, Text.STRONG), Label(_EXPLANATION), spacing=1)
        self.body.addLayout(line(words, self.switch))
        self.switch.activated.connect(self._choose)
        for action in actions.values():
            action.toggled.connect(self._follow_menu)
        self._follow_menu()

    def _choose(self) -> None:
        self._actions[self.switch.chosen()].trigger()

    def _follow_menu(self) -> None:
        for frequency, action in self._actions.items():
            if action.isChecked():
                self.switch.choose(frequency)

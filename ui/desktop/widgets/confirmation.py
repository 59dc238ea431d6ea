"""Asking before something that cannot be undone."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.translation import tr
from ui.desktop.widgets.button import Kind
from ui.desktop.widgets.dialog import Dialog
from ui.desktop.widgets.label import Label
from ui.desktop.widgets.layouts import clear_layout


class Confirmation(Dialog):
    """Enter cancels, until the owner moves to the other button."""

    def __init__(
        self, parent: QWidget, title: str, text: str, verb: str, act: Callable[[], object]
    ) -> None:
        super().__init__(parent, title)
        self.text = Label(text)
        self.body.addWidget(self.text)
        self.cancel_button = self.add_button(tr("Cancel"), self.reject, default=True)
        self.confirm_button = self.add_button(verb, act, Kind.DANGER)
        self.cancel_button.setFocus()

    def conclude(self, title: str, result: QWidget) -> None:
        clear_layout(self.body)
        self.title.setText(title)
        self.body.addWidget(result)
        self.confirm_button.hide()
        self.cancel_button.setText(tr("Done"))

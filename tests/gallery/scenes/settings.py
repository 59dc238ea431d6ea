"""The Settings screen."""

from PySide6.QtWidgets import QScrollArea

from ui.desktop.settings import MeaningSwitch
from ui.desktop.sidebar import Screen


def screen(stage):
    page = stage.go(Screen.SETTINGS)
    yield "top", stage.window
    MeaningSwitch.of(stage.session.jobs).use_folder(stage.folder)
    yield "no-model", stage.window
    bar = page.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())
    yield "end", stage.window

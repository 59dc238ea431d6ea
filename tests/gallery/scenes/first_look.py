"""The shortest way through the window. A scene yields a name and a widget for each view."""

from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act


def memories(stage):
    page = stage.go(Screen.MEMORIES)
    yield "list", stage.window
    stage.trigger(Act.ADD_MEMORY)
    yield "add", stage.dialog()
    stage.close_dialogs()
    page.reveal(stage.memory("report launches").id)
    yield "chosen", stage.window

"""The pane beside the list, for each sort of memory."""

from PySide6.QtCore import QPoint

from app.vocabulary import Status
from ui.desktop.sidebar import Screen


def current(stage):
    page = stage.go(Screen.MEMORIES)
    page.reveal(stage.memory("report launches").id)
    yield "top", stage.window
    bar = page.detail.scroll_area.verticalScrollBar()
    bar.setValue(bar.maximum())
    yield "foot", stage.window
    page.list.customContextMenuRequested.emit(QPoint(40, 40))
    yield "menu", stage.menu()
    stage.close_dialogs()
    page.select_all()
    yield "several", stage.window


def not_current(stage):
    page = stage.go(Screen.MEMORIES)
    for status in (Status.SUPERSEDED, Status.PENDING, Status.SET_ASIDE):
        page.reveal(stage.memory(status=status).id)
        yield status.name.lower(), stage.window

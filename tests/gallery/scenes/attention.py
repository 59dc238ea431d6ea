from app.attention.items import Reason
from app.translation import tr
from ui.desktop.attention.keys import rows_of
from ui.desktop.sidebar import Screen


def settling(stage):
    page = stage.go(Screen.LOOK)
    if not page.list.keys:
        yield "nothing", stage.window
    for reason in Reason:
        if rows := rows_of(page.list.keys, reason):
            page.list.choose(rows.start)
            yield reason.name.lower(), stage.window
    stage.need(page.list.keys)
    page.list.selectAll()
    yield "several", stage.window
    page.list.choose(stage.need(rows_of(page.list.keys, Reason.CONFLICT)).start)
    stage.settle()
    stage.click("Both, in different projects")
    yield "projects", stage.dialog()


def reading(stage):
    page, keeper = stage.go(Screen.LOOK), stage.window.workspace.keeper
    page.list.show_keys([])
    page.patience.timeout.emit()
    keeper.reading_progressed.emit(tr("Judging old memories"), 4, 10)
    yield "slow", stage.window
    keeper.cancelled.emit()
    yield "cancelled", stage.window

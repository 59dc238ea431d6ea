"""The log, an entry's memories, and the check of its chain."""

from ui.desktop.sidebar import Screen


def log(stage):
    page = stage.go(Screen.ACTIVITY)
    page.list.setCurrentIndex(page.list.rows.index(0))
    yield "all", stage.window
    stage.click("Check the chain")
    yield "chain", stage.dialog()
    stage.close_dialogs()
    filters = page.filters
    filters.when.setCurrentIndex(filters.when.count() - 1)
    filters.kind.setCurrentIndex(filters.kind.findData("refused"))
    filters.about.setCurrentIndex(filters.about.count() - 1)
    yield "no-matches", stage.window
    filters.clear()
    filters.kind.setCurrentIndex(filters.kind.findData("added"))
    stage.settle()
    page.list.opened.emit(stage.need(page.list.rows.entry(0)))
    yield "entry", stage.window

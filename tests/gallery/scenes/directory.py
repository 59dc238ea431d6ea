"""The list of all people."""

from app.vocabulary import EntityKind
from ui.desktop.sidebar import Screen


def people(stage):
    page = stage.go(Screen.DIRECTORY, EntityKind.PERSON)
    page.table.selectRow(1)
    yield "list", stage.window
    page.field.setText("zzz")
    yield "no-matches", stage.window

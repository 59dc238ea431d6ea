from PySide6.QtCore import Qt

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity, retire_entity
from app.vocabulary import EntityKind
from tests.support.vaults import add
from tests.support.workspace import dialogs, go, open_window, press, settle


def test_filtering_by_any_name_and_opening_by_keyboard(qtbot, vault):
    add_entity(vault, "Zoë Müller", EntityKind.PERSON, ["Zed"])
    add(vault, "Likes rye", "Mira")
    retire_entity(vault, find_entity(vault, "Mira").id)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "All people…")
    spoken = page.rows.index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "Mira · retired · 0 memories · 1 not in use"

    qtbot.keyClicks(page.field, "nobody")
    assert page.no_matches.isVisible()
    press(qtbot, Qt.Key.Key_Escape)
    qtbot.keyClicks(page.field, "muller zed")
    assert page.subtitle.text() == "1 of 2 people"
    press(qtbot, Qt.Key.Key_Down)
    press(qtbot, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert window.workspace.page.title.text() == "Zoë Müller"


def test_an_empty_directory_offers_to_add(qtbot, vault):
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "All projects…")
    assert page.nothing_yet.isVisible()
    page.add_button.click()
    assert len(dialogs(window)) == 1

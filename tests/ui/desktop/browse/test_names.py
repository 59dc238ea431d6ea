from PySide6.QtWidgets import QApplication

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity, retire_entity
from app.vocabulary import EntityKind
from tests.support.desktop import click
from tests.support.vaults import add
from tests.support.workspace import go, open_window, settle


def type_name(qtbot, window, name):
    form = QApplication.activeModalWidget()
    form.name.setText(name)
    form.save_button.click()
    settle(qtbot, window)


def test_a_person_added_among_the_memories_gets_their_page(qtbot, vault):
    window = open_window(qtbot, vault)
    entries = window.workspace.page.search.add_menu.actions()
    next(one for one in entries if one.text() == "Person…").trigger()
    type_name(qtbot, window, "Ivo")
    assert window.workspace.page.title.text() == "Ivo"


def test_a_person_added_to_a_long_list_is_brought_into_view(qtbot, vault):
    for number in range(30):
        add_entity(vault, f"Guest {number}", EntityKind.PERSON)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "All people…")
    click(qtbot, page, "Add person")
    type_name(qtbot, window, "Zed")
    assert [one.name for one in page.corrections.selected()] == ["Zed"]
    assert page.table.viewport().rect().intersects(page.table.visualRect(page.table.currentIndex()))


def test_a_retired_person_is_not_said_to_have_nothing_approved(qtbot, vault):
    add(vault, "Likes rye", "Mira")
    mira = find_entity(vault, "Mira").id
    retire_entity(vault, mira)
    window = open_window(qtbot, vault)
    window.workspace.session.entity_requested.emit(mira)
    settle(qtbot, window)
    assert window.workspace.page.setting.value.text() == "Not asked"

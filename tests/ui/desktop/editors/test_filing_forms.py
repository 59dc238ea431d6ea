from PySide6.QtCore import Qt

from app.agents.registry import Access, add_agent
from app.beliefs.directory import directory
from app.review.consent import set_consent_by_name
from app.vocabulary import Consent, EntityKind
from tests.support.vaults import add, statements
from tests.support.workspace import dialogs, go, open_window, press, settle
from ui.desktop.browse.entity_menu import EntityMenu


def test_filing_the_selection_tells_first_who_gains_access(qtbot, vault):
    for text in ("The bid is 40k", "Bid by May"):
        add(vault, text, project="Heron")
    add_agent(vault, "Diary", Access(personal=True))
    set_consent_by_name(vault, "Ida", Consent.NEVER_STORE)
    window = open_window(qtbot, vault)
    window.workspace.page.list.setFocus()
    press(qtbot, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    press(qtbot, Qt.Key.Key_F)
    [form] = dialogs(window)
    assert not form.save_button.isEnabled()

    qtbot.keyClicks(form.subject.box, "Ida")
    settle(qtbot, window)
    assert "never store" in form.outcome.text.text()
    assert not form.save_button.isEnabled()

    form.subject.box.setEditText("Bea")
    form.no_project.click()
    settle(qtbot, window)
    assert form.outcome.text.text().startswith("Newly readable by Diary (2 memories).")
    form.save_button.click()
    settle(qtbot, window)
    assert (len(statements(vault, "person:Bea")), statements(vault, "project:Heron")) == (2, [])


def test_several_names_are_corrected_from_their_list(qtbot, vault):
    for name in ("Bea", "Cedar", "Heron", "Rust"):
        add(vault, f"{name} needs work", name)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "All people…")

    def correct(button, *rows):
        for row in rows:
            place = page.table.visualRect(page.rows.index(row)).center()
            control = Qt.KeyboardModifier.ControlModifier
            qtbot.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, control, place)
        button.click()
        settle(qtbot, window)
        dialogs(window)[0].save_button.click()
        settle(qtbot, window)

    assert not page.corrections.change_kind.isEnabled()
    correct(page.corrections.change_kind, 1, 2)
    correct(page.corrections.not_a_name, 1)
    assert window.workspace.page is page
    assert {one.name: one.kind for one in directory(vault).entities} == {
        "Bea": EntityKind.PERSON,
        "Cedar": EntityKind.PROJECT,
        "Heron": EntityKind.PROJECT,
    }
    assert len(statements(vault)) == 4
    page.not_names.click()
    assert [one.name for one in page.rows.entities] == ["Bea", "Rust"]


def test_a_name_is_taken_off_the_list_from_its_own_page(qtbot, vault):
    add(vault, "Rust is fast", "Rust")
    window = open_window(qtbot, vault)
    menu = go(qtbot, window, "Rust").findChild(EntityMenu)
    menu.aboutToShow.emit()
    next(one for one in menu.actions() if one.text() == "Not a name…").trigger()
    settle(qtbot, window)
    dialogs(window)[0].save_button.click()
    settle(qtbot, window)
    assert directory(vault).entities == ()
    assert statements(vault) == ["Rust is fast"]

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.review.proposal import EntityRef
from app.vocabulary import EntityKind, Kind
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, import_rows, statements
from tests.support.workspace import (
    activate,
    choose,
    dialogs,
    go,
    notice_changes,
    open_window,
    press,
    search,
    settle,
)
from ui.desktop.browse.search_bar import SYNTAX
from ui.desktop.window.actions import Act


def manage(qtbot, window, start):
    [action] = [one for one in window.workspace.page.menu.actions() if one.text().startswith(start)]
    action.trigger()
    settle(qtbot, window)


def test_searching_by_keyboard(qtbot, vault):
    ferry, _ = add(vault, "The ferry leaves at six"), add(vault, "The bus leaves at seven")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    press(qtbot, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    search(qtbot, window, "fer")
    assert page.list.ids == [ferry]
    assert page.subtitle.text() == "1 match"

    press(qtbot, Qt.Key.Key_Down)
    assert page.list.hasFocus()
    assert page.list.chosen_ids() == [ferry]
    page.focus_search()
    press(qtbot, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: len(page.list.ids) == 2)


def test_single_keys_do_nothing_outside_the_list_and_the_pane(qtbot, vault):
    memory_id = add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    for widget in (page.search.field, page.search.add_button, window.workspace.sidebar.lock_button):
        choose(qtbot, window, memory_id)
        widget.setFocus()
        press(qtbot, Qt.Key.Key_Delete)
        press(qtbot, Qt.Key.Key_E)
        settle(qtbot, window)
        assert statements(vault)
        assert dialogs(window) == []
        page.search.set_text("")
        settle(qtbot, window)

    choose(qtbot, window, memory_id)
    page.detail.scroll_area.setFocus()
    press(qtbot, Qt.Key.Key_Delete)
    settle(qtbot, window)
    assert statements(vault) == []


def test_each_kind_of_emptiness_has_its_own_way_out(qtbot, vault):
    window = open_window(qtbot, vault)
    page = window.workspace.page
    assert page.empty.heading.text() == "No memories yet"
    launch, old = add(vault, "The launch is in May"), add(vault, "The ferry leaves at six")
    retire(vault, [old])
    notice_changes(qtbot, window)
    assert page.empty is None
    assert page.detail.nothing_selected.isVisible()

    search(qtbot, window, "lanch")
    click(qtbot, page.empty, "Did you mean “launch”?")
    settle(qtbot, window)
    assert page.list.ids == [launch]

    search(qtbot, window, "ferry")
    click(qtbot, page.empty, "Show 1 match with another status")
    settle(qtbot, window)
    assert page.list.ids == [old]


@pytest.mark.parametrize("text", ['"', "AND ((", "%", "<b>x</b>", "status:"])
def test_no_search_is_an_error(qtbot, vault, text):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    search(qtbot, window, text)
    page = window.workspace.page
    assert page.list.ids or page.empty.heading.text() == "No matches"


def test_every_example_in_the_help_finds_something(qtbot, vault):
    wording = "The launch date, the measurements, the tea and the budget"
    add(vault, wording, "Mira", project="North site", kind=Kind.DECISION)
    retire(vault, [add(vault, "An old one")])
    window = open_window(qtbot, vault)
    window.workspace.page.search.help_button.click()
    popup = QApplication.activePopupWidget()
    shown = shown_text(popup)
    popup.close()
    for example, _ in SYNTAX:
        assert example in shown
        assert len(statements(vault, example)) == 1


def test_a_page_groups_beliefs_and_leads_through_relations(qtbot, vault):
    add(vault, "Likes rye bread", "Mira", kind=Kind.PREFERENCE)
    add(vault, "Chose the north site", "Mira", kind=Kind.DECISION)
    cedar = EntityRef("Cedar", EntityKind.PROJECT)
    relation = add(vault, "Mira leads Cedar", "Mira", relation="leads", object=cedar)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Mira")
    kinds = [group.kind for group in page.list.rows.listing.groups]
    assert kinds == [Kind.DECISION, Kind.PREFERENCE, Kind.FACT]
    assert page.subtitle.text() == "Person · 3 memories · with Cedar"
    assert "Likes rye bread" in page.summary.label.text()

    page.tabs.setCurrentIndex(1)
    settle(qtbot, window)
    assert page.list.ids == [relation]
    choose(qtbot, window, relation)
    press(qtbot, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert window.workspace.page.title.text() == "Cedar"


def test_retiring_and_reinstating_a_person(qtbot, vault):
    memory_id = add(vault, "Likes rye bread", "Mira")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Mira")
    manage(qtbot, window, "Retire, with 1 memory")
    assert page.retired_chip.isVisible()
    assert not page.summary.isVisible()
    assert page.empty.heading.text() == "No current memories"

    manage(qtbot, window, "Reinstate")
    assert page.list.ids == [memory_id]


def test_a_merged_page_leads_to_the_other_and_can_be_split_off(qtbot, vault):
    add(vault, "Likes rye bread", "Mira")
    add(vault, "Plays the viola", "M & O")
    window = open_window(qtbot, vault)
    go(qtbot, window, "M & O")
    merge_entities(vault, find_entity(vault, "M & O").id, find_entity(vault, "Mira").id)
    notice_changes(qtbot, window)
    page = window.workspace.page
    assert (page.title.text(), len(page.list.ids)) == ("Mira", 2)

    manage(qtbot, window, "Split off M && O")
    assert len(page.list.ids) == 1


def test_a_file_has_a_page_until_it_is_forgotten(qtbot, vault, tmp_path):
    add(vault, "Typed by hand")
    import_rows(vault, tmp_path / "bakery.jsonl", [{"statement": "Spelt is dearer"}])
    window = open_window(qtbot, vault)
    choose(qtbot, window, window.workspace.page.list.ids[0])
    click(qtbot, window.workspace.page.detail, "From bakery.jsonl")
    settle(qtbot, window)
    page = window.workspace.page
    assert (page.title.text(), len(page.list.ids)) == ("bakery.jsonl", 1)

    click(qtbot, page, "Forget all")
    settle(qtbot, window)
    click(qtbot, *dialogs(window), "Forget 1")
    settle(qtbot, window)
    assert window.workspace.page is not page
    assert statements(vault) == ["Typed by hand"]


def test_tab_goes_from_the_search_through_the_list_to_the_pane(qtbot, vault):
    memory_id = add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    choose(qtbot, window, memory_id)
    window.workspace.page.focus_search()
    visited = []
    for _ in range(7):
        press(qtbot, Qt.Key.Key_Tab)
        focused = QApplication.focusWidget()
        visited.append(focused.accessibleName() or focused.text())
    bar = ["How to search", "Status", "As of today", "Add"]
    assert visited == [*bar, "Memories", "Edit", "Still true"]


def test_a_query_is_quoted_only_once(qtbot, vault):
    window = open_window(qtbot, vault)
    for query, shown in (("rye", "matches “rye”."), ('"rye loaf"', 'matches "rye loaf".')):
        search(qtbot, window, query)
        assert shown in shown_text(window.workspace.page.empty)


def test_a_phrase_that_is_found_leads_to_its_memories_of_every_status(qtbot, vault):
    holding = {add(vault, 'Bakes a "rye" loaf'), add(vault, "Sells rye loaf ends", review=True)}
    add(vault, "A loaf of rye is heavy")
    window = open_window(qtbot, vault)
    go(qtbot, window, "Receipts")
    window.acts[Act.FIND_PHRASE].trigger()
    [dialog] = dialogs(window)
    dialog.phrase.setText('"rye" loaf')
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, window)
    assert dialog.answer.heading.text() == "Yes. It is in 2 memories."

    click(qtbot, dialog, "Show the memories")
    settle(qtbot, window)
    assert dialogs(window) == []
    assert set(window.workspace.page.list.ids) == holding


def test_enter_adds_the_memory_and_selects_it_while_shift_enter_adds_a_line(qtbot, vault):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    window.acts[Act.ADD_MEMORY].trigger()
    [form] = dialogs(window)
    activate(qtbot, form)
    qtbot.keyClicks(form.statement, "Buy rye")
    press(qtbot, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClicks(form.statement, "and spelt")
    press(qtbot, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert window.workspace.page.list.chosen_memory().statement == "Buy rye\nand spelt"


def test_a_row_says_first_whom_it_is_about(qtbot, vault, tmp_path):
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": "Likes rye", "person": "Mira"}])
    rows = open_window(qtbot, vault).workspace.page.list.rows
    line = rows.index(0).data(Qt.ItemDataRole.AccessibleDescriptionRole)
    assert line.startswith("Current · About Mira · From a.jsonl")

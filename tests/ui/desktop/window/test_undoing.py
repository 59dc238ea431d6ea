import pytest
from PySide6.QtCore import Qt

from tests.support.desktop import click, shown_text
from tests.support.vaults import add, import_rows, statements
from tests.support.workspace import choose, dialogs, go, open_window, press, search, settle
from ui.desktop.window.actions import Act

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_toast_undoes_its_own_step_not_the_latest(qtbot, vault):
    first = add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    choose(qtbot, window, first)
    press(qtbot, Qt.Key.Key_Delete)
    settle(qtbot, window)
    assert window.acts[Act.UNDO].text() == "&Undo retiring"
    add(vault, "The bus leaves at seven")

    click(qtbot, window.toast, "Undo")
    settle(qtbot, window)
    assert len(statements(vault)) == 2
    assert window.workspace.page.list.chosen_ids() == [first]


def test_undoing_an_import_says_what_it_removes_and_asks(qtbot, vault, tmp_path):
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": "Rye"}, {"statement": "Spelt"}])
    window = open_window(qtbot, vault)
    assert "removes its memories" in window.acts[Act.UNDO].text()

    press(qtbot, Qt.Key.Key_Z, CONTROL)
    settle(qtbot, window)
    [question] = dialogs(window)
    assert "2 memories that came from a.jsonl. It cannot be redone" in shown_text(question)
    assert len(statements(vault)) == 2
    click(qtbot, question, "Undo and remove")
    settle(qtbot, window)

    assert statements(vault) == []
    assert "Removed 2 memories" in window.toast.label.text()
    assert not window.acts[Act.UNDO].isEnabled()


def test_it_asks_again_when_another_step_came_between(qtbot, vault):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    window.acts[Act.UNDO].trigger()
    settle(qtbot, window)
    add(vault, "The bus leaves at seven")

    click(qtbot, *dialogs(window), "Undo and remove")
    settle(qtbot, window)
    assert len(statements(vault)) == 2
    assert "The bus leaves at seven" in shown_text(*dialogs(window))


def test_in_a_text_field_the_key_undoes_typing(qtbot, vault):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    press(qtbot, Qt.Key.Key_F, CONTROL)
    search(qtbot, window, "ferry")

    press(qtbot, Qt.Key.Key_Z, CONTROL)
    settle(qtbot, window)
    assert window.workspace.page.search.field.text() == ""
    assert dialogs(window) == []


@pytest.mark.parametrize("place", ["All memories", "All people…"])
@pytest.mark.parametrize("key", [Qt.Key.Key_Z, Qt.Key.Key_E])
def test_an_empty_search_box_leaves_undo_and_export_to_the_window(qtbot, vault, place, key):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    go(qtbot, window, place).focus_search()

    with qtbot.waitSignal(window.acts[Act.UNDO if key == Qt.Key.Key_Z else Act.EXPORT].triggered):
        press(qtbot, key, CONTROL)
    settle(qtbot, window)
    assert len(dialogs(window)) == 1


def test_undoing_a_replacement_says_that_the_earlier_memory_comes_back(qtbot, vault):
    first = add(vault, "The ferry leaves at six")
    add(vault, "The ferry leaves at seven", replaces=first)
    window = open_window(qtbot, vault)

    press(qtbot, Qt.Key.Key_Z, CONTROL)
    settle(qtbot, window)
    [question] = dialogs(window)
    assert "brings back the memory that it replaced" in shown_text(question)
    click(qtbot, question, "Undo and remove")
    settle(qtbot, window)
    assert statements(vault) == ["The ferry leaves at six"]

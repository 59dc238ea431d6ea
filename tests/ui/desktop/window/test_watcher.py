import threading
from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from app.beliefs.directory import find_entity
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, pass_time
from tests.support.workspace import (
    choose,
    dialogs,
    go,
    notice_changes,
    open_window,
    press,
    search,
    settle,
)
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog
from ui.desktop.jobs import Lane


def test_a_change_made_elsewhere_appears_by_itself(qtbot, vault):
    window = open_window(qtbot, vault)
    memory_id = add(vault, "The ferry leaves at six")
    qtbot.waitUntil(lambda: window.workspace.page.list.ids == [memory_id], timeout=60_000)


def test_an_erasure_elsewhere_clears_the_views_and_closes_its_editor(qtbot, vault):
    kept, doomed = add(vault, "The ferry leaves at six"), add(vault, "Keeps a quokka")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    search(qtbot, window, "quokka")
    choose(qtbot, window, doomed)
    press(qtbot, Qt.Key.Key_E)
    settle(qtbot, window)
    assert dialogs(window)

    forget(vault, Target(memory_ids=(doomed,)))
    notice_changes(qtbot, window)

    assert dialogs(window) == []
    assert "quokka" not in shown_text(window)
    # A paint before the reload notes the erased id with no row.
    assert [id_ for id_, row in page.list.rows.cache.items() if row] == [kept]
    assert page.search.field.text() == ""
    assert not page.search.field.isUndoAvailable()


def test_an_unrelated_editor_keeps_its_typing_but_not_the_erased_name(qtbot, vault):
    kept = add(vault, "The ferry leaves at six")
    add(vault, "Keeps a quokka", "Ottoline")
    window = open_window(qtbot, vault)
    choose(qtbot, window, kept)
    press(qtbot, Qt.Key.Key_E)
    settle(qtbot, window)
    [editor] = dialogs(window)
    qtbot.keyClicks(editor.statement, "unsaved")

    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    notice_changes(qtbot, window)

    assert dialogs(window) == [editor]
    assert "unsaved" in editor.statement.toPlainText()
    assert all(box.findText("Ottoline") < 0 for box in editor.findChildren(QComboBox))


def test_our_own_receipt_stays_and_the_selection_moves_on(qtbot, vault):
    ids = [add(vault, f"Crate of {what}") for what in ("quinces", "medlars", "damsons")]
    window = open_window(qtbot, vault)
    search(qtbot, window, "crate")
    choose(qtbot, window, ids[1])
    press(qtbot, Qt.Key.Key_Delete, Qt.KeyboardModifier.ShiftModifier)
    settle(qtbot, window)
    click(qtbot, *dialogs(window), "Forget 1")
    settle(qtbot, window)
    notice_changes(qtbot, window)

    assert [type(dialog) for dialog in dialogs(window)] == [ReceiptDialog]
    assert window.workspace.page.list.chosen_ids() == [ids[0]]
    assert "medlars" not in shown_text(window)
    assert not window.toast.isVisible()


def test_the_page_of_someone_forgotten_elsewhere_is_left(qtbot, vault):
    add(vault, "Keeps a quokka", "Ottoline")
    window = open_window(qtbot, vault)
    go(qtbot, window, "Ottoline")
    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    notice_changes(qtbot, window)

    assert window.workspace.page.title.text() == "All memories"
    assert "Ottoline" not in [entry.text for entry in window.workspace.sidebar.entries]


def test_a_memory_ends_while_the_window_is_open(qtbot, vault):
    add(vault, "The road is shut", expires=vault.clock() + timedelta(hours=1))
    window = open_window(qtbot, vault)
    assert window.workspace.page.list.ids
    pass_time(vault, hours=2)
    window.workspace.watcher.follow_clock()
    settle(qtbot, window)
    assert window.workspace.page.list.ids == []


def test_a_slow_reload_is_left_to_end_but_not_for_ever(qtbot, vault):
    window = open_window(qtbot, vault)
    watcher, session = window.workspace.watcher, window.workspace.session
    watcher.stop()
    add(vault, "The ferry leaves at six")
    notice_changes(qtbot, window)
    release = threading.Event()
    window.jobs.run(lambda _: release.wait(60), str, owner=window, lane=Lane.READ)
    add(vault, "The bus leaves at seven")
    try:
        with qtbot.assertNotEmitted(session.changed, wait=200):
            watcher.poll_when_caught_up()
        with qtbot.waitSignal(session.changed, timeout=60_000):
            for _ in range(4):
                watcher.poll_when_caught_up()
    finally:
        release.set()

import gc
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QListWidget

from app.beliefs.lifecycle import retire
from app.beliefs.views import MemoryView
from app.errors import VaultLockedError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vault import unlock_vault
from tests.support.desktop import button, click, shown_text
from tests.support.vaults import PASSPHRASE, add, statements
from tests.support.workspace import (
    activate,
    choose,
    dialogs,
    go,
    new_window,
    open_window,
    press,
    search,
    settle,
)
from ui.desktop import theme
from ui.desktop.agents.connect import ConnectDialog
from ui.desktop.theme import Mode
from ui.desktop.window.actions import ALWAYS_ENABLED, Act

CONTROL = Qt.KeyboardModifier.ControlModifier


def every_text(window):
    texts = [w.text() for kind in (QLabel, QLineEdit, QAction) for w in window.findChildren(kind)]
    texts += [field.placeholderText() for field in window.findChildren(QLineEdit)]
    for view in window.findChildren(QListWidget):
        texts += [view.item(row).text() for row in range(view.count())]
    return "\n".join(texts).lower()


def enabled(window):
    return {act for act in Act if window.acts[act].isEnabled()}


def test_locking_leaves_no_text_and_closes_the_vault(qtbot, vault):
    memory_id = add(vault, "Keeps a quokka in the orangery", "Ottoline")
    window = open_window(qtbot, vault)
    go(qtbot, window, "Ottoline")
    search(qtbot, window, "quokka")
    choose(qtbot, window, memory_id)
    window.workspace.session.announced.emit("About the quokka", None)
    press(qtbot, Qt.Key.Key_E)
    settle(qtbot, window)
    [editor] = dialogs(window)
    assert "quokka" in every_text(window)

    activate(qtbot, editor)
    press(qtbot, Qt.Key.Key_L, CONTROL)
    del editor
    settle(qtbot, window)

    assert window.pages.currentWidget() is window.entrance
    assert dialogs(window) == []
    assert "quokka" not in every_text(window)
    assert "ottoline" not in every_text(window)
    gc.collect()
    assert not [one for one in gc.get_objects() if type(one) is MemoryView and one.id == memory_id]
    assert enabled(window) == set(ALWAYS_ENABLED)
    with pytest.raises(VaultLockedError):
        statements(vault)


def test_unlocking_again_opens_each_dialog_once(qtbot, vault):
    memory_id = add(vault, "The gate code changes monthly")
    window = open_window(qtbot, vault)
    click(qtbot, window.workspace.sidebar, "Lock")
    window.entrance.unlock_with(PASSPHRASE)
    settle(qtbot, window)

    assert go(qtbot, window, "All memories").list.ids == [memory_id]
    window.acts[Act.ADD_MEMORY].trigger()
    assert len(dialogs(window)) == 1


def test_locking_does_not_wait_for_running_work(qtbot, vault):
    window = open_window(qtbot, vault)
    release, results = threading.Event(), []
    window.workspace.session.work(lambda _: release.wait(60), results.append)

    window.lock()
    assert window.pages.currentWidget() is window.entrance
    release.set()
    settle(qtbot, window)
    assert results == []


def test_quitting_waits_for_a_change(qtbot, vault):
    memory_id = add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    release = threading.Event()
    window.workspace.session.change(
        lambda progress: release.wait(60) and retire(vault, [memory_id], progress), str
    )

    window.acts[Act.QUIT].trigger()
    assert window.isVisible()
    release.set()
    qtbot.waitUntil(lambda: not window.isVisible())
    with unlock_vault(vault.folder.path, PASSPHRASE) as again:
        assert statements(again, "status:retired") == ["The ferry leaves at six"]


def test_a_slow_change_can_be_cancelled_and_its_rows_return(qtbot, vault):
    ids = [add(vault, f"Crate {number} is in the loft") for number in range(3)]
    window = open_window(qtbot, vault)
    workspace, release = window.workspace, threading.Event()
    window.jobs.run(lambda _: release.wait(60), str, owner=window)
    window.acts[Act.SELECT_ALL].trigger()
    press(qtbot, Qt.Key.Key_Delete)
    assert workspace.page.list.ids == []

    qtbot.waitUntil(workspace.work_strip.isVisible)
    click(qtbot, workspace.work_strip, "Cancel")
    release.set()
    settle(qtbot, window)

    assert sorted(workspace.page.list.ids) == sorted(ids)
    assert "Nothing was changed" in window.toast.label.text()
    assert not workspace.work_strip.isVisible()


def test_the_demo_says_what_it_is_and_is_thrown_away(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("app.demo.throwaway.fill_with_demo", lambda vault, _: add(vault, "A ferry"))
    window = new_window(qtbot, tmp_path / "own", demo=True)
    assert window.demo_preparation.isVisible()
    settle(qtbot, window)
    folder = window.workspace.session.vault.folder.path
    assert "invented" in shown_text(window.workspace.banner)
    assert len(go(qtbot, window, "All memories").list.ids) == 1
    assert Act.CHANGE_PASSPHRASE not in enabled(window)

    click(qtbot, window.workspace.banner, "Leave")
    settle(qtbot, window)
    assert window.entrance.isVisible()
    assert not folder.exists()
    assert not (tmp_path / "own").exists()


def test_making_the_demo_can_be_cancelled(qtbot, tmp_path):
    window = new_window(qtbot, tmp_path / "own")
    window.entrance.demo_requested.emit()
    window.demo_preparation.progress.cancel_button.click()
    settle(qtbot, window)
    assert window.workspace is None
    assert window.entrance.isVisible()


def test_dropping_a_file_starts_an_import(qtbot, vault, tmp_path):
    path = tmp_path / "notes.jsonl"
    path.write_text('{"statement": "The boiler was serviced"}\n')
    window = open_window(qtbot, vault)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(400, 400), Qt.DropAction.CopyAction, data, *how))
    settle(qtbot, window)

    click(qtbot, *dialogs(window), "Import")
    settle(qtbot, window)
    assert window.workspace.page.title.text() == "notes.jsonl"
    assert statements(vault) == ["The boiler was serviced"]


def test_settings_keep_the_appearance_and_no_text(qtbot, vault, tmp_path):
    add(vault, "Keeps a quokka", "Ottoline")
    window = open_window(qtbot, vault)
    go(qtbot, window, "Ottoline").moveSplitter(500, 1)
    search(qtbot, window, "quokka")
    window.acts.appearances[Mode.DARK].trigger()
    window.jobs.wait()
    window.close()

    stored = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "memlens", "window")
    assert {key.split("/")[0] for key in stored.allKeys()} - {"notices"} == {
        "appearance",
        "geometry",
        "splitters",
    }
    assert "quokka" not in Path(stored.fileName()).read_text()
    theme.install(QApplication.instance()).set_mode(Mode.LIGHT)
    again = new_window(qtbot, tmp_path / "other")
    assert theme.install(QApplication.instance()).is_dark
    again.acts.appearances[Mode.SYSTEM].trigger()
    stored.clear()


@pytest.mark.parametrize("act", [act for act in Act if act not in (Act.QUIT, Act.LOCK)])
def test_every_menu_entry_does_something(qtbot, vault, act):
    add(vault, "The ferry leaves at six")
    add(vault, "The bus leaves at seven", "Ottoline")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Ottoline")

    window.acts[act].trigger()
    settle(qtbot, window)
    moved = window.workspace.page is not page
    opened = dialogs(window) or window.help.manual
    assert moved or opened or page.search.field.hasFocus() or page.list.chosen_count()


def test_the_first_window_leaves_room_for_its_title_bar(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.desktop.window.settings.Settings.restore_geometry", lambda *_: False)
    window = new_window(qtbot, tmp_path / "vault")
    assert window.height() <= window.screen().availableSize().height() - 30


def test_an_empty_vault_offers_to_connect_an_agent(qtbot, vault):
    window = open_window(qtbot, vault)
    click(qtbot, window.workspace.page, "Connect an agent")
    settle(qtbot, window)
    assert [type(one) for one in dialogs(window)] == [ConnectDialog]


def test_the_smallest_window_has_room_to_search(qtbot, vault):
    window = open_window(qtbot, vault)
    window.resize(window.minimumSize())
    settle(qtbot, window)
    assert window.workspace.page.search.field.width() >= 170


@pytest.mark.parametrize(("place", "text"), [("Receipts", "Is this"), ("Imported files", "Import")])
@pytest.mark.parametrize("key", [Qt.Key.Key_Tab, Qt.Key.Key_Backtab])
@pytest.mark.parametrize("erased", [False, True])
def test_tab_reaches_the_button_in_a_header(qtbot, vault, place, text, key, erased):
    if erased:
        forget(vault, Target(memory_ids=(add(vault, "The ferry leaves at six"),)))
    window = open_window(qtbot, vault)
    wanted = button(go(qtbot, window, place), text)
    reached = []
    for _ in range(12):
        press(qtbot, key)
        reached.append(QApplication.focusWidget())
    assert reached.count(wanted) > 1

import shutil
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit

from app.agents.link.caller import Caller, host_status
from app.confirming import confirm_passphrase
from app.errors import MemlensError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vault import create_vault
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add
from tests.support.workspace import (
    choose,
    dialogs,
    new_window,
    notice_changes,
    open_window,
    settle,
)
from ui.desktop.jobs import Lane
from ui.desktop.widgets import Dialog, choose_file_to_save
from ui.desktop.window.actions import Act
from ui.desktop.window.settings import Settings


class Clocks:
    def __init__(self, window):
        self.steady = self.wall = 0
        self._idleness = window.hiding.idleness
        self._idleness.clocks = lambda: (self.steady, self.wall)
        self._idleness.start()

    def run(self, minutes, *, wall=None, check=True):
        self.steady += minutes * 60
        self.wall += (minutes if wall is None else wall) * 60
        if check:
            self._idleness.check()


@pytest.fixture
def quokka(vault):
    return add(vault, "Keeps a quokka", "Ottoline")


@pytest.fixture
def window(qtbot, vault, quokka):
    made = open_window(qtbot, vault)
    choose(qtbot, made, quokka)
    return made


def on_screen():
    """What the window system has, whatever the widgets believe."""
    return [one for one in QApplication.topLevelWindows() if one.isVisible()]


def is_blank(window):
    text = shown_text(window.centralWidget())
    only_window = on_screen() == [window.windowHandle()]
    return only_window and "are hidden" in text and not window.pages.isVisible()


def type_passphrase(qtbot, window, passphrase=PASSPHRASE):
    qtbot.keyClicks(window.focusWidget(), passphrase)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    settle(qtbot, window)


def test_it_hides_after_ten_idle_minutes_until_the_passphrase(qtbot, window, quokka):
    page, clocks = window.workspace.page, Clocks(window)
    clocks.run(9)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    clocks.run(9.9)
    assert not window.hiding.hidden
    clocks.run(0.2)
    assert is_blank(window)
    assert window.windowTitle() == "Memlens"

    type_passphrase(qtbot, window, "not the passphrase")
    assert is_blank(window)
    assert "wrong" in shown_text(window)
    type_passphrase(qtbot, window)
    assert window.workspace.page is page
    assert page.list.hasFocus()
    assert "quokka" in shown_text(window)
    clocks.run(10)
    assert is_blank(window)


@pytest.mark.parametrize(("steady", "wall"), [(11, -600), (0, 11)], ids=["set back", "asleep"])
def test_either_clock_is_enough_and_the_waking_key_comes_too_late(window, steady, wall):
    Clocks(window).run(steady, wall=wall, check=False)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    assert is_blank(window)


def test_the_owner_chooses_how_long_or_never(window):
    clocks = Clocks(window)
    window.acts.idle_times[0].trigger()
    clocks.run(100_000)
    assert not window.hiding.hidden
    window.acts.idle_times[1].trigger()
    clocks.run(0.5)
    assert not window.hiding.hidden
    clocks.run(0.5)
    assert window.hiding.hidden
    assert Settings().idle_minutes == 1


def test_dialogs_leave_the_screen_and_come_back_as_they_were(qtbot, window):
    window.acts[Act.ADD_MEMORY].trigger()
    [form] = dialogs(window)
    box = form.findChildren(QPlainTextEdit)[0]
    qtbot.keyClicks(box, "Half a thou")
    chooser = choose_file_to_save(form, "Save", "Ottoline.html", print)
    menu = QMenu(form)
    menu.addAction("Ottoline")
    menu.popup(QPoint(50, 50))
    window.acts.hide_now.trigger()
    assert is_blank(window)

    late = Dialog(window, "Ottoline is gone")
    late.open()
    menu.popup(QPoint(50, 50))
    assert is_blank(window)
    settle(qtbot, window)
    assert QApplication.activeModalWidget() is QApplication.activePopupWidget() is None

    type_passphrase(qtbot, window)
    assert set(on_screen()) == {one.windowHandle() for one in (window, form, chooser, late)}
    assert form.isModal()
    assert late.isModal()
    assert box.toPlainText() == "Half a thou"


def test_no_key_menu_or_drop_gets_round_it(qtbot, window, tmp_path):
    page = window.workspace.page
    window.acts.hide_now.trigger()
    for act in set(Act) - {Act.LOCK, Act.QUIT}:
        if act.key:
            QTest.keySequence(window.windowHandle(), QKeySequence(act.key))
    for key in ("Del", "Shift+Del", "Tab", "Tab", "Tab", "Tab", "E", "Esc"):
        QTest.keySequence(window.windowHandle(), QKeySequence(key))
    (path := tmp_path / "notes.jsonl").write_text('{"statement": "Dropped"}\n')
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(400, 400), Qt.DropAction.CopyAction, data, *how))
    window.presence.tray.inbox_action.trigger()
    settle(qtbot, window)
    assert is_blank(window)
    assert (window.workspace.page, dialogs(window), len(page.list.ids)) == (page, [], 1)
    menus = [menu for menu in window.acts.menus.values() if menu.menuAction().isVisible()]
    offered = [one.text() for menu in menus for one in menu.actions() if one.isVisible()]
    assert list(filter(None, offered)) == ["&Quit", "&Lock"]

    QTest.keySequence(window.windowHandle(), QKeySequence(Act.LOCK.key))
    settle(qtbot, window)
    assert "Your vault is locked" in shown_text(window)
    assert not window.hiding.hidden


def test_the_tray_is_no_way_round_it_and_time_passes_there_too(qtbot, vault, desktop):
    DirectAgent(vault)
    window = open_window(qtbot, vault)
    clocks = Clocks(window)
    for _ in range(2):
        QApplication.sendEvent(window.windowHandle(), QCloseEvent())
        assert not window.isVisible()
        clocks.run(11, check=False)
        window.presence.tray.open_action.trigger()
        settle(qtbot, window)
        assert is_blank(window)
    type_passphrase(qtbot, window)
    assert window.workspace.isVisible()


def test_agents_and_work_go_on_and_a_message_waits(qtbot, vault, window):
    agent, release = DirectAgent(vault), threading.Event()
    session = window.workspace.session
    session.work(lambda _: release.wait(60), lambda _: session.report_change("Ottoline is done"))
    window.acts.hide_now.trigger()
    release.set()
    settle(qtbot, window)
    caller = Caller(vault.folder.path)
    caller.greet(agent.token)
    assert host_status(vault.folder.path).served
    assert is_blank(window)
    window.toast._timer.timeout.emit()
    assert window.toast.label.text() == "Ottoline is done"

    # This question must show, or the window could not be closed.
    QApplication.sendEvent(window.windowHandle(), QCloseEvent())
    [question] = dialogs(window)
    assert question.windowHandle() in on_screen()
    caller.close()


def test_an_erasure_meanwhile_closes_the_dialog_that_quotes_it(qtbot, vault, window, quokka):
    Dialog(window, "Keeps a quokka").open()
    window.acts.hide_now.trigger()
    forget(vault, Target(memory_ids=(quokka,)))
    notice_changes(qtbot, window)
    assert dialogs(window) == []
    assert is_blank(window)


def test_the_demo_has_no_passphrase_to_ask_for(qtbot, vault, tmp_path):
    window = new_window(qtbot, tmp_path / "none")
    window._open(vault, demo=True)
    window.acts.hide_now.trigger()
    assert is_blank(window)
    assert not window.hiding.curtain.passphrase.isVisible()
    click(qtbot, window, "Show them again")
    assert window.workspace.isVisible()


def test_another_vaults_keys_do_not_pass(vault, tmp_path):
    other, _ = create_vault(tmp_path / "other", "the intruder’s own")
    other.close()
    shutil.copy(other.folder.keys, vault.folder.keys)
    with pytest.raises(MemlensError):
        confirm_passphrase(vault, "the intruder’s own")


def test_work_that_needs_the_vault_closed_waits_for_the_last_read(qtbot, vault, window):
    began, release, called = threading.Event(), threading.Event(), []

    def read(_):
        with vault.read():
            began.set()
            release.wait(60)

    window.jobs.run(read, print, owner=window, lane=Lane.READ)
    qtbot.waitUntil(began.is_set)
    window.workspace.session.closing_requested.emit(called.append)
    qtbot.waitUntil(lambda: not window.jobs.changing)
    qtbot.wait(50)
    assert (called, window.workspace) == ([], None)
    release.set()
    qtbot.waitUntil(lambda: called == [window.entrance])

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QLabel

from app.agents.availability.keychain import keep_in_keychain
from app.agents.link.caller import Caller, host_status
from app.review.notices import Frequency
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, pass_time
from tests.support.workspace import dialogs, go, new_window, open_window, settle
from ui.desktop.sidebar import Place, Screen
from ui.desktop.window import MainWindow
from ui.desktop.window.bell import ring
from ui.desktop.window.leaving import LOCKED_IN_TRAY, STILL_IN_TRAY
from ui.desktop.window.tray import MOST_MISSES


@pytest.fixture
def agent(vault):
    return DirectAgent(vault)


def close_by_hand(qtbot, window):
    """As the window manager does it."""
    QApplication.sendEvent(window.windowHandle(), QCloseEvent())
    settle(qtbot, window)


def started_in_tray(qtbot, path):
    window = MainWindow(path)
    qtbot.addWidget(window, before_close_func=lambda closing: closing.jobs.wait())
    window.start_in_tray()
    settle(qtbot, window)
    return window


def served(vault):
    return host_status(vault.folder.path).served


def propose(vault, agent, *numbers):
    for number in numbers:
        agent.remember(f"Crate {number} is kept in the loft")
    pass_time(vault, seconds=10)


def look(qtbot, window):
    window.presence.lookout.look()
    settle(qtbot, window)


def test_closing_keeps_it_in_the_tray_with_no_view(qtbot, vault, agent, desktop):
    memory_id = add(vault, "Keeps a quokka", "Ottoline")
    window = open_window(qtbot, vault)
    window.workspace.session.memory_requested.emit(memory_id)
    settle(qtbot, window)
    assert "quokka" in shown_text(window)

    for _ in range(2):
        close_by_hand(qtbot, window)
        assert not window.isVisible()
        assert not any("quokka" in label.text() for label in window.findChildren(QLabel))
        assert served(vault)
        window.presence.tray.open_action.trigger()
        settle(qtbot, window)
        assert window.isVisible()
        assert go(qtbot, window, "All memories").list.ids == [memory_id]
    assert desktop.messages == [STILL_IN_TRAY]


def test_the_trays_lock_and_quit(qtbot, vault, agent, desktop):
    window = open_window(qtbot, vault)
    tray = window.presence.tray
    close_by_hand(qtbot, window)
    tray.lock_action.trigger()
    settle(qtbot, window)
    assert not served(vault)
    assert not tray.inbox_action.isEnabled()
    assert tray.icon.toolTip() == "Memlens: Locked"
    with qtbot.waitSignal(window.ended):
        tray.quit_action.trigger()


def test_with_no_active_agent_closing_quits(qtbot, vault, desktop):
    window = open_window(qtbot, vault)
    with qtbot.waitSignal(window.ended):
        close_by_hand(qtbot, window)
    assert not served(vault)


def test_with_no_tray_it_asks_while_agents_are_connected(qtbot, vault, agent):
    window = open_window(qtbot, vault)
    with closing(Caller(vault.folder.path)) as caller:
        caller.greet(agent.token)
        close_by_hand(qtbot, window)
        assert "1 agent is connected" in shown_text(*dialogs(window))
        click(qtbot, *dialogs(window), "Cancel")
        assert served(vault)

        close_by_hand(qtbot, window)
        with qtbot.waitSignal(window.ended, timeout=60_000):
            click(qtbot, *dialogs(window), "Quit")
    assert not served(vault)


def test_one_notice_in_the_tray_leads_to_the_inbox(qtbot, vault, agent, desktop):
    window = open_window(qtbot, vault)
    close_by_hand(qtbot, window)
    propose(vault, agent, *range(7))
    look(qtbot, window)
    propose(vault, agent, 8)
    look(qtbot, window)
    assert desktop.messages == [STILL_IN_TRAY, "7 proposals wait for you"]
    assert window.presence.tray.inbox_action.text() == "&Inbox (8)"

    window.presence.tray.icon.messageClicked.emit()
    assert window.isVisible()
    assert window.workspace.place == Place(Screen.INBOX)


def test_with_no_tray_what_came_meanwhile_is_told_in_the_window_once(qtbot, vault, agent):
    vault.clock, clock = lambda: clock().replace(year=2020, day=1), vault.clock
    propose(vault, agent, 1, 2)
    vault.clock = clock
    window = open_window(qtbot, vault)
    assert window.toast.label.text() == "2 proposals wait for you"
    click(qtbot, window.toast, "Open the inbox")
    assert window.workspace.place == Place(Screen.INBOX)

    window.jobs.wait()
    window.close()
    again = new_window(qtbot, vault.folder.path, passphrase=PASSPHRASE)
    settle(qtbot, again)
    assert again.presence.lookout.waiting == 2
    assert not again.toast.isVisible()


def test_no_notice_is_given_of_an_inbox_that_is_in_view(qtbot, vault, agent):
    window = open_window(qtbot, vault)
    window.workspace.go(Place(Screen.INBOX))
    propose(vault, agent, *range(7))
    look(qtbot, window)
    assert window.presence.lookout.waiting == 7
    assert not window.toast.isVisible()
    window.workspace.go(Place(Screen.MEMORIES))
    look(qtbot, window)
    assert not window.toast.isVisible()


def test_a_notice_obeys_the_menu_and_takes_no_undo_away(qtbot, vault, agent):
    window = open_window(qtbot, vault)
    window.acts.frequencies[Frequency.NEVER].trigger()
    propose(vault, agent, 1)
    look(qtbot, window)
    assert not window.toast.isVisible()

    window.toast.show_message("Retired.", str)
    window.acts.frequencies[Frequency.WEEKLY].trigger()
    settle(qtbot, window)
    assert window.toast.label.text() == "Retired."
    window.toast.dismiss()
    look(qtbot, window)
    assert window.toast.label.text() == "1 proposal waits for you"


def test_it_starts_hidden_and_unlocks_from_the_keychain(qtbot, vault, desktop, keychain):
    keep_in_keychain(vault)
    window = started_in_tray(qtbot, vault.folder.path)
    assert served(vault)
    assert (window.isVisible(), window.workspace, desktop.messages) == (False, None, [])


def test_after_lock_the_keychain_is_only_offered(qtbot, vault, keychain):
    keep_in_keychain(vault)
    window = new_window(qtbot, vault.folder.path)
    settle(qtbot, window)
    click(qtbot, window.workspace.sidebar, "Lock")
    settle(qtbot, window)
    assert window.workspace is None

    click(qtbot, window.entrance, "Use the keychain")
    settle(qtbot, window)
    assert window.workspace


def test_a_keychain_that_lost_the_key_is_said(qtbot, vault, desktop, keychain):
    keep_in_keychain(vault)
    keychain.entries.clear()
    window = started_in_tray(qtbot, vault.folder.path)
    assert desktop.messages == [LOCKED_IN_TRAY]
    assert "Type your passphrase" in window.entrance.page.error.text()


@pytest.mark.parametrize("comes_late", [True, False])
def test_it_waits_a_little_for_a_tray(qtbot, vault, desktop, comes_late):
    desktop.has_tray = False
    window = started_in_tray(qtbot, vault.folder.path)
    desktop.has_tray = comes_late
    for _ in range(MOST_MISSES):
        window.presence.tray.check()
    assert window.isVisible() == window.isMinimized() == (not comes_late)


def test_with_no_vault_there_is_nothing_to_hide(qtbot, tmp_path, desktop):
    assert started_in_tray(qtbot, tmp_path / "vault").isVisible()


def test_a_second_start_brings_it_out_of_the_tray(qtbot, vault, desktop, tmp_path):
    window = started_in_tray(qtbot, vault.folder.path)
    assert not ring(tmp_path / "another")
    with ThreadPoolExecutor(1) as second:
        answered = second.submit(ring, vault.folder.path, 60)
        qtbot.waitUntil(answered.done, timeout=90_000)
    assert answered.result()
    assert window.isVisible()
    assert not ring(vault.folder.path)

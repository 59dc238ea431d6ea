import threading
from contextlib import closing

import pytest

from app.agents.link.caller import Caller, ask_to_lock, host_status
from app.agents.link.host import Host
from app.agents.registry import pause_agent
from app.errors import VaultLockedError
from app.vault import unlock_vault
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, statements
from tests.support.workspace import dialogs, go, new_window, notice_changes, open_window, settle
from ui.desktop.window.actions import Act

PATIENCE = 60_000


@pytest.fixture
def agent(vault):
    return DirectAgent(vault)


@pytest.fixture
def caller(vault):
    with closing(Caller(vault.folder.path)) as made:
        yield made


def foot(window):
    window.presence.hosting.look()
    return window.workspace.sidebar.state.text()


def count(window, name):
    return next(entry.count for entry in window.workspace.sidebar.entries if entry.text == name)


def test_a_proposal_over_the_socket_appears_by_itself(qtbot, vault, agent, caller):
    memory_id = add(vault, "The bus leaves at seven")
    pause_agent(vault, DirectAgent(vault, "Resting").id)
    window = open_window(qtbot, vault)
    assert foot(window) == "● Unlocked, no agents connected right now"
    assert count(window, "Agents") == 1

    caller.call(agent.request("remember", statement="The loft key hangs by the door"))
    caller.call(agent.request("request_change", id=memory_id, action="retire", reason="Ended"))
    qtbot.waitUntil(lambda: count(window, "Inbox") == 2, timeout=PATIENCE)
    assert foot(window) == "● Unlocked, 1 agent connected"


def test_locking_stops_answers_before_running_work_has_ended(qtbot, vault, agent, caller):
    window = open_window(qtbot, vault)
    asking = agent.request("load_checkpoint", thread="loft")
    caller.call(asking)
    release = threading.Event()
    window.workspace.session.work(lambda _: release.wait(60), str)

    window.lock()
    try:
        assert statements(vault) == []
        with pytest.raises(VaultLockedError):
            caller.call(asking)
        queued = caller.call(agent.request("remember", statement="The ferry leaves at six"))
    finally:
        release.set()
    assert queued["status"] == "queued"

    window.entrance.unlock_with(PASSPHRASE)
    settle(qtbot, window)
    assert count(window, "Inbox") == 1
    assert host_status(vault.folder.path).host == "window"


def test_the_lock_command_locks_the_window(qtbot, vault):
    window = open_window(qtbot, vault)
    assert ask_to_lock(vault.folder.path)
    qtbot.waitUntil(lambda: window.workspace is None, timeout=PATIENCE)
    settle(qtbot, window)
    with pytest.raises(VaultLockedError):
        statements(vault)


def test_it_stands_by_and_takes_over(qtbot, vault):
    with unlock_vault(vault.folder.path, PASSPHRASE) as served:
        other = Host(served, str, kind="serve")
        assert other.start()
        window = open_window(qtbot, vault)
        assert "another Memlens" in foot(window)
        other.stop()
    qtbot.waitUntil(lambda: "no agents connected" in foot(window), timeout=PATIENCE)
    assert host_status(vault.folder.path).host == "window"


def test_a_failure_to_host_is_said_and_the_window_goes_on(qtbot, vault):
    memory_id = add(vault, "The ferry leaves at six")
    vault.folder.host_lock.mkdir()
    window = open_window(qtbot, vault)
    assert "Agents cannot reach the vault" in window.toast.label.text()
    assert "cannot reach" in foot(window)
    assert window.workspace.page.list.ids == [memory_id]


def test_the_demo_answers_nobody(qtbot, vault, monkeypatch):
    monkeypatch.setattr("ui.desktop.window.main_window.demo_vault", lambda _: vault)
    window = new_window(qtbot, vault.folder.path.parent / "own", demo=True)
    settle(qtbot, window)
    assert window.workspace.session.demo
    assert foot(window) == "● Demo vault"
    assert not host_status(vault.folder.path).served
    assert not window.acts[Act.CONNECT].isEnabled()


def test_a_flood_is_one_reload_and_leaves_the_owners_question_standing(qtbot, vault, agent):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    go(qtbot, window, "Inbox")
    window.workspace.watcher.stop()
    window.acts[Act.UNDO].trigger()
    settle(qtbot, window)
    [question] = dialogs(window)
    reloads = []
    window.workspace.session.changed.connect(lambda: reloads.append(1))

    for number in range(20):
        agent.remember(f"Crate {number} is kept in the loft")
    notice_changes(qtbot, window)
    notice_changes(qtbot, window)
    assert (len(reloads), count(window, "Inbox")) == (1, 20)

    question.accept()
    settle(qtbot, window)
    assert statements(vault) == []

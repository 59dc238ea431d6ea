"""Windows, commands, a server and agents on one vault at once, each a real process."""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from app.agents.link.caller import host_status
from app.agents.registry import Access, add_agent
from app.backups.making import back_up
from app.vault import unlock_vault
from store.backups import managed_backups
from tests.faults.invented import invented
from tests.faults.soundness import assert_sound, decrypted, stored
from tests.support.agents import MEMLENS, ROOT, serving
from tests.support.commands import environment
from tests.support.vaults import PASSPHRASE, add
from tests.support.workspace import notice_changes, open_window, settle

PATIENCE = 240


class Crowd:
    """The test's own window goes on handling events while it waits for the others."""

    def __init__(self, qtbot, vault, stack):
        self._qtbot, self._vault, self._stack = qtbot, vault, stack
        self._pool = stack.enter_context(ThreadPoolExecutor(12))
        self._members, self.acknowledged = [], []

    def join(self, role, secret):
        arguments = ["-m", "tests.faults.crowd_member", role, self._vault.folder.path, secret]
        member = self._start([sys.executable, *arguments])
        self._members.append((member, self._pool.submit(member.stdout.readline)))

    def join_agents(self, count):
        for number in range(count):
            self.join("agent", add_agent(self._vault, f"Agent {number}", Access()).token)

    def wait_until_all_write(self):
        for member, first in self._members:
            line = self._awaited(first)
            assert line, member.stderr.read()
            self.acknowledged.append(line.strip())

    def run(self, *commands):
        """All at once. Gives their JSON."""
        started = [self._start([*MEMLENS, *map(str, command), "--json"]) for command in commands]
        return [json.loads(self._output(process)) for process in started]

    def disperse(self):
        for member, _ in self._members:
            member.stdin.close()
            member.stdin = None
        for member, _ in self._members:
            # Not left to communicate(), which skips what readline() has buffered.
            self.acknowledged += self._awaited(self._pool.submit(member.stdout.read)).splitlines()
            assert member.wait(PATIENCE) == 0, member.stderr.read()

    def _start(self, command):
        variables = {**os.environ, **environment(self._vault), "PYTHONPATH": str(ROOT)}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(command, env=variables, text=True, **pipes)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def _output(self, process):
        out, err = self._awaited(self._pool.submit(process.communicate))
        assert process.returncode == 0, (out, err)
        return out

    def _awaited(self, future):
        self._qtbot.waitUntil(future.done, timeout=PATIENCE * 1000)
        return future.result()


@pytest.fixture
def crowd(qtbot, vault):
    with ExitStack() as stack:
        yield Crowd(qtbot, vault, stack)


def times_stored(vault):
    return Counter(statement for statement, _ in stored(vault).elements())


def test_two_windows_commands_and_eight_agents_store_each_write_once(qtbot, vault, crowd):
    doomed, waiting, typed = invented("owner", 3)
    doomed_id, waiting_id = add(vault, doomed), add(vault, waiting, review=True)
    keys, window = vault.keys, open_window(qtbot, vault)
    crowd.join("window", PASSPHRASE)
    crowd.join_agents(8)
    crowd.wait_until_all_write()
    assert host_status(vault.folder.path).agents == 8

    *_, receipt, backup = crowd.run(
        ["add", typed], ["approve", waiting_id], ["forget", doomed_id, "--yes"], ["backup"]
    )
    crowd.disperse()

    assert receipt["verified"]
    assert backup["path"] in [str(one.path) for one in managed_backups(vault.folder)]
    assert times_stored(vault) == Counter([waiting, typed, *crowd.acknowledged])
    notice_changes(qtbot, window)
    assert waiting_id in window.workspace.page.list.ids
    assert doomed_id not in window.workspace.page.list.ids
    window.lock()
    settle(qtbot, window)
    with unlock_vault(vault.folder.path, PASSPHRASE) as again:
        assert_sound(again)
    plain = decrypted(vault.folder, keys)
    assert [one.split()[-1].encode() in plain for one in (doomed, typed)] == [False, True]


def test_a_new_key_locks_the_window_and_the_server_and_agents_lose_nothing(qtbot, vault, crowd):
    old = vault.keys.database
    with serving(vault) as server:
        window = open_window(qtbot, vault)
        crowd.join_agents(2)
        crowd.wait_until_all_write()
        crowd.run(["replace-key"])
        assert (window.workspace, server.wait(PATIENCE)) == (None, 0)
    crowd.disperse()
    with unlock_vault(vault.folder.path, PASSPHRASE) as again:
        assert again.keys.database != old
        assert times_stored(again) == Counter(crowd.acknowledged)
        assert_sound(again)


def test_a_restore_locks_the_window_and_the_server(qtbot, vault, crowd):
    early, late = invented("owner", 2)
    add(vault, early)
    backup = back_up(vault).path
    add(vault, late)
    with serving(vault) as server:
        window = open_window(qtbot, vault)
        crowd.run(["restore", backup, "--yes"])
        assert (window.workspace, server.wait(PATIENCE)) == (None, 0)
    with unlock_vault(vault.folder.path, PASSPHRASE) as again:
        assert times_stored(again) == {early: 1}
        assert_sound(again)

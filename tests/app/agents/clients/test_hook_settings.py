import json
import subprocess
import sys

import pytest

from app.agents.clients import hooks
from app.agents.clients.catalogue import find_program
from app.agents.clients.hooks import HookSettings, hook_entry
from app.agents.clients.settings_file import SettingsChangedError
from app.agents.clients.status import client_status
from app.agents.connecting import connect, plan_connection
from app.agents.disconnecting import disconnect, plan_disconnection
from app.agents.protocol import HookEvent
from app.agents.registry import list_agents
from app.errors import NotFoundError
from app.vocabulary import Client
from tests.support.commands import run
from tests.support.computer import write

CLAUDE = Client.CLAUDE_CODE
THEIRS = {
    "model": "opus",
    "hooks": {
        "SessionStart": [
            {
                "matcher": "startup",
                "hooks": [{"type": "command", "command": "hush", "timeout": 0.5}],
            },
            {"hooks": [{"type": "command", "command": "memlens hook session-start | tee 'log"}]},
        ],
        "Stop": [],
    },
}


@pytest.fixture
def file(home):
    return home / ".claude" / "settings.json"


def set_up(vault, **options):
    plan = plan_connection(vault, CLAUDE, **options)
    return plan, connect(vault, plan)


def installed(vault):
    return client_status(CLAUDE, vault.folder.path).hooks


def test_they_join_other_hooks_once_and_leave_them_as_they_were(vault, file):
    write(file, before := json.dumps(THEIRS, indent=2))

    plan, done = set_up(vault)

    assert installed(vault) and done.hooks_backup.read_text() == before
    assert "2 other hooks" in plan.hooks.change.summary
    assert "hush" not in str(plan.hooks.change.diff)
    after = file.read_text()
    starts = json.loads(after)["hooks"]["SessionStart"]
    assert starts[:2] == THEIRS["hooks"]["SessionStart"] and "matcher" not in starts[2]
    assert plan.token not in after

    assert set_up(vault)[0].hooks.change is None and file.read_text() == after
    assert disconnect(vault, plan_disconnection(vault, CLAUDE)).hooks_removed
    assert file.read_text() == before


def test_they_can_be_left_out_gained_and_dropped(vault, file):
    set_up(vault, hooks=False)
    assert installed(vault) is False and not file.exists()
    set_up(vault)
    assert installed(vault)
    set_up(vault, hooks=False)
    assert json.loads(file.read_text()) == {}


def test_the_preview_says_that_conversations_are_read(vault, home):
    shown = run(vault, "connect", "claude-code", "--dry-run", plain=True).out
    assert "reads the conversation" in shown and "+ PreCompact: " in shown
    without = run(vault, "connect", "claude-code", "--dry-run", "--no-hooks").json
    assert (without["hooks"], without["hooks_diff"]) == (False, [])
    assert list(home.iterdir()) == []


def test_those_of_a_memlens_that_moved_are_replaced_also_in_a_shared_group(vault, file):
    old = {"command": "'/old place/memlens' hook session-end --settings /x.json || true"}
    write(file, json.dumps({"hooks": {"SessionEnd": [{"hooks": [old, {"command": "bell"}]}, 7]}}))
    set_up(vault)
    ours = {"hooks": [hook_entry(HookEvent.END, find_program(CLAUDE))]}
    groups = json.loads(file.read_text())["hooks"]["SessionEnd"]
    assert groups == [{"hooks": [{"command": "bell"}]}, 7, ours]


@pytest.mark.parametrize("text", ["{", '{"hooks": []}', '{"hooks": {"PreCompact": {}}}'])
def test_a_file_that_cannot_be_changed_costs_only_the_hooks(vault, file, text):
    write(file, text)
    plan, _ = set_up(vault)
    assert "hooks are left out" in plan.warnings[-1] and installed(vault) is False
    done = disconnect(vault, plan_disconnection(vault, CLAUDE))
    assert done.removed and "by hand" in done.problem and file.read_text() == text


def test_a_file_that_changed_meanwhile_leaves_nothing_half_done(vault, file):
    plan = plan_connection(vault, CLAUDE)
    write(file, "{}")
    with pytest.raises(SettingsChangedError):
        connect(vault, plan)
    assert not plan.program.file.exists() and list_agents(vault) == []


def test_another_vault_cannot_remove_them(vault, open_new_vault):
    set_up(vault)
    with pytest.raises(NotFoundError):
        plan_disconnection(open_new_vault(), CLAUDE)


def test_hooks_that_are_switched_off_are_mentioned(vault, file):
    write(file, '{"disableAllHooks": true}')
    assert "disableAllHooks" in plan_connection(vault, CLAUDE).warnings[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="It runs sh.")
def test_odd_paths_arrive_whole_and_status_2_does_not(vault, home, monkeypatch):
    folder = home / "Ida's $HOME `x` dir"
    script = write(folder / "memlens", '#!/bin/sh\nprintf "%s\\n" "$@"\nexit 2\n')
    script.chmod(0o700)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder))
    monkeypatch.setattr(hooks, "own_command", lambda: (str(script),))
    set_up(vault)

    [group] = json.loads((folder / "settings.json").read_text())["hooks"]["PreCompact"]
    said = subprocess.check_output(group["hooks"][0]["command"], shell=True, text=True, timeout=30)

    assert said.splitlines() == ["hook", "pre-compact", "--settings", f"{folder}/.claude.json"]


@pytest.mark.parametrize("git", [None, "git.exe"])
def test_on_windows_it_is_written_for_the_shell_that_is_there(file, monkeypatch, git):
    monkeypatch.setattr(hooks, "own_command", lambda: (r"C:\Program Files\memlens.exe",))
    monkeypatch.setattr(hooks.shutil, "which", lambda _: git)
    program = find_program(CLAUDE)
    entries = {event: [{"hooks": [hook_entry(event, program, "win32")]}] for event in HookEvent}
    write(file, json.dumps({"hooks": entries}))

    entry = hook_entry(HookEvent.END, program, "win32")
    start = "'C:/Program Files/memlens.exe' hook" if git else r"& 'C:\Program Files\memlens.exe' "
    assert entry["command"].startswith(start) and ("shell" in entry) == (not git)
    assert HookSettings.read(program).installed

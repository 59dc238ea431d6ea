import json
import os
import signal
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from app.agents.availability.keychain import keep_in_keychain
from app.agents.link.caller import Caller, host_status
from app.agents.link.signs import published_address
from app.agents.protocol import Request
from app.agents.registry import Access, add_agent
from app.vocabulary import Tool
from tests.support.agents import MEMLENS, ROOT, connected, serving
from tests.support.commands import environment, run
from tests.support.computer import keychain  # noqa: F401
from tests.support.hosts import eventually
from tests.support.vaults import PASSPHRASE
from tests.ui.cli.test_process import on_terminal

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
STATEMENT = "Cedar’s reports always use metric units"


@pytest.fixture
def token(vault):
    return add_agent(vault, "Scribe", Access(projects=("Cedar",))).token


def status(vault):
    return run(vault, "status", passphrase=None).json


def test_from_locked_to_served_and_back_on_one_connection(vault, token):
    with connected(vault, token) as agent:
        queued = agent.call("remember", statement=STATEMENT)
        assert queued["status"] == "queued"
        assert (status(vault)["served"], status(vault)["queued"]) == (False, 1)
        assert "Locked" in run(vault, "status", plain=True).out

        with serving(vault) as server:
            assert agent.call("proposal_status", id=queued["id"])["status"] == "pending"
            assert agent.call("recall", query="Cedar metric units")["outcome"] == "not_found"
            now = status(vault)
            assert (now["host"], now["agents"], now["queued"], now["waiting"]) == ("serve", 1, 0, 1)
            assert "1 agent connected" in run(vault, "status", plain=True).out
            run(vault, "approve", "--all")
            [memory] = agent.call("recall", query="Cedar metric units")["memories"]
            assert memory["statement"] == STATEMENT

            second = run(vault, "serve", passphrase=None)
            assert (second.code, second.json["error"]["code"]) == (1, "already_served")
            assert run(vault, "lock", passphrase=None).json == {"locked": True, "was_served": True}
            assert "locked" in agent.error("recall", query="Cedar metric units")
            assert (server.wait(120), server.stdout.read()) == (0, b"")
    assert run(vault, "lock").json["was_served"] is False


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_ends_it_cleanly(vault, name):
    with serving(vault) as server:
        socket = Path(published_address(vault.folder))
        server.send_signal(getattr(signal, name))
        assert (server.wait(120), server.stderr.read()) == (0, b"No longer serving agents.\n")
    assert not (socket.parent.exists() or vault.folder.host_address.exists())


@posix_only
def test_after_a_kill_writes_are_queued_and_the_next_server_clears_up(vault, token):
    with serving(vault) as server:
        stale = Path(published_address(vault.folder))
        server.kill()
        server.wait()
    with closing(Caller(vault.folder.path)) as caller:
        request = Request(token, Tool.REMEMBER, {"statement": STATEMENT})
        assert caller.call(request)["status"] == "queued"
    assert stale.exists()
    with serving(vault):
        assert not stale.parent.exists()
        assert status(vault)["waiting"] == 1


def test_a_detached_server_outlives_its_starter_and_is_not_told_the_passphrase(vault):
    starter = subprocess.run(
        [*MEMLENS, "serve", "--detach", "--json"],
        env={**os.environ, **environment(vault), "PYTHONPATH": str(ROOT)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=120,
    )
    pid = json.loads(starter.stdout)["pid"]
    try:
        assert (starter.returncode, starter.stderr, status(vault)["pid"]) == (0, b"", pid)
        if Path("/proc/self").exists():
            assert os.getsid(pid) == pid
            seen = b"".join(Path(f"/proc/{pid}/{n}").read_bytes() for n in ("cmdline", "environ"))
            assert PASSPHRASE.encode() not in seen
            assert vault.keys.master.hex().encode() not in seen
        assert run(vault, "lock").json["was_served"]
        eventually(lambda: not host_status(vault.folder.path).served)
    except BaseException:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
        raise


@posix_only
def test_detaching_asks_first_and_survives_its_terminal(vault):
    try:
        with on_terminal(vault, "serve", "--detach", passphrase=None) as terminal:
            terminal.answer("Passphrase: ", PASSPHRASE + "\n")
            code, shown = terminal.finish()
        assert (code, "Serving" in shown, status(vault)["host"]) == (0, True, "serve")
    finally:
        run(vault, "lock")


@pytest.mark.usefixtures("keychain")
def test_the_keychain_stands_in_for_the_passphrase(vault):
    keep_in_keychain(vault)
    try:
        assert run(vault, "serve", "--detach", passphrase=None).json["served"]
        assert status(vault)["host"] == "serve"
    finally:
        run(vault, "lock")


def test_a_detached_server_s_failure_reaches_its_starter(vault):
    vault.folder.host_address.mkdir()
    result = run(vault, "serve", "--detach")
    assert (result.code, result.json["error"]["code"]) == (1, "storage")
    assert "host.json" in result.err


def test_nothing_is_served_without_the_passphrase_or_a_vault(vault, tmp_path):
    for passphrase, code in ((None, "no_passphrase"), ("not the one", "wrong_passphrase")):
        assert run(vault, "serve", "--detach", passphrase=passphrase).json["error"]["code"] == code
    for command in ("serve", "status", "lock"):
        assert run(tmp_path / "none", command).json["error"]["code"] == "no_vault"

"""`memlens hook` as a real process. However it goes, it ends with status 0."""

import json
import os
import subprocess
import sys
import threading

import pytest

from app.agents.link import decode_request, hooking
from app.agents.link.hooking import Credentials, find_credentials, hand_in, opening_brief
from app.agents.link.host import Host
from app.agents.protocol import LimitError
from app.agents.registry import revoke_agent
from store.drop import Drop
from tests.support.agents import ROOT
from tests.support.computer import home, write  # noqa: F401
from tests.support.hooks import Transcript
from tests.support.hosts import RecordingService
from tests.support.service import DirectAgent
from tests.support.vaults import add
from ui.mcp import hooks


@pytest.fixture
def session(home):  # noqa: F811
    return Transcript(home, home / "shop")


@pytest.fixture
def start(vault, session):
    def start_hook(*arguments, before="", **variables):
        code = f"{before}\nfrom ui.launch import main\nmain()"
        known = {"MEMLENS_VAULT": str(vault.folder.path), "MEMLENS_TOKEN": "good"}
        return subprocess.Popen(
            [sys.executable, "-P", "-c", code, *arguments],
            env={**os.environ, "PYTHONPATH": str(ROOT), **known, **variables},
            cwd=session.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    return start_hook


@pytest.fixture
def hook(start, session):
    def run(*arguments, given=None, **options):
        given = json.dumps(session.event("Other")).encode() if given is None else given
        with start(*arguments, **options) as process:
            said, complaint = process.communicate(given, timeout=60)
        assert process.returncode == 0 and b"Traceback" not in complaint
        return said.decode(), complaint.decode()

    return run


@pytest.fixture
def serve(vault):
    hosts = []

    def serve_with(service=None):
        hosts.append(Host(vault, lambda: None, service=service))
        assert hosts[-1].start()

    yield serve_with
    for host in hosts:
        host.stop()


def queued(vault):
    return [decode_request(one.content) for one in Drop(vault.folder).waiting(vault.keys.drop)]


@pytest.mark.parametrize(
    "given", [b"", b"\xff\x00junk", b"[" * 100_000, b'{"transcript_path": 7, "cwd": []}']
)
def test_input_that_makes_no_sense(vault, hook, given):
    said, complaint = hook("hook", "pre-compact", given=given)
    assert said == "" and "no transcript_path" in complaint and not queued(vault)


@pytest.mark.parametrize("arguments", [[], ["stop", "--nonsense"], ["--settings"]])
def test_arguments_that_make_no_sense(hook, arguments):
    said, complaint = hook("hook", *arguments)
    assert said == "" and "Name the event" in complaint


def test_no_vault_no_token_and_a_drop_that_cannot_be_written(vault, hook, home):  # noqa: F811
    assert "no vault" in hook("--vault", str(home / "none"), "hook", "session-end", "--odd")[1]
    assert "no token" in hook("hook", "session-start", MEMLENS_TOKEN="")[1]
    vault.folder.drop.rmdir()
    write(vault.folder.drop, "")
    said, complaint = hook("hook", "pre-compact")
    assert said == "" and "Could not write" in complaint


def test_input_that_is_never_closed(vault, start, session):
    with start("hook") as ending, start("hook", "session-start") as starting:
        ending.stdin.write(json.dumps(session.event("SessionEnd")).encode())
        ending.stdin.flush()
        assert (ending.wait(60), starting.wait(60)) == (0, 0)
        assert starting.stdout.read().decode() == hooks.LOCKED + "\n"
    [request] = queued(vault)
    assert request.arguments == session.request("good").arguments


def test_a_host_that_hangs_holds_up_nothing(vault, hook, serve):
    service, released = RecordingService(), threading.Event()
    service.reply = lambda _: {"released": released.wait(60)}
    serve(service)
    try:
        hurry = "import ui.mcp.hooks; ui.mcp.hooks.PATIENCE_SECONDS = 1"
        assert hook("hook", "session-start", before=hurry)[0] == hooks.BUSY + "\n"
        assert hook("hook", "session-end") == ("", "") and len(queued(vault)) == 1
    finally:
        released.set()


def test_it_is_light_prints_any_script_and_stops_once_revoked(vault, hook, serve):
    agent = DirectAgent(vault)
    add(vault, "林小雨负责用户身份验证")
    serve()
    heavy = (
        "import sys; sys.modules.update(dict.fromkeys(['PySide6', 'sqlalchemy', 'mcp', 'click']))"
    )
    options = {"before": heavy, "MEMLENS_TOKEN": agent.token, "PYTHONIOENCODING": "ascii"}
    assert "林小雨" in hook("hook", "session-start", **options)[0]
    revoke_agent(vault, agent.id)
    said, complaint = hook("hook", "session-start", **options)
    assert said == "" and "revoked" in complaint


def test_a_brief_that_is_too_long_is_asked_for_again(vault, serve, session, monkeypatch):
    for word in ("oak", "elm", "ash", "fir", "yew", "bay"):
        add(vault, f"The {word} shelf holds " + f"{word} planks and " * 12 + "nothing more")
    monkeypatch.setattr(hooking, "LONGEST_BRIEF", 800)
    serve()
    text = opening_brief(
        Credentials(vault.folder.path, DirectAgent(vault).token), session.folder, 60
    )
    assert len(text) <= 800 and 0 < text.count("shelf") == text.count("nothing more") < 6


def test_sessions_leave_room_in_the_drop(vault, session, monkeypatch):
    monkeypatch.setattr(hooking, "MOST_QUEUED", 1)
    credentials = Credentials(vault.folder.path, "good")
    hand_in(credentials, session.path, session.folder)
    with pytest.raises(LimitError):
        hand_in(credentials, session.path, session.folder)


def test_the_named_settings_come_before_the_environment(home, monkeypatch):  # noqa: F811
    variables = {"MEMLENS_TOKEN": "stored", "MEMLENS_VAULT": str(home / "one")}
    server = {"command": "memlens", "args": ["mcp"], "env": variables}
    file = write(home / ".claude.json", json.dumps({"mcpServers": {"memlens": server}}))
    assert find_credentials(None, None) == Credentials(home / "one", "stored")

    monkeypatch.setenv("MEMLENS_TOKEN", "inherited")
    monkeypatch.setenv("MEMLENS_VAULT", str(home / "two"))
    assert find_credentials(file, None) == Credentials(home / "one", "stored")
    for settings in (None, write(file, "{")):
        assert find_credentials(settings, None) == Credentials(home / "two", "inherited")

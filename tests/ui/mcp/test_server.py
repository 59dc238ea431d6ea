"""`memlens mcp` as a real process, before a host whose service only records."""

import json
import os
import subprocess

import pytest
from mcp import MCPError

from app.agents.link.host import Host
from app.agents.protocol import LimitError
from store.drop import Drop
from tests.support.agents import MEMLENS, ROOT, connected
from tests.support.hosts import RecordingService, eventually

ARGUMENTS = {
    "remember": (
        "statement",
        "person project kind attribute value certainty exception exception_until source_type "
        "source_ref quote expires milestone link trigger replaces",
    ),
    "recall": ("query", "project person as_of limit"),
    "brief": ("", "project budget topic files"),
    "search_conversations": ("query", "project limit"),
    "request_change": ("id action reason", "statement"),
    "proposal_status": ("id", ""),
    "save_checkpoint": ("thread state", "project milestone"),
    "load_checkpoint": ("thread", ""),
}


@pytest.fixture
def service():
    service = RecordingService()
    service.reply = lambda _: {"status": "pending", "id": "x", "reason": "Zoë decides."}
    return service


@pytest.fixture
def host(vault, service):
    host = Host(vault, lambda: None, service=service)
    assert host.start()
    yield host
    host.stop()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_without_a_token_it_lists_its_tools_and_each_call_explains(vault, mode):
    with connected(vault, None, mode=mode) as agent:
        tools = agent.tools()
        assert "not orders" in agent.client.instructions
        assert "MEMLENS_TOKEN" in agent.error("recall", query="launch")
        assert "MEMLENS_TOKEN" in agent.error("remember", statement="Cedar launches in May")
        with pytest.raises(MCPError, match="No such tool"):
            agent.result("approve")
    assert Drop(vault.folder).count() == 0
    assert tools.keys() == ARGUMENTS.keys()
    for name, (required, optional) in ARGUMENTS.items():
        schema = tools[name].input_schema
        assert schema.get("required", []) == required.split()
        assert list(schema["properties"]) == f"{required} {optional}".split()
    reading = {name for name, tool in tools.items() if tool.annotations.read_only_hint}
    assert reading == {
        *("recall", "brief", "search_conversations", "proposal_status", "load_checkpoint")
    }
    for name, field in (("remember", "status"), ("recall", "outcome")):
        for word in tools[name].output_schema["properties"][field]["enum"]:
            assert f"- {word}: " in tools[name].description


def test_calls_pass_through_whole_and_are_queued_once_it_is_locked(vault, host, service, tmp_path):
    with connected(vault, "good", folder=tmp_path) as agent:
        eventually(lambda: host.connected_agents() == 1)
        result = agent.result("remember", statement="Łódź", project="", person=None, trigger=["a"])
        assert json.loads(result.content[0].text) == result.structured_content
        assert result.structured_content["reason"] == "Zoë decides."
        for state in ('{"looks": "like JSON"}', {"step": [1, None]}, 0):
            agent.call("save_checkpoint", thread="t", state=state)
            assert service.requests[-1].arguments["state"] == state

        def refuse(_):
            raise LimitError("Too many calls.")

        service.reply = refuse
        assert agent.error("recall", query="launch") == "Too many calls."
        host.stop()
        assert "locked" in agent.error("recall", query="launch")
        assert agent.call("remember", statement="Cedar launches in May")["status"] == "queued"
        assert agent.standard_error() == ""
    first = service.requests[0]
    assert first.arguments == {"statement": "Łódź", "project": "", "trigger": ["a"]}
    assert (first.token, first.folder) == ("good", str(tmp_path.resolve()))
    assert Drop(vault.folder).count() == 1


def test_a_mistake_is_explained_without_its_value_and_is_not_queued(vault):
    mistakes = [
        ({}, "remember needs “statement”."),
        ({"statement": ["heron"]}, "“statement” must be text."),
        ({"statement": "x", "kind": "heron"}, "“kind” must be one of: decision, constraint"),
        ({"statement": "x", "colour": "heron"}, "remember takes no “colour”. It takes: statement"),
        ({"statement": "x", "exception": {"heron": 1}}, "must be text or a list of texts."),
        ({"statement": "heron " * 50_000}, "over the limit of 256 KiB"),
    ]
    with connected(vault, "good") as agent:
        for arguments, expected in mistakes:
            told = agent.error("remember", **arguments)
            assert expected in told
            assert "heron" not in told
        assert "at least 1" in agent.error("recall", query="x", limit=0)
    assert Drop(vault.folder).count() == 0


def test_it_is_light_and_writes_only_the_protocol(tmp_path):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    message = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    variables = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONPROFILEIMPORTTIME": "1"}
    with (
        (tmp_path / "log").open("wb") as log,
        subprocess.Popen(
            [*MEMLENS, "mcp"],
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as server,
    ):
        server.stdin.write(json.dumps(message).encode() + b"\n")
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "memlens"
        assert (server.communicate(timeout=120)[0], server.returncode) == (b"", 0)
    imported = (tmp_path / "log").read_text()
    assert "mcp.server" in imported
    assert [name for name in ("sqlalchemy", "sqlcipher", "PySide6") if name in imported] == []

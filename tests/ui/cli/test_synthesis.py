# ruff: noqa: F811
from tests.support.commands import run
from tests.support.model_server import CLEAR, UNCLEAR, server, talk  # noqa: F401


def test_naming_running_and_turning_off(vault, server):
    talk(vault, UNCLEAR)
    assert "synthesis use" in run(vault, "synthesis", "run").json["error"]["message"]
    assert run(vault, "synthesis", "models", server.address).json["models"] == ["finch:1b", "wren"]
    assert "finch:1b and wren" in run(vault, "synthesis", "use", server.address, plain=True).err
    server.listing = {"data": [{"id": "wren"}]}
    status = run(vault, "synthesis", "use", server.address).json
    assert (status["model"], status["on_this_computer"], status["unseen"]) == ("wren", True, 1)

    server.answers = [lambda request: request.send(b"", 500), f"Notes:\n[1] {CLEAR}"]
    failed = run(vault, "synthesis", "run")
    assert (failed.code, failed.json["error"]["code"]) == (1, "language_model")
    assert "1 conversation is still to be read" in failed.json["error"]["message"]
    done = run(vault, "synthesis", "run", "talk").json
    assert [one["source_type"] for one in done["memories"]] == ["inferred"]
    assert (done["discarded"], done["left"]) == ({"uncited": 1}, 0)
    assert run(vault, "synthesis", "off").json["on"] is False


def test_another_computer_needs_the_flag(vault):
    naming = ("synthesis", "use", "models.example", "wren")
    refused = run(vault, *naming, plain=True)
    assert refused.code == 1
    assert "--allow-remote" in refused.err
    assert run(vault, "synthesis", "status").json["on"] is False
    agreed = run(vault, *naming, "--allow-remote")
    assert "unencrypted" in agreed.err
    assert agreed.json["on_this_computer"] is False

import pytest

from app.agents.protocol import NotAllowedError, Request
from app.agents.service import Service
from app.errors import MemlensError
from app.vocabulary import Tool
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes


def recalled(vault, token, query):
    reply = Service(vault).answer(Request(token, Tool.RECALL, {"query": query}))
    return [memory["statement"] for memory in reply["memories"]]


def test_a_token_reads_what_was_granted_until_it_is_paused_renewed_or_revoked(vault):
    add(vault, "The launch is in May", project="Cedar")
    add(vault, "The launch is in June", project="Birch")
    token = run(vault, "agent", "add", "Scout", "--project", "Cedar").json["token"]
    assert recalled(vault, token, "launch") == ["The launch is in May"]

    assert run(vault, "agent", "pause", "scout").json["state"] == "paused"
    with pytest.raises(NotAllowedError):
        recalled(vault, token, "launch")
    run(vault, "agent", "resume", "Scout")
    renewed = run(vault, "agent", "token", "Scout").json["token"]
    assert recalled(vault, renewed, "launch") == ["The launch is in May"]
    with pytest.raises(MemlensError):
        recalled(vault, token, "launch")

    assert run(vault, "agent", "revoke", "Scout").json["state"] == "revoked"
    with pytest.raises(MemlensError):
        recalled(vault, renewed, "launch")
    assert renewed not in run(vault, "agent", "list").out


def test_all_is_every_project_and_personal_memories_but_nothing_sensitive(vault):
    result = run(vault, "agent", "add", "Scout", "--all", plain=True)
    access = run(vault, "agent", "show", "Scout").json["access"]
    assert {name for name, on in access.items() if on} == {
        "all_projects",
        "personal",
        "may_propose",
    }
    assert ("MEMLENS_TOKEN=memlens_" in result.out, result.err) == (True, "")


def test_an_empty_grant_is_warned_of(vault):
    assert "can read nothing" in run(vault, "agent", "add", "Scout", "--sensitive").err


def test_a_grant_changes_only_in_what_is_named(vault):
    run(vault, "agent", "add", "Scout", "--project", "Cedar", "--project", "Birch", "--sensitive")
    change = ["--project", "Oak", "--no-project", "birch", "--read-only"]
    access = run(vault, "agent", "grant", "Scout", *change).json["access"]
    assert access["projects"] == ["Cedar", "Oak"]
    assert (access["sensitive"], access["may_propose"], access["personal"]) == (True, False, False)


def test_naming_a_project_does_not_seem_to_narrow_a_grant_of_all(vault):
    run(vault, "agent", "add", "Scout", "--all")
    assert "--no-all" in run(vault, "agent", "grant", "Scout", "--project", "Oak").err
    access = run(vault, "agent", "grant", "Scout", "--no-all", "--project", "Oak").json["access"]
    assert (access["projects"], access["all_projects"], access["personal"]) == (
        ["Oak"],
        False,
        False,
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["revoke", "Nobody"], "not_found"),
        (["add", "scout"], "invalid_input"),
        (["add", " "], "invalid_input"),
        (["grant", "Scout"], "usage"),
        (["erase-checkpoints"], "usage"),
        (["erase-checkpoints", "--from-agent", ""], "not_found"),
    ],
)
def test_bad_input(vault, arguments, code):
    DirectAgent(vault, "Scout")
    assert run(vault, "agent", *arguments).json["error"]["code"] == code


def test_the_log_and_show_say_who_read_what(vault):
    id_ = add(vault, "The boiler is new")
    scout = DirectAgent(vault, "Scout")
    scout.recalled("boiler")
    scout.recalled("zeppelin \x1b[2J")

    calls = run(vault, "agent", "log", "Scout").json["calls"]

    assert [[one["id"] for one in call["given"]] for call in calls] == [[], [id_]]
    latest = run(vault, "agent", "log", "Scout", "--limit", "1", plain=True).out
    assert ("zeppelin" in latest, "boiler" in latest, "\x1b" in latest) == (True, False, False)
    [reader] = run(vault, "show", id_).json["read_by"]
    assert (reader["agent"], reader["times"]) == ("Scout", 1)
    assert "Scout · 1 time" in run(vault, "show", id_, plain=True).out


def test_ask_shows_what_an_agent_would_and_would_not_get(vault):
    given = add(vault, "The launch is in May", project="Cedar")
    withheld = add(vault, "The launch is in June", project="Birch")
    DirectAgent(vault, "Scout", projects=("Cedar",))

    seen = run(vault, "agent", "ask", "Scout", "launch").json

    assert [one["id"] for one in seen["memories"]] == [given]
    assert {one["id"]: one["because"] for one in seen["not_returned"]} == {
        withheld: "outside_grant"
    }
    assert run(vault, "agent", "log", "Scout").json == {"calls": []}
    outside = run(vault, "agent", "ask", "Scout", "launch", "--project", "Birch", plain=True)
    assert (outside.code, "turned away" in outside.out) == (0, True)


def test_checkpoints_are_listed_and_erased(vault):
    DirectAgent(vault, "Scout").call("save_checkpoint", thread="one", state="Zeppelin half built")
    DirectAgent(vault, "Other").call("save_checkpoint", thread="two", state="Boiler lit")
    assert "> Zeppelin half built" in run(vault, "agent", "checkpoints", plain=True).out
    [other] = run(vault, "agent", "checkpoints", "Other").json["checkpoints"]
    assert run(vault, "agent", "erase-checkpoints", other["id"], "bcdf").code == 1

    run(vault, "agent", "erase-checkpoints", "--from-agent", "Scout")

    assert run(vault, "agent", "checkpoints").json["checkpoints"] == [other]
    assert b"zeppelin" not in decrypted_bytes(vault)
    assert run(vault, "agent", "erase-checkpoints", other["id"]).json["erased"] == [other["id"]]


def test_a_renamed_agent_keeps_its_token_and_a_taken_name_is_refused(vault):
    add(vault, "The launch is in May")
    token = run(vault, "agent", "add", "Scout", "--all").json["token"]
    run(vault, "agent", "add", "Old")
    run(vault, "agent", "revoke", "Old")
    assert run(vault, "agent", "rename", "scout", "Ranger").json["name"] == "Ranger"
    assert recalled(vault, token, "launch") == ["The launch is in May"]
    assert run(vault, "agent", "rename", "Old", "OLD").json["state"] == "revoked"
    for name, cause in (("old", "already an agent called “OLD”"), ("?!", "letter or digit")):
        refused = run(vault, "agent", "rename", "Ranger", name, plain=True)
        assert refused.code and cause in refused.err
    assert "gave Ranger a new name" in run(vault, "activity", plain=True).out

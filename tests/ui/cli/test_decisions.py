from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.commands import run
from tests.support.vaults import add, statements, view


def statuses(result):
    return {memory["id"]: memory["status"] for memory in result.json["memories"]}


def test_retire_reinstate_and_undo(vault):
    ids = [add(vault, "Lunch is at noon"), add(vault, "The boiler is new")]
    assert statuses(run(vault, "retire", *ids)) == dict.fromkeys(ids, "retired")
    assert statuses(run(vault, "reinstate", ids[0])) == {ids[0]: "current"}

    undone = run(vault, "undo")

    assert (undone.json["action"], statuses(undone)) == ("reinstate", {ids[0]: "retired"})


def test_undoing_an_addition_removes_it(vault):
    add(vault, "Lunch is at noon")
    assert run(vault, "undo", plain=True).out == "Undid “add”. That removed 1 memory.\n"
    assert statements(vault, status=None) == []
    assert run(vault, "undo").code == 1


def test_one_unknown_id_stops_the_whole_change(vault):
    id_ = add(vault, "Lunch is at noon")
    assert run(vault, "retire", id_, "bcdfghjk").code == 1
    assert view(vault, id_).status == "current"


def test_those_left_out_of_a_change_are_mentioned(vault):
    current, waiting = add(vault, "Lunch is at noon"), add(vault, "Tea is at four", review=True)
    result = run(vault, "retire", current, waiting, plain=True)
    assert result.out.startswith("Retired 1 memory.\n")
    assert "Left 1 memory" in result.err


def test_confirm_renews_confidence(vault):
    id_ = add(vault, "The boiler is new", said_at=date(2001, 1, 1))
    [memory] = run(vault, "confirm", id_).json["memories"]
    assert (memory["confidence"], memory["flags"]) == (0.95, [])


def test_approve_and_reject(vault):
    good, bad = (add(vault, text, review=True) for text in ("Tea is at four", "Ola hates tea"))
    assert statuses(run(vault, "approve", good)) == {good: "current"}
    [rejected] = run(vault, "reject", bad, "--reason", "A joke").json["memories"]
    assert (rejected["status"], rejected["reason"]) == ("rejected", "A joke")
    assert statuses(run(vault, "inbox", "--tab", "rejected")) == {bad: "rejected"}


@pytest.mark.parametrize(("options", "status"), [([], "superseded"), (["--keep-both"], "current")])
def test_approving_a_replacement(vault, options, status):
    old = add(vault, "Lunch is at noon")
    run(vault, "approve", add(vault, "Lunch is at one", review=True, replaces=old), *options)
    assert view(vault, old).status == status


@pytest.mark.parametrize(("command", "status"), [("approve", "current"), ("reject", "rejected")])
def test_all_leaves_out_what_is_snoozed(vault, command, status):
    first, second = (add(vault, text, review=True) for text in ("Tea is at four", "Ola rows"))
    run(vault, "snooze", second)
    assert statuses(run(vault, command, "--all")) == {first: status}
    again = run(vault, command, "--all")
    assert (again.code, again.json) == (0, {"memories": []})


@pytest.mark.parametrize("arguments", [["approve"], ["reject"], ["approve", "bcdf", "--all"]])
def test_a_decision_needs_ids_or_all(vault, arguments):
    add(vault, "Tea is at four", review=True)
    assert run(vault, *arguments).code == 2
    assert statements(vault) == []


def test_snooze_and_wake(vault):
    id_ = add(vault, "Tea is at four", review=True)
    [snoozed] = run(vault, "snooze", id_, "--days", "3").json["memories"]
    left = datetime.fromisoformat(snoozed["snoozed_until"]) - datetime.now(UTC)
    assert timedelta(days=2) < left <= timedelta(days=3)
    counts = run(vault, "inbox").json["counts"]
    assert counts == {"waiting": 0, "snoozed": 1, "set_aside": 0, "rejected": 0}

    run(vault, "wake", id_)

    woken = run(vault, "inbox", plain=True)
    assert woken.out == f"{id_}  Tea is at four  [pending]\n"
    assert "1 waiting" in woken.err

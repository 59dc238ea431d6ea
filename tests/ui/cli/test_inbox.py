from datetime import UTC, datetime, timedelta

import pytest

from app.review.flags import FLAG_REASONS
from app.vocabulary import Flag
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, statements, view

ALLERGY = "I am allergic to nuts"


@pytest.fixture
def scout(vault):
    return DirectAgent(vault, "Scout")


def ask_for(scout, id_, action, **more):
    return scout.call("request_change", id=id_, action=action, reason="It moved", **more)["id"]


def test_every_flag_has_a_reason():
    assert FLAG_REASONS.keys() == set(Flag)


def test_the_inbox_says_why_and_starts_the_week_of_what_it_shows(vault, scout):
    scout.remember(ALLERGY)
    scout.remember("Tom thinks that Mira is lazy")
    aside = scout.remember("Now running the tests")["id"]

    inbox = run(vault, "inbox").json

    [memory] = inbox["memories"]
    assert memory["flag_reasons"] == {"health": FLAG_REASONS[Flag.HEALTH]}
    assert datetime.fromisoformat(memory["lapses_at"]) < datetime.now(UTC) + timedelta(days=8)
    assert (inbox["refused_this_week"], inbox["counts"]["set_aside"]) == ({"gossip": 1}, 1)
    text = run(vault, "inbox", plain=True)
    assert ("From Scout." in text.out, "1 remark about someone" in text.err) == (True, True)
    assert "step along the way" in run(vault, "inbox", "--tab", "set-aside", plain=True).out
    [listed] = run(vault, "list", "--status", "set_aside").json["memories"]
    assert (listed["id"], "step along the way" in listed["why"]) == (aside, True)


def test_requests_are_listed_granted_and_declined(vault, scout):
    lunch, tea = add(vault, "Lunch is at noon"), add(vault, "Tea is at four")
    reword = ask_for(scout, lunch, "edit", statement="Lunch is at one")
    retire = ask_for(scout, tea, "retire")
    assert [one["id"] for one in run(vault, "inbox").json["requests"]] == [reword, retire]
    assert "New wording: Lunch is at one" in run(vault, "inbox", plain=True).out
    assert "leaves 2 requests" in run(vault, "approve", "--all").err

    assert run(vault, "approve", reword[:8]).json["requests"] == [reword]
    run(vault, "reject", retire, "--reason", "Still true")

    assert set(statements(vault)) == {"Lunch is at one", "Tea is at four"}
    assert "Still true" in scout.call("proposal_status", id=retire)["reason"]


def test_a_stale_request_needs_saying_so_and_does_not_hold_up_the_rest(vault, scout):
    lunch = add(vault, "Lunch is at noon")
    request = ask_for(scout, lunch, "retire")
    edit(vault, lunch, statement="Lunch is at one")
    alone = run(vault, "approve", request)
    assert (alone.code, "--even-if-stale" in alone.err) == (1, True)

    mixed = run(vault, "approve", request, scout.remember("The roof is slate")["id"])

    assert (mixed.code, mixed.json["requests"], len(mixed.json["memories"])) == (0, [], 1)
    assert "Nothing was changed" not in mixed.err
    assert run(vault, "approve", request, "--even-if-stale").json["requests"] == [request]
    assert view(vault, lunch).status == "retired"


def test_a_request_to_forget_points_to_forgetting(vault, scout):
    lunch = add(vault, "Lunch is at noon")
    result = run(vault, "approve", ask_for(scout, lunch, "forget"))
    assert (result.code, f"memlens forget {lunch}" in result.err) == (1, True)


def test_all_from_one_source_or_agent(vault, scout):
    web = scout.remember("The roof is slate", source_ref="page-1")["id"]
    own = scout.remember("The boiler is new")["id"]
    other = DirectAgent(vault, "Other").remember("Tea is at four")["id"]
    assert run(vault, "approve", "--from-source", "").code == 2
    assert run(vault, "approve", "--from-source", "page-2").json == {"memories": []}

    run(vault, "reject", "--from-source", "page-1")
    run(vault, "approve", "--from-agent", "Scout")

    assert [view(vault, id_).status for id_ in (web, own, other)] == [
        *("rejected", "current", "pending")
    ]


@pytest.mark.parametrize(
    ("options", "status", "still_open"),
    [
        ([], "current", True),
        (["--keep-both"], "current", False),
        (["--replace"], "superseded", False),
    ],
)
def test_approving_a_conflict(vault, scout, options, status, still_open):
    old = add(vault, "Lunch is at noon", attribute="lunch", value="noon")
    new = scout.remember("Lunch is at one", attribute="lunch", value="one")["id"]
    assert f"Contradicts: {old}" in run(vault, "inbox", plain=True).out
    result = run(vault, "approve", new, *options)
    assert (view(vault, old).status, "stays open" in result.err) == (status, still_open)


def test_a_sensitive_memory_is_read_only_by_those_chosen(vault, scout):
    other = DirectAgent(vault, "Other")
    id_ = scout.remember(ALLERGY)["id"]
    assert "only Other may read it" in run(vault, "approve", id_, "--share-with", "other").err
    assert (other.recalled("allergic"), scout.recalled("allergic")) == ([ALLERGY], [])

    assert run(vault, "share", id_[:8], "--agent", "Scout").json["readable_by"] == {id_: ["Scout"]}

    assert (other.recalled("allergic"), scout.recalled("allergic")) == ([], [ALLERGY])
    assert run(vault, "show", id_).json["readable_by"] == ["Scout"]
    assert "no agent may read it" in run(vault, "share", id_, "--nobody", plain=True).out


def test_sharing_that_would_mislead_is_refused_or_explained(vault, scout):
    DirectAgent(vault, "Narrow", projects=("Cedar",))
    id_ = add(vault, "The spare key is with the baker", sensitive=True)
    assert "outside its grant" in run(vault, "share", id_, "--agent", "Narrow").err
    assert run(vault, "share", add(vault, "Tea is at four"), "--agent", "Scout").code == 1
    assert run(vault, "share", id_).code == 2
    run(vault, "agent", "revoke", "Scout")
    assert run(vault, "share", id_, "--agent", "Scout").code == 1


def test_the_gate_names_its_override(vault):
    gossip, id_ = "Tom thinks that Mira is lazy", add(vault, "Tea is at four")
    for command in (["add", gossip], ["edit", id_, "--statement", gossip]):
        refused = run(vault, *command)
        assert (refused.json["error"]["code"], "--keep-sensitive" in refused.err) == (
            "sensitive",
            True,
        )
    assert run(vault, "add", gossip, "--keep-sensitive").json["sensitive"]


def test_an_import_counts_what_waits_as_sensitive(vault, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text(f"statement\n{ALLERGY}\nTea is at four\n")
    assert "held as sensitive: 1" in run(vault, "import", path, "--dry-run", plain=True).out
    assert run(vault, "import", path).json["sensitive"] == 1


def test_a_rejection_teaches_agents_unless_told_not_to(vault):
    agent = DirectAgent(vault)
    for text, more in (("Charts are drawn as pies", []), ("Maps are grey", ["--no-lesson"])):
        run(vault, "reject", agent.remember(text)["id"], "--reason", "Hard to read", *more)
    assert [one["statement"] for one in run(vault, "list").json["memories"]] == [
        "Rejected: “Charts are drawn as pies” Reason: Hard to read"
    ]

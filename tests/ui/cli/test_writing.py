import pytest

from tests.support.commands import run
from tests.support.vaults import add, statements, view

SECRET = "The staging password is tr0ub4dor&3xQ"


def test_add_stores_every_option(vault):
    added = run(
        vault,
        *("add", "Cedar launches on 29 November", "--person", "Mira", "--project", "Cedar"),
        *("--kind", "open-loop", "--attribute", "launch date", "--value", "29 November"),
        *("--certainty", "proposed", "--authority", "decision", "--source-type", "observed"),
        *("--exception", "not in Norway", "--exception-until", "not for schools", "2999-01-01"),
        *("--said-at", "2024-03-01T09:00+02:00", "--expires", "2998-12-31", "--milestone", "Beta"),
        *("--link", "plan.md", "--source-ref", "m7", "--quote", "the 29th", "--speaker", "Mira"),
        *("--pin", "--sensitive"),
    ).json

    expected = {
        "statement": "Cedar launches on 29 November",
        "status": "current",
        "person": "Mira",
        "organisation": None,
        "project": "Cedar",
        "kind": "open_loop",
        "attribute": "launch date",
        "value": "29 November",
        "certainty": "proposed",
        "authority": "decision",
        "source_type": "observed",
        "exceptions": ["not in Norway", "not for schools"],
        "exceptions_until": {"not for schools": "2999-01-01"},
        "said_at": "2024-03-01T09:00:00+02:00",
        "valid_from": "2024-03-01T09:00:00+02:00",
        "expires": "2998-12-31",
        "milestone": "Beta",
        "link": "plan.md",
        "source_ref": "m7",
        "confidence": 0.6,
        "flags": ["sensitive", "pinned"],
    }
    assert {key: added[key] for key in expected} == expected
    [evidence] = view(vault, added["id"]).evidence
    assert (evidence.quote, evidence.speaker) == ("the 29th", "Mira")


def test_an_old_memory_is_flagged_as_fading(vault):
    old = run(vault, "add", "Ask the roofer", "--organisation", "Slate", "--said-at", "2001-01-01")
    assert (old.json["flags"], old.json["organisation"]) == (["fading"], "Slate")


def test_add_for_review_waits(vault):
    assert run(vault, "add", "Lunch is at noon", "--review").json["status"] == "pending"


def test_add_can_replace(vault):
    old = add(vault, "Lunch is at noon")
    new = run(vault, "add", "Lunch is at one", "--replaces", old).json
    assert (new["replaces_id"], view(vault, old).status) == (old, "superseded")


def test_adding_twice_gives_the_first_and_says_so(vault):
    first = add(vault, "Lunch is at noon")
    again = run(vault, "add", "Lunch is at noon")
    assert (again.code, again.json["id"]) == (0, first)
    assert "already has" in again.err


def test_a_secret_is_refused_unless_kept_on_purpose(vault):
    refused = run(vault, "add", SECRET)
    assert (refused.code, refused.json["error"]["code"]) == (1, "secret")
    assert "tr0ub4dor" not in refused.out + refused.err
    assert statements(vault) == []
    assert run(vault, "add", SECRET, "--keep-sensitive").json["flags"] == ["sensitive"]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["  "], 1, "empty"),
        (["Tea", "--attribute", "drink"], 1, "go together"),
        (["caf\udce9"], 1, "not valid text"),
        (["Tea", "--expires", "03/04/2026"], 2, "could be 3 April"),
        (["Tea", "--kind", "rumour"], 2, "rumour"),
        (["Tea", "--person", "Mira", "--organisation", "Slate"], 2, "one subject"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(vault, arguments, code, cause):
    result = run(vault, "add", *arguments)
    assert result.code == code
    assert cause in result.json["error"]["message"]
    assert statements(vault) == []


def test_edit_changes_only_what_is_named(vault):
    before = run(vault, "add", "Mira likes tea", "--person", "Mira", "--pin", "--link", "a.md").json
    after = run(vault, "edit", before["id"][:6], "--statement", "Mira likes coffee").json
    changed = {key for key in before if before[key] != after[key]}
    assert changed - {"review_on"} == {"statement", "revision", "confirmed_at"}


def test_edit_adds_exceptions_and_can_clear_fields(vault):
    id_ = run(
        vault,
        *("add", "No meetings", "--person", "Mira", "--project", "Cedar", "--milestone", "Beta"),
        *("--exception", "on Monday", "--attribute", "meetings", "--value", "none", "--pin"),
    ).json["id"]
    more = run(vault, "edit", id_, "--exception", "with Ola").json
    assert more["exceptions"] == ["on Monday", "with Ola"]

    clears = [f"--clear={name}" for name in ("subject", "project", "attribute", "exceptions")]
    bare = run(vault, "edit", id_, *clears, "--exception", "in May", "--no-pin").json

    assert {bare[key] for key in ("person", "project", "milestone", "attribute", "value")} == {None}
    assert (bare["exceptions"], bare["flags"]) == (["in May"], [])


def test_edit_can_approve(vault):
    waiting = add(vault, "Lunch is at noon", review=True)
    edited = run(vault, "edit", waiting, "--statement", "Lunch is at one", "--approve").json
    assert (edited["statement"], edited["status"]) == ("Lunch is at one", "current")


def test_an_edit_that_changes_nothing_says_so(vault):
    id_ = add(vault, "Lunch is at noon")
    assert run(vault, "edit", id_).code == 2
    assert "nothing was changed" in run(vault, "edit", id_, "--kind", "fact").err


def test_a_relation_is_added_and_edited(vault):
    add(vault, "Cedar ships in May", project="Cedar")
    added = run(vault, "relate", "Mira", "leads", "Cedar").json
    assert (added["statement"], added["person"]) == ("Mira leads Cedar", "Mira")
    assert added["object"]["kind"] == "project"

    edited = run(
        vault,
        *("edit", added["id"], "--relation", "advises"),
        *("--object", "Slate", "--object-kind", "organisation"),
    ).json

    assert (edited["id"], edited["statement"]) == (added["id"], "Mira advises Slate")
    assert edited["object"]["kind"] == "organisation"

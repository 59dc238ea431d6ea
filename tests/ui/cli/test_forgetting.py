import json

import pytest

from tests.support.commands import run
from tests.support.vaults import add, decrypted_bytes, import_rows, statements

STATEMENT = "The zeppelin hangar opens at dawn"


def test_forget_erases_and_proves_it(vault):
    id_ = add(vault, STATEMENT)
    add(vault, "Lunch is at noon")
    found = run(vault, "verify", "--text", "zeppelin hangar")
    assert (found.code, found.json["verified"]) == (1, False)
    assert all(check["before"] == check["after"] for check in found.json["checks"])

    result = run(vault, "forget", id_, "--yes")

    receipt = result.json
    assert (result.code, receipt["verified"]) == (0, True)
    assert any(check["before"] for check in receipt["checks"])
    assert not any(check["after"] for check in receipt["checks"])
    assert receipt["beyond_reach"]
    assert "zeppelin" not in result.out + result.err
    assert b"zeppelin" not in decrypted_bytes(vault)
    assert statements(vault) == ["Lunch is at noon"]
    gone = run(vault, "verify", "--text", "zeppelin hangar", plain=True)
    assert (gone.code, gone.out.splitlines()[0]) == (0, "Nothing was found.")


def test_without_yes_or_a_terminal_nothing_is_forgotten(vault):
    result = run(vault, "forget", add(vault, STATEMENT))
    assert (result.code, result.json["error"]["code"]) == (1, "not_confirmed")
    assert statements(vault) == [STATEMENT]


def test_a_dry_run_only_shows_what_would_go(vault):
    id_, mention = add(vault, "She rows on Sundays", "Mira"), add(vault, "Ola met Mira", "Ola")

    result = run(vault, "forget", "--person", "Mira", "--dry-run", "--yes")

    foreseen = result.json
    assert result.code == 0
    assert (foreseen["dry_run"], foreseen["verified"], foreseen["checks"]) == (True, False, [])
    assert [memory["id"] for memory in foreseen["memories"]] == [id_]
    assert [offer["id"] for offer in foreseen["offers"]] == [mention]
    text = run(vault, "forget", "--person", "Mira", "--dry-run", plain=True).out
    assert text.startswith("This would forget 1 memory and 1 name.")
    assert "Ola met Mira" in text
    assert len(statements(vault)) == 2


def test_what_was_offered_and_left_is_mentioned_by_id(vault):
    add(vault, "She rows on Sundays", "Mira")
    mention = add(vault, "Ola met Mira", "Ola")
    result = run(vault, "forget", "--person", "Mira", "--yes")
    assert (result.code, statements(vault)) == (0, ["Ola met Mira"])
    assert mention in result.err
    assert "Mira" not in result.err


def test_related_takes_the_mentions_too(vault):
    add(vault, "She rows on Sundays", "Mira")
    add(vault, "Ola met Mira", "Ola")
    add(vault, "Ola bakes", "Ola")
    assert run(vault, "forget", "--person", "Mira", "--related", "--yes").json["memories"] == 2
    assert statements(vault) == ["Ola bakes"]


@pytest.mark.parametrize("option", ["--project", "--organisation", "--thing"])
def test_forgetting_by_name(vault, option):
    run(vault, "add", STATEMENT, option, "Juniper")
    assert run(vault, "forget", "--person", "Juniper", "--yes").code == 1
    assert run(vault, "forget", option, "Juniper", "--yes").json["entities"] == 1
    assert b"juniper" not in decrypted_bytes(vault)


@pytest.mark.parametrize("by_path", [False, True])
def test_forgetting_a_source(vault, tmp_path, by_path):
    path = tmp_path / "notes.jsonl"
    report = import_rows(vault, path, [{"statement": STATEMENT}])
    path.unlink()
    assert (
        run(vault, "forget", "--source", path if by_path else report.source_id, "--yes").code == 0
    )
    assert statements(vault, status=None) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["forget", "--yes"],
        ["forget", "--person", "Mira", "--project", "Cedar", "--yes"],
        ["verify"],
        ["verify", "1", "--text", "hangar"],
    ],
)
def test_exactly_one_kind_of_target_is_needed(vault, arguments):
    assert run(vault, *arguments).code == 2


def test_a_copy_that_stays_fails_the_receipt_until_it_is_removed(vault):
    stray = vault.folder.path / "notes.txt"
    stray.write_text(STATEMENT)

    result = run(vault, "forget", add(vault, STATEMENT), "--yes")

    assert (result.code, result.json["verified"]) == (1, False)
    assert "Other files" in result.err
    assert run(vault, "verify", result.json["id"]).code == 1
    stray.unlink()
    assert run(vault, "verify", result.json["id"]).code == 0


def test_receipts_are_listed_saved_and_checked_again(vault, tmp_path):
    receipt = run(vault, "forget", add(vault, STATEMENT), "--yes").json
    saved = tmp_path / "receipt.json"
    assert run(vault, "receipts").json == {"receipts": [receipt]}
    assert receipt["id"] in run(vault, "receipts", plain=True).out
    assert run(vault, "receipt", "1", "--save", saved).json == receipt

    for which in (receipt["id"], "1", saved):
        again = run(vault, "verify", which)
        assert (again.code, again.json["verified"]) == (0, True)
        assert set(again.json["checks"][0]) == {"place", "label", "before", "after"}

    saved.write_text(json.dumps({**receipt, "memories": 2}))
    assert "altered" in run(vault, "verify", saved).json["error"]["message"]
    assert run(vault, "verify", "2").json["error"]["code"] == "not_found"

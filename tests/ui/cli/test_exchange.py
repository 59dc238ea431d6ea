import json

import pytest

from tests.support.commands import run
from tests.support.stores import graph_file
from tests.support.vaults import add, sql, statements


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / "notes.jsonl"
    path.write_text(
        '{"statement": "Mira rows on Sundays", "person": "Mira"}\n'
        "{not json\n"
        '{"statement": "The staging password is tr0ub4dor&3xQ"}\n'
    )
    return path


def test_import_counts_and_names_bad_lines(vault, notes):
    result = run(vault, "import", notes)

    [source] = run(vault, "sources").json["sources"]
    [problem] = result.json["problems"]
    assert result.code == 0
    assert result.json == {
        "format": "jsonl",
        "memories": 2,
        "conversations": 0,
        "messages": 0,
        "skipped": 1,
        "pending": 1,
        "masked": 1,
        "sensitive": 0,
        "duplicates": 0,
        "forgotten": 0,
        "notes": [],
        "problems": [problem],
        "source_id": source["id"],
        "source_ids": [source["id"]],
        "stores": [{"format": "jsonl", "path": str(notes), "items": 2, "counts": {}}],
        "names": [],
        "flagged": [{"statement": result.json["flagged"][0]["statement"], "flags": ["secret"]}],
        "deleted": 0,
        "deleted_statements": [],
        "ended": 0,
        "untouched": [],
        "dry_run": False,
    }
    assert f"Line 2: {problem['message']}" in result.err
    assert (problem["line"], source["memories"]) == (2, 2)
    assert str(notes) in run(vault, "sources", plain=True).out


def test_importing_twice_adds_nothing(vault, notes):
    run(vault, "import", notes)
    again = run(vault, "import", notes).json
    assert (again["memories"], again["duplicates"], again["skipped"]) == (0, 2, 3)


def test_a_dry_run_stores_nothing(vault, notes):
    assert run(vault, "import", notes, "--dry-run").json["memories"] == 2
    assert run(vault, "import", notes, "--dry-run", plain=True).out.startswith("Would import 2")
    assert statements(vault, status=None) == []


def test_import_options(vault, notes):
    run(vault, "import", notes, "--project", "Cedar", "--review", "--keep-sensitive")
    waiting = run(vault, "inbox").json["memories"]
    assert [one["project"] for one in waiting] == ["Cedar", "Cedar"]
    assert "tr0ub4dor" in waiting[0]["statement"]
    assert "sensitive" in waiting[0]["flags"]


def test_what_was_forgotten_returns_only_when_asked_for(vault, notes):
    run(vault, "import", notes)
    run(vault, "forget", "--person", "Mira", "--yes")
    assert run(vault, "import", notes).json["forgotten"] == 1
    assert statements(vault) == []
    assert run(vault, "import", notes, "--bring-back").json["memories"] == 1


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_an_unreadable_path_is_refused(vault, tmp_path, name):
    result = run(vault, "import", tmp_path / name)
    assert result.code == 1
    assert result.json["error"]["code"] != "unexpected"


def test_a_file_name_may_start_with_a_tilde(vault, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(vault, "export", "~draft.json").code == 0
    assert (tmp_path / "~draft.json").exists()


def test_an_export_imports_back(vault, open_new_vault, tmp_path):
    add(vault, "Mira rows on Sundays", "Mira", project="Cedar")
    add(vault, "Tea is at four", review=True)
    exported = run(vault, "export", tmp_path / "all.json")
    assert exported.json["memories"] == 2
    assert "not encrypted" in exported.err

    other = open_new_vault()
    run(other, "import", tmp_path / "all.json")

    everything = ("list", "--status", "all")
    assert run(other, *everything).json == run(vault, *everything).json


def test_a_damaged_vault_can_still_be_exported(vault, tmp_path):
    add(vault, "Mira rows on Sundays", "Mira")
    [(page,)] = sql(vault, "SELECT rootpage FROM sqlite_master WHERE name = 'checkpoints'")
    vault.close()
    with vault.folder.database.open("r+b") as database:
        database.seek((page - 1) * 4096)
        database.write(b"\x01" * 4096)
    assert run(vault, "list").json["error"]["code"] == "damaged"

    result = run(vault, "export", tmp_path / "rescued.json")

    assert (result.code, result.json["memories"]) == (0, 1)
    assert "damaged" in result.err
    [memory] = json.loads((tmp_path / "rescued.json").read_text())["memories"]
    assert memory["statement"] == "Mira rows on Sundays"


LIST = b"- [2025-03-02] Partner is named Sam.\n- Her colleague Imke reviews the budget.\n"


def test_a_pasted_list_comes_in_with_its_names_corrected(vault):
    corrections = ("--name", "Sam", "none", "--rename", "Imke", "Imke Roos")

    result = run(vault, "import", "-", *corrections, typed=LIST)

    assert (result.json["format"], result.json["memories"]) == ("memory-list", 2)
    assert "ChatGPT’s own memory is untouched" in result.err
    assert len(run(vault, "list", "--person", "Imke Roos").json["memories"]) == 1
    assert run(vault, "list", "--person", "Sam").json["memories"] == []


@pytest.mark.parametrize(
    ("options", "cause"), [(["--rename", "Zed", "Z"], "not among"), (["--link"], "stay linked")]
)
def test_an_option_that_cannot_apply_imports_nothing(vault, options, cause):
    result = run(vault, "import", "-", *options, typed=LIST)

    assert (result.code, cause in result.err) == (1, True)
    assert run(vault, "sources").json["sources"] == []


def test_a_source_is_linked_read_again_and_unlinked(vault, tmp_path):
    path = tmp_path / "memory.jsonl"
    path.write_text(graph_file(Ida=["Keeps bees"]))
    run(vault, "import", path)
    assert run(vault, "source", "link", path).json["linked"]

    path.write_text(graph_file(Ida=["Speaks Welsh"]))
    refreshed = run(vault, "source", "refresh", path).json
    assert (refreshed["new"], refreshed["changed"], refreshed["gone"]) == (1, 0, 1)
    assert "No longer in the source" in run(vault, "sources", plain=True).out

    path.write_text(graph_file(Ida=["Speaks Welsh", "Rows at dawn"]))
    assert not run(vault, "source", "unlink", path).json["linked"]
    assert len(run(vault, "list", "--status", "pending").json["memories"]) == 1

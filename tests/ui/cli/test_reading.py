import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.beliefs.editing import add_memory
from app.beliefs.lifecycle import retire
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import EntityKind, ExceptionCase
from tests.support.commands import run
from tests.support.vaults import add, import_rows
from ui.cli.console import neutralised


def listed(result):
    assert result.code == 0
    return [memory["statement"] for memory in result.json["memories"]]


@pytest.fixture
def filled(vault, tmp_path):
    add(vault, "Mira rows on Sundays", "Mira")
    add(vault, "Mira plans the launch", "Mira", project="Cedar")
    add_memory(vault, Proposal("Slate bills monthly", EntityRef("Slate", EntityKind.ORGANISATION)))
    retire(vault, [add(vault, "The launch is in March", project="Cedar")])
    import_rows(vault, tmp_path / "notes.jsonl", [{"statement": "The boiler is new"}])
    return vault


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--person", "mira", "--project", "Cedar"], {"Mira plans the launch"}),
        (["--organisation", "Slate"], {"Slate bills monthly"}),
        (["--status", "retired"], {"The launch is in March"}),
        (
            ["--project", "Cedar", "--status", "all"],
            {"Mira plans the launch", "The launch is in March"},
        ),
    ],
)
def test_list_filters(filled, options, expected):
    assert set(listed(run(filled, "list", *options))) == expected


def test_list_is_current_by_default(filled):
    assert [one["status"] for one in run(filled, "list").json["memories"]] == ["current"] * 4


def test_list_by_source_takes_an_id_or_a_path(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [memory] = run(filled, "list", "--source", "./notes.jsonl").json["memories"]
    assert listed(run(filled, "list", "--source", memory["source_id"])) == ["The boiler is new"]


def test_an_unknown_name_lists_nothing_with_a_note(filled):
    result = run(filled, "list", "--person", "Unknown")
    assert listed(result) == []
    assert "no person called “Unknown”" in result.err


def test_a_list_of_several_batches_is_complete(vault, tmp_path):
    rows = [{"statement": f"Shelf {number} holds jars"} for number in range(1100)]
    import_rows(vault, tmp_path / "many.jsonl", rows)
    assert sorted(listed(run(vault, "list"))) == sorted(row["statement"] for row in rows)
    assert len(run(vault, "list", plain=True).out.splitlines()) == 1100


def test_search(filled):
    assert listed(run(filled, "search", "launching")) == ["Mira plans the launch"]
    assert len(listed(run(filled, "search", "launch", "--status", "all"))) == 2
    assert len(listed(run(filled, "search", "person:Mira", "--limit", "1"))) == 1
    assert listed(run(filled, "search", "--", "Mira", "-launch")) == ["Mira rows on Sundays"]


def test_search_suggests_a_spelling_or_another_status(filled):
    misspelt = run(filled, "search", "lanch")
    assert misspelt.json == {"memories": [], "suggestion": "launch"}
    assert "--status all would show 1 memory" in run(filled, "search", "March").err


def test_show_has_history_and_evidence(vault):
    id_ = add(vault, "Lunch is at noon", quote="noon suits me", speaker="Ola", source_ref="m1")
    run(vault, "edit", id_, "--statement", "Lunch is at one")

    shown = run(vault, "show", id_).json

    assert [one["statement"] for one in shown["history"]] == ["Lunch is at noon", "Lunch is at one"]
    assert [(one["quote"], one["speaker"]) for one in shown["evidence"]] == [
        ("noon suits me", "Ola")
    ]
    text = run(vault, "show", id_, plain=True).out
    assert "> noon suits me" in text
    assert "Before: Lunch is at noon" in text


def test_show_of_an_unknown_id(vault):
    result = run(vault, "show", "bcdfghjk")
    assert (result.code, result.json["error"]["code"]) == (1, "not_found")


def test_a_listed_rule_keeps_its_exception(vault):
    add(vault, "No meetings", exceptions=(ExceptionCase("on Monday"),))
    assert "Exception: on Monday" in run(vault, "list", plain=True).out


def test_control_characters_are_shown_and_not_obeyed(vault):
    statement = "Tea \x1b[2J at \x9b1m four\u202e\nthen\rcake"
    id_ = add(vault, statement, quote="bell \x07")

    assert run(vault, "list", plain=True).out == (
        f"{id_}  Tea \\x1b[2J at \\x9b1m four\\u202e then cake\n"
    )
    assert run(vault, "show", id_, plain=True).out.replace("\n", "").isprintable()
    assert run(vault, "show", "\x1b[2J", plain=True).err.strip().isprintable()
    as_json = run(vault, "list")
    assert as_json.out.isascii()
    assert listed(as_json) == [statement]


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_becomes_one_harmless_line(text):
    line = neutralised(text)
    assert not {unicodedata.category(letter) for letter in line} & {"Cc", "Cs", "Zl", "Zp"}
    assert line == text or not text.isprintable()

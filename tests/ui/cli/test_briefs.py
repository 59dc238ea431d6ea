import json

import pytest

from app.briefs.files import PLAIN_TEXT_WARNING
from tests.support.commands import run
from tests.support.timed import Terminal

IN_CEDAR = ("--project", "Cedar")


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


def test_triggers_are_set_changed_and_tried(memlens):
    id_ = memlens.add(
        "The schema is frozen", *IN_CEDAR, "--trigger", "*.sql", "--trigger", "tables"
    )

    def shown(*options):
        return memlens("brief", *IN_CEDAR, *options)["memory_ids"]

    assert shown() == []
    assert shown("--file", "a.txt", "--file", "db/b.sql") == shown("--topic", "table") == [id_]
    assert memlens("edit", id_, "--trigger", "on request")["triggers"] == ["on request"]
    assert memlens("edit", id_, "--clear", "triggers")["triggers"] == []
    made = memlens("brief", *IN_CEDAR, "--budget", "200")
    assert made["recovery"]["brief_tokens"] == made["tokens"] <= 200
    assert memlens.text("brief", *IN_CEDAR) == (
        f"{made['text']}\n\nA new session reads about {made['tokens']} tokens.\n"
    )


def test_the_cost_is_set_against_the_projects_own_conversations(memlens, tmp_path):
    memlens.add("Use metric", *IN_CEDAR)
    for project in ("Cedar", "Heron"):
        said = [{"role": "assistant", "content": f"{project} has many gauges. " * 200}]
        path = tmp_path / f"{project}.json"
        path.write_text(json.dumps([{"role": "user", "content": "Go on"}, *said]), encoding="utf-8")
        memlens("import", path, "--project", project)
    cost = memlens("brief", *IN_CEDAR)["recovery"]
    assert (cost["conversations"], cost["replaces_them"]) == (1, True)
    saving = f"instead of {cost['conversation_tokens']:,} in 1 conversation."
    assert saving in memlens.text("brief", *IN_CEDAR)


def test_writing_warns_and_gives_what_was_written(vault, memlens, tmp_path):
    memlens.add("The schema is frozen", *IN_CEDAR, "--trigger", "*.sql")
    memlens.add("The fee is 900", *IN_CEDAR, "--sensitive")
    memlens.add("No flights", "--pin")
    result = run(vault, "brief", *IN_CEDAR, "--write", tmp_path)
    written = (tmp_path / "INDEX.md").read_text(encoding="utf-8")
    assert PLAIN_TEXT_WARNING in result.err
    assert result.json["path"] == str(tmp_path / "INDEX.md")
    assert result.json["text"] in written
    assert [word in written for word in ("frozen", "fee", "flights")] == [True, False, False]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (("--budget", "0"), "usage"),
        (("--budget", "3"), "invalid_input"),
        (("--project", "Nowhere"), "not_found"),
        (("--write", "a.md"), "usage"),
        (("--write", "a.md", *IN_CEDAR, "--topic", "maps"), "usage"),
    ],
)
def test_mistakes(vault, memlens, options, code):
    assert run(vault, "brief", *options).json["error"]["code"] == code

"""The lists of commands, options and tools follow their definitions."""

import click
import pytest

import reference_pages
from reference_pages import DOCS, HOW_TO_RUN, MARK, pages
from ui.cli.root import memlens
from ui.mcp.reference import REFERENCE


def out_of_date():
    return [path.name for path, text in pages().items() if path.read_text("utf-8") != text]


def test_the_generated_pages_are_up_to_date():
    assert out_of_date() == [], f"Run: {HOW_TO_RUN}"


def test_a_new_option_changes_the_pages(monkeypatch):
    undo = memlens.get_command(None, "undo")
    steps = click.Option(["--steps"], type=click.IntRange(1, 9), help="How <many> | few.")
    monkeypatch.setattr(undo, "params", [*undo.params, steps])
    written = pages()
    assert "[`undo`](reference/options.md#undo) `--steps`" in written[DOCS / "commands.md"]
    assert r"How \<many> \| few. From 1 to 9." in written[DOCS / "reference/options.md"]
    assert {"commands.md", "options.md"} <= set(out_of_date())


def test_a_new_argument_of_a_tool_changes_its_page(monkeypatch):
    arguments = REFERENCE.tools[-1].input_schema["properties"]
    monkeypatch.setitem(arguments, "depth", {"type": "integer", "minimum": 1})
    assert "| `depth` | integer, at least 1 |" in pages()[DOCS / "reference/tools.md"]
    assert "tools.md" in out_of_date()


def test_a_page_without_the_mark_is_refused(monkeypatch, tmp_path):
    (tmp_path / "commands.md").write_text("# Commands\n")
    monkeypatch.setattr(reference_pages, "DOCS", tmp_path)
    with pytest.raises(SystemExit, match=MARK):
        pages()

import pytest

from app.agents.registry import Access, add_agent
from tests.support.commands import run
from tests.support.vaults import add


def test_filing_says_who_gains_access_and_a_dry_run_changes_nothing(vault):
    ids = [add(vault, text, project="Heron") for text in ("The bid is 40k", "Bid by May")]
    add_agent(vault, "Diary", Access(personal=True))
    tried = run(vault, "file", *ids, "--no-project", "--dry-run", plain=True)
    assert tried.out.startswith("Would file 2 memories.")
    assert "Newly readable by Diary (2 memories)." in tried.err
    answer = run(vault, "file", *ids, "--person", "Bea").json
    assert {(one["person"], one["project"]) for one in answer["memories"]} == {("Bea", "Heron")}


@pytest.mark.parametrize(
    "options", [(), ("--person", "Bea", "--nobody"), ("--project", "Heron", "--no-project")]
)
def test_filing_needs_one_clear_place(vault, options):
    assert run(vault, "file", "abcd", *options).code == 2


def test_correcting_several_names(vault):
    for name in ("Heron", "Cedar", "Rust"):
        add(vault, f"{name} needs work", name)
    changed = run(vault, "entity", "change-kind", "Heron", "Cedar", "--to", "project").json
    assert {one["project"] for one in changed["memories"]} == {"Heron", "Cedar"}
    dropped = run(vault, "entity", "not-a-name", "Rust", plain=True)
    assert dropped.out.startswith("Changed 1 name and 1 memory.")
    assert [one["kind"] for one in run(vault, "entity", "list").json["entities"]] == ["project"] * 2
    [dismissed] = run(vault, "entity", "list", "--not-names").json["entities"]
    assert dismissed["name"] == "Rust"

import pytest

from tests.support.commands import run
from tests.support.timed import Terminal


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


@pytest.mark.parametrize("command", [["list"], ["search", "room"], ["recall", "Which room?"]])
def test_what_was_true_is_not_what_was_believed(memlens, vault, command):
    memory = memlens.add("We meet in room 4")
    memlens.set_clock("2026-10-20T12:00")
    memlens("edit", memory, "--statement", "We meet in room 9")
    for option, room in (("--as-of", "room 9"), ("--believed-at", "room 4")):
        [found] = memlens(*command, option, "2026-10-10")["memories"]
        assert found["statement"].endswith(room)
        assert room in memlens.text(*command, option, "2026-10-10")
    both = run(vault, *command, "--as-of=2026-10-10", "--believed-at=2026-10-10", passphrase=None)
    assert (both.code, both.json["error"]["code"]) == (2, "usage")


def test_an_exception_is_given_an_end_and_is_then_kept_apart(memlens):
    rule = memlens.add("No meetings", "--exception", "with Ola", "--exception", "in May")
    memlens("edit", rule, "--exception-until", "with Ola", "2026-10-10")
    memlens.set_clock("2026-10-20T12:00")
    now = memlens("show", rule)
    assert (now["exceptions"], now["exceptions_ended"]) == (["in May"], ["with Ola"])
    assert now["exceptions_until"] == {"with Ola": "2026-10-10"}
    assert "with Ola (ended 10 Oct 2026)" in memlens.text("show", rule)
    assert "with Ola" not in memlens.text("list")
    assert "with Ola (until 10 Oct 2026)" in memlens.text("list", "--as-of", "2026-10-08")
    assert memlens("edit", rule, "--exception", "with Ola")["exceptions"] == ["with Ola", "in May"]


@pytest.mark.parametrize(
    ("options", "ending", "words"),
    [
        (["--expires", "2027-01-31"], "date", "at the end of 31 Jan 2027"),
        (["--project", "Cedar", "--milestone", "Draft"], "milestone", "“Draft” is complete"),
        (["--project", "Cedar"], "project", "when Cedar closes"),
        (["--pin"], "pinned", "as it is pinned"),
        ([], "review", "Review on    5 Oct 2027"),
    ],
)
def test_show_says_why_and_when_it_ends(memlens, options, ending, words):
    added = memlens("add", "Maps are printed in colour", *options)
    assert (added["ending"], bool(added["next_review"])) == (ending, ending == "review")
    assert words in memlens.text("show", added["id"])
    memlens.set_clock("2026-10-20T12:00")
    memlens("done", added["id"])
    shown = memlens.text("show", added["id"])
    assert "Believed     from 5 Oct 2026 until 20 Oct 2026" in shown
    assert "True until   20 Oct 2026" in shown
    assert words not in shown


def test_a_replacement_takes_over_what_is_not_given(memlens):
    def filed(memory):
        return [memory[key] for key in ("person", "project", "kind", "attribute", "sensitive")]

    old = memlens.add(
        *("Ida has desk 4", "--person=Ida", "--project=Cedar", "--kind=decision"),
        *("--attribute=desk", "--value=4", "--sensitive"),
    )
    same = memlens("add", "Ida has desk 9", "--value=9", "--replaces", old[:8])
    assert filed(same) == ["Ida", "Cedar", "decision", "desk", True]
    other = memlens(
        *("add", "Bo works from home", "--replaces", same["id"]),
        *("--person=Bo", "--project=", "--kind=fact", "--not-sensitive"),
    )
    assert filed(other) == ["Bo", None, "fact", None, False]
    replaced = memlens("list", "--status", "superseded")["memories"]
    assert [one["replaced_by"] for one in replaced] == [other["id"], same["id"]]


def test_a_pinned_memory_does_not_fade_until_it_is_unpinned(memlens):
    memory = memlens.add("Keeps bees")
    assert memlens("pin", memory)["memories"][0]["flags"] == ["pinned"]
    memlens.set_clock("2030-10-05T12:00")
    assert memlens("unpin", memory)["memories"][0]["flags"] == []
    memlens.set_clock("2034-10-05T12:00")
    assert memlens("show", memory)["flags"] == ["fading"]


@pytest.mark.parametrize(
    ("end", "reopen"),
    [
        (["milestone", "complete", "draft"], ["milestone", "reopen", "Draft", "--project=Cedar"]),
        (["entity", "close", "Cedar"], ["entity", "reopen", "Cedar"]),
    ],
)
def test_ending_a_stage_with_a_preview_and_something_kept(memlens, vault, end, reopen):
    going, spared = (
        memlens.add(text, "--project=Cedar", "--milestone=Draft")
        for text in ("The map is missing", "Quotes need checking")
    )
    decision = memlens.add("We chose Survey A", "--project=Cedar", "--kind=decision")
    before = memlens("list")
    foreseen = memlens(*end, "--dry-run", "--keep", spared[:8])
    assert "would end 2 memories" in memlens.text(*end, "--dry-run")
    assert run(vault, *end, "--keep", decision).json["error"]["code"] == "invalid_input"
    assert run(vault, *reopen).code == 1
    assert memlens("list") == before

    ended = memlens(*end, "--keep", spared[:8])
    for result in (foreseen, ended):
        assert ([one["id"] for one in result["memories"]], result["staying"]) == ([going], 2)
    assert memlens.ids("list") == [decision, spared]
    assert "already" in run(vault, *end, "--dry-run").err
    assert memlens.ids(*reopen) == [going]
    assert memlens.ids("list") == [decision, spared, going]


def test_projects_show_their_milestones_and_whether_they_are_closed(memlens, vault):
    for project in ("Cedar", "Heron"):
        memlens.add(f"{project} needs a map", "--project", project, "--milestone=Draft")
    assert "Cedar and Heron each have" in run(vault, "milestone", "complete", "Draft").err
    assert run(vault, "milestone", "complete", "Launch").json["error"]["code"] == "not_found"
    memlens("milestone", "complete", "Draft", "--project=Heron")
    memlens("entity", "close", "Heron")

    listed = memlens("milestone", "list")["milestones"]
    assert {one["project"]: one["hanging"] for one in listed} == {"Cedar": 1, "Heron": 0}
    cedar, heron = memlens("entity", "list", "--kind=project")["entities"]
    assert (cedar["closed"], heron["closed"]) == (False, True)
    assert heron["milestones"] == memlens("entity", "show", "Heron")["milestones"] != []
    assert "Heron (closed)  [milestones: Draft (complete)]" in memlens.text("entity", "list")
    page = memlens.text("entity", "show", "Heron")
    assert "project · closed" in page
    assert "Draft  [completed 5 Oct 2026]" in page

import pytest

from tests.support.commands import run
from tests.support.talks import talk, write_talks

RULE = "Always write the harbour reports in metric units."


@pytest.fixture
def talks(vault, tmp_path):
    said = talk("a", "Hello!", "> The quay closes at dusk.\x1b[2J", RULE, date="2030-03-04")
    path = write_talks(tmp_path / "talks.jsonl", said, talk("b", "Tell me about quinces"))
    assert run(vault, "import", path, "--project", "Port").code == 0
    return path


def test_import_says_what_came_in(vault, tmp_path):
    path = write_talks(tmp_path / "t.jsonl", talk("a", RULE, "Rebecca was diagnosed with cancer."))
    foreseen = run(vault, "import", path, "--dry-run").json
    assert [foreseen[name] for name in ("format", "conversations", "messages", "memories")] == [
        *("conversations", 1, 2, 1)
    ]
    assert run(vault, "conversation", "list").json == {"conversations": []}
    said = run(vault, "import", path, plain=True).out
    assert "2 messages in 1 conversation" in said
    assert "Blanked before storing: 1 health detail" in said
    assert run(vault, "sources").json["sources"][0]["conversations"] == 1


def test_highlights_point_at_their_passages(vault, talks):
    [highlight] = run(vault, "highlights", "--project", "Port").json["highlights"]
    [passage] = highlight["passages"]
    assert highlight["message_ref"] == "a:2"
    assert highlight["text"][passage["start"] : passage["end"]] == passage["text"] == RULE
    everything = run(vault, "highlights", "--all").json["highlights"]
    assert {one["message_ref"] for one in everything} == {"a:0", "a:2", "b:0"}
    assert "Useful later" in run(vault, "highlights", plain=True).out
    assert run(vault, "highlights", "--project", "Nowhere").code == 1


def test_a_transcript_is_shown_as_text_with_its_memories(vault, talks):
    shown = run(vault, "conversation", "show", "a", plain=True).out
    assert "\x1b" not in shown
    assert "(pending): Always write" in shown
    assert run(vault, "conversation", "show", "zzzz").code == 1


def test_a_passage_is_found_and_kept(vault, talks):
    [found] = run(vault, "conversation", "search", "closing").json["messages"]
    kept = run(
        vault,
        *("conversation", "remember", found["message_id"], "--passage", "closes at dusk"),
        *("--statement", "The quay shuts at dusk"),
    ).json
    assert (kept["status"], kept["project"], kept["source_ref"]) == ("current", "Port", "a:1")
    assert run(vault, "show", kept["id"]).json["evidence"][0]["quote"] == "closes at dusk"


def test_keeping_moving_and_forgetting(vault, talks):
    def changed(*arguments):
        [one] = run(vault, "conversation", *arguments).json["conversations"]
        return one

    assert changed("keep", "b")["expires_at"] is None
    assert changed("let-expire", "b")["expires_at"]
    assert changed("move", "b", "--project", "")["project"] is None
    assert changed("list", "--project", "Port")["source_ref"] == "a"
    assert run(vault, "conversation", "suggest").json["memories"] == []
    foreseen = run(vault, "forget", "--conversation", "b", "--dry-run", plain=True).out
    assert "0 memories and 1 conversation" in foreseen
    receipt = run(vault, "forget", "--conversation", "b", "--yes").json
    assert (receipt["verified"], receipt["conversations"]) == (True, 1)
    assert run(vault, "verify", receipt["id"]).code == 0
    assert run(vault, "verify", "--text", "about quinces").code == 0
    assert run(vault, "verify", "--text", "closes at dusk").code == 1

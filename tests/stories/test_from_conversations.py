"""What people said becomes cards, and cards a brief: by command line, and over MCP."""

import threading

from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.selection.offering import suggest_more
from tests.support.agents import connected, serving
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk, write_talks
from tests.support.vaults import at_stage, decrypted_bytes, sql

QUARREL = [
    "NO! It is called tmp_idx, not tmpIndex!!",
    "I TOLD you, that name is wrong. Rename it!",
    "Why is it still tmpIndex?! This is ridiculous.",
    "Wrong again! Stop changing that variable's name!",
]


def imported(vault, tmp_path, *talks, name="talks.jsonl"):
    path = write_talks(tmp_path / name, *talks)
    return run(vault, "import", path, "--project", "Cedar").json


def waiting(vault):
    return run(vault, "list", "--status", "pending").json["memories"]


def approve_all(vault):
    assert run(vault, "approve", *(one["id"] for one in waiting(vault))).code == 0


def test_a_later_session_gets_the_rule_the_deadline_and_the_loops_but_no_brainstorm(
    vault, tmp_path
):
    kick_off = talk(
        "kick-off",
        "Morning! Could the cover be teal? Or what about a mascot, a beaver perhaps?",
        "> Both could work. How should I handle measurements?",
        "Use metric units in all of Cedar's reports. I need the draft by Friday.",
        "> Understood. Three claims have no source yet.",
        "The rainfall figure is still unverified. The claim about soil depth is unverified too. "
        "We still need to verify the 1998 flood date.",
        "The draft lives at docs/cedar-draft.md.",
        date=vault.clock().date().isoformat(),
    )
    imported(vault, tmp_path, kick_off)
    cards = {word: one for one in waiting(vault) for word in one["statement"].split()}
    assert cards["metric"]["kind"] == "constraint"
    assert (cards["draft"]["project"], cards["metric"]["project"]) == ("Cedar", "Cedar")
    loops = [cards[word] for word in ("rainfall", "soil", "flood")]
    assert {(one["kind"], one["certainty"]) for one in loops} == {("open_loop", "unverified")}
    assert [one["milestone"] for one in waiting(vault) if one["milestone"]] == ["Draft"]
    assert "metric" not in run(vault, "brief", "--project", "Cedar").json["text"]

    approve_all(vault)

    text = DirectAgent(vault, projects=("Cedar",)).call("brief")["text"]
    for needed in ("metric", "rainfall", "soil", "flood", "unverified", "docs/cedar-draft.md"):
        assert needed in text
    assert not any(idle in text for idle in ("teal", "beaver"))


def test_a_case_apart_becomes_an_exception_and_a_change_for_good_does_not(vault, tmp_path):
    imported(vault, tmp_path, talk("one", "Always use metric units in the reports."))
    approve_all(vault)
    imported(vault, tmp_path, talk("two", "For this client edition, show both systems."))
    approve_all(vault)

    [rule] = run(vault, "list").json["memories"]
    assert "metric" in rule["statement"]
    assert ["both systems" in one for one in rule["exceptions"]] == [True]
    assert "both systems" in run(vault, "brief", "--project", "Cedar").json["text"]

    imported(vault, tmp_path, talk("three", "From now on use both unit systems in the reports."))
    [card] = waiting(vault)
    assert ("both" in card["statement"], card["exceptions"]) == (True, [])


def test_the_loud_quarrel_stands_out_and_only_the_calm_line_reaches_the_inbox(vault, tmp_path):
    heated = [line for _ in range(10) for one in QUARREL for line in (one, "> Sorry, renamed.")]
    calm = "The supplier needs two weeks to deliver the sensors."
    report = imported(vault, tmp_path, talk("t", *heated[:40], calm, *heated[40:]))

    assert (report["conversations"], report["messages"], report["memories"]) == (1, 81, 1)
    [card] = waiting(vault)
    assert ("two weeks" in card["statement"], card["source_ref"]) == (True, "t:40")
    scores = {
        one["message_ref"]: one for one in run(vault, "highlights", "--all").json["highlights"]
    }
    quiet = scores.pop("t:40")
    assert len(scores) == 40
    assert min(one["salience"] for one in scores.values()) > quiet["salience"]
    assert max(one["carry"] for one in scores.values()) < quiet["carry"]


def test_a_quote_that_is_not_in_the_conversation_is_marked(vault, tmp_path):
    imported(vault, tmp_path, talk("tuesday", "Could we look at the invoices later?"))
    token = run(vault, "agent", "add", "Scout", "--all", "--conversations").json["token"]
    with serving(vault), connected(vault, token) as agent:
        [said] = agent.call("search_conversations", query="invoice")["messages"]
        cited = {"source_ref": said["message_ref"], "project": "Cedar"}
        true = agent.call("remember", statement="Invoices are open", quote=said["text"], **cited)
        false = agent.call("remember", statement="Refunds are free", quote="Refund it all", **cited)

    honest, invented = (run(vault, "show", one["id"]).json for one in (true, false))
    assert (honest["evidence"][0]["quote_found"], honest["flags"]) == (True, [])
    assert (invented["evidence"][0]["quote_found"], invented["flags"]) == (False, ["unsupported"])
    assert "not found" in run(vault, "show", false["id"], plain=True).out.lower()


def test_one_message_gave_two_cards_and_one_is_edited_and_forgotten(vault, tmp_path):
    message = "I always keep the spare key under the begonia. I prefer cycling to work on Fridays."
    echo = "> Noted: spare key under the begonia. And cycling on Fridays."
    imported(vault, tmp_path, talk("t", message, echo))
    [key], [cycling] = (
        [c["id"] for c in waiting(vault) if w in c["statement"]] for w in ("key", "cyc")
    )
    approve_all(vault)
    run(vault, "edit", key, "--statement", "You keep the spare key under the gnome")
    agent = DirectAgent(vault, all_projects=True, personal=True, conversations=True)
    assert len(agent.call("search_conversations", query="begonia")["messages"]) == 2

    assert run(vault, "forget", key, "--yes").json["verified"]

    assert "cycling to work on Fridays" in run(vault, "show", cycling).json["evidence"][0]["quote"]
    transcript = run(vault, "conversation", "show", "t").json["transcript"]
    assert all("cycling" in one["text"] and "[…]" in one["text"] for one in transcript)
    assert run(vault, "undo").code == 1
    assert not any(word in decrypted_bytes(vault) for word in (b"begonia", b"gnome", b"spare"))


def test_forgetting_a_source_takes_all_of_it_while_more_is_being_made_from_it(vault):
    things = [
        "ropes",
        "anchors",
        "buoys",
        "charts",
        "flares",
        "oars",
        "sails",
        "nets",
        "pumps",
        "keels",
    ]
    rules = [f"We must always inspect the {thing} before a voyage." for thing in things]
    source = import_talks(vault, talk("t", *rules), project="Harbour").source_id
    import_talks(vault, talk("other", "Hello there"), name="other.jsonl")
    receipts = []
    forgetting = threading.Thread(
        target=lambda: receipts.append(forget(vault, Target(source_ids=(source,))))
    )

    made = suggest_more(
        vault, progress=at_stage("Choosing what is useful later", lambda _: forgetting.start())
    )
    forgetting.join(120)

    assert made.memory_ids
    assert [(one.verified, one.memories) for one in receipts] == [(True, len(things))]
    assert sql(vault, "SELECT content FROM messages") == [("Hello there",)]
    assert not any(word in decrypted_bytes(vault) for word in (b"voyag", b"keel", b"harbour"))

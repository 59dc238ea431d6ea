"""A date that moves, two people who disagree, names that are alike, and a change of taste."""

import json
from itertools import product

import pytest

from tests.support.timed import Terminal, ids_in
from tests.support.vaults import add

IN_CEDAR = ("--project", "Cedar")
LAUNCH = "When is the launch?"
MENTIONS = [
    f"{lead} {claim}"
    for lead, claim in product(
        ("According to the plan,", "The newsletter says", "Sales were told that", "For the record,",
         "The printer knows that", "The agenda notes that", "Support heard that", "As announced,",
         "The poster says", "The board was told", "Partners know that", "The website says",
         "The minutes state that"),
        ("the launch is on 15 November", "Cedar launches on 15 November",
         "15 November is the launch date"),
    )
]  # fmt: skip


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


def ask(agent, query, **narrowing):
    return agent.call("recall", query=query, project="Cedar", **narrowing)


def answering(answer):
    """The outcome, and the statements that it stands on."""
    leading = [one for one in answer["memories"] if one["role"] in ("answer", "disputed")]
    return answer["outcome"], [one["statement"] for one in leading]


@pytest.mark.parametrize("imported", [False, True], ids=["one by one", "imported"])
@pytest.mark.parametrize("valued", [False, True], ids=["free text", "attribute"])
def test_39_old_mentions_do_not_outvote_one_approved_change(memlens, tmp_path, valued, imported):
    details = {"project": "Cedar"}
    details |= {"attribute": "launch date", "value": "15 November"} if valued else {}
    options = [f"--{name}={value}" for name, value in details.items()]
    planned = memlens.add("The launch is on 15 November", *options)
    if imported:
        rows = (json.dumps({"statement": text, **details}) for text in MENTIONS)
        (tmp_path / "notes.jsonl").write_text("\n".join(rows), encoding="utf-8")
        memlens("import", tmp_path / "notes.jsonl")
    for text in () if imported else MENTIONS:
        add(memlens.vault, text, **details)
    assert len(memlens.ids("list")) == 1 + 39

    memlens.set_clock("2026-10-20T12:00Z")
    moved = "The launch has moved to 29 November"
    with memlens.agent() as agent:
        value = {"value": "29 November"} if valued else {}
        change = agent.call("remember", statement=moved, replaces=planned, **value)["id"]
        assert change not in ids_in(ask(agent, LAUNCH))
        memlens("approve", change)
        memlens.set_clock("2026-10-25T12:00Z")

        for question in (LAUNCH, "When does Cedar launch?", "What is the launch date?"):
            assert answering(ask(agent, question)) == ("confirmed", [moved]), question
        assert answering(memlens("recall", LAUNCH)) == ("confirmed", [moved])
        for earlier in (
            ask(agent, LAUNCH, as_of="2026-10-12"),
            memlens("recall", LAUNCH, "--believed-at", "2026-10-12"),
        ):
            assert earlier["outcome"] == "confirmed"
            assert all("15 November" in one["statement"] for one in earlier["memories"])
    assert memlens("entity", "show", "Cedar")["summary"] == f"{moved}."


@pytest.mark.parametrize("valued", [False, True], ids=["free text", "attribute"])
def test_two_owners_disagree_until_it_is_settled_and_a_draft_gives_way_to_a_policy(memlens, valued):
    def tell(statement, attribute, value, *options):
        named = ("--attribute", attribute, "--value", value) if valued else ()
        return memlens.add(statement, *IN_CEDAR, *named, *options)

    question = "When is the review?"
    third = tell("The review is on 3 December", "review date", "3 December", "--speaker", "Mira")
    memlens.set_clock("2026-10-06T12:00Z")
    tenth = tell("The review is on 10 December", "review date", "10 December", "--speaker", "Jonas")
    with memlens.agent() as agent:
        memlens.set_clock("2026-11-20T12:00Z")
        answer = ask(agent, question)
        assert answer["outcome"] == memlens("recall", question)["outcome"] == "conflict"
        sides = {(one["id"], one["said_by"], one["role"]) for one in answer["memories"]}
        assert sides == {(third, "Mira", "disputed"), (tenth, "Jonas", "disputed")}
        assert [one["disputed"] for one in memlens("list")["memories"]] == [True, True]

        memlens("settle", third, tenth, "--keep", third)
        answer = ask(agent, question)
        assert (answer["outcome"], ids_in(answer)) == ("confirmed", [third])
        assert [one["disputed"] for one in memlens("list")["memories"]] == [False]
        assert memlens("recall", question, "--believed-at", "2026-11-01")["outcome"] == "conflict"
        memlens("undo")
        assert ask(agent, question)["outcome"] == "conflict"

        rule = "Records are kept for 7 years"
        policy = tell(rule, "record keeping", "7 years", "--authority", "policy")
        memlens.set_clock("2026-12-01T12:00Z")
        tell("Records are kept for 2 years", "record keeping", "2 years", "--authority", "draft")
        assert memlens("show", policy)["status"] == "current"
        assert answering(ask(agent, "How long are records kept?")) == ("confirmed", [rule])


def test_no_answer_is_borrowed_from_a_similar_name_except_while_they_are_merged(memlens):
    oman = memlens.add("The time zone is four hours ahead", "--thing", "Oman")
    memlens.add("Plays the oboe", "--person", "Roman")
    memlens.add("Lab 204 seats 12 people", "--thing", "Lab 204")
    for name, desk in (("Sam Okoro", 4), ("Sam Lee", 9)):
        memlens.add(f"Sits at desk {desk}", "--person", name)
    with memlens.agent() as agent:
        assert oman not in ids_in(agent.call("recall", query="What is Roman's time zone?"))
        assert agent.call("recall", query="How many does Lab 205 seat?")["outcome"] != "confirmed"
        sams = agent.call("recall", query="Which desk does Sam sit at?")
        assert sams["outcome"] == "uncertain"
        assert all(name in sams["note"] for name in ("Sam Okoro", "Sam Lee"))

        before = agent.call("recall", query="desk", person="Sam Lee")
        memlens("entity", "merge", "Sam Okoro", "Sam Lee")
        assert len(agent.call("recall", query="desk", person="Sam Lee")["memories"]) == 2
        memlens.set_clock("2026-10-05T18:00Z")
        memlens("undo")
        assert agent.call("recall", query="desk", person="Sam Lee") == before


def test_a_change_of_taste_waits_beside_the_first_belief_and_then_follows_it(memlens):
    loves = memlens.add("Loves sushi", "--person", "Ida")
    with memlens.agent() as agent:
        memlens("rules", "add", "Writer")
        hates = agent.call("remember", statement="Hates sushi", person="Ida")["id"]
        card = memlens.text("show", hates)
        assert card.index("Hates sushi") < card.index("Contradicted by") < card.index("Loves sushi")

        memlens.set_clock("2027-02-01T12:00Z")
        assert ids_in(agent.call("recall", query="sushi", person="Ida")) == [loves]
        assert memlens("entity", "show", "Ida")["summary"] == "Loves sushi."
        memlens("approve", hates, "--replace")
        assert ids_in(agent.call("recall", query="sushi", person="Ida")) == [hates]
        assert ids_in(agent.call("recall", query="sushi", as_of="2027-01-01")) == [loves]
    assert memlens("entity", "show", "Ida")["summary"] == "Hates sushi."
    assert [one["id"] for one in memlens("show", loves)["lineage"]] == [loves, hates]

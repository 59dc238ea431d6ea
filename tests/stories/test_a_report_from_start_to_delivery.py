"""The Cedar report: a rule with an exception, a deadline, open questions, and its delivery."""

import pytest

from tests.support.timed import Terminal, ids_in

RULE = "Cedar's reports use metric units"
EDITION = "For this client edition, show both systems"
DEADLINE = "The draft is due on Friday 9 October 2026"
CLAIMS = (
    "The river survey covered twelve sites",
    "Rainfall doubled over the last decade",
    "The council owns the eastern meadow",
)
IN_CEDAR = ("--project", "Cedar")


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


def propose(agent, statement, **details):
    reply = agent.call("remember", statement=statement, project="Cedar", **details)
    assert reply["status"] == "pending", reply
    return reply["id"]


def ask(agent, query, **narrowing):
    return agent.call("recall", query=query, project="Cedar", **narrowing)


def test_what_the_owner_asks_for_is_kept_until_the_draft_is_delivered(memlens):
    memlens("entity", "add", "Cedar", "--kind", "project")
    with memlens.agent() as agent:
        rule = propose(agent, RULE, kind="constraint")
        deadline = propose(agent, DEADLINE, kind="constraint", milestone="Draft")
        loops = [
            propose(agent, claim, kind="open_loop", certainty="unverified", milestone="Draft")
            for claim in CLAIMS
        ]
        memlens("approve", "--all")

        kept = {one["id"]: one for one in memlens("list", *IN_CEDAR)["memories"]}
        assert set(kept) == {rule, deadline, *loops}
        assert (kept[rule]["kind"], kept[rule]["ending"]) == ("constraint", "project")
        assert (kept[deadline]["ending"], kept[deadline]["milestone"]) == ("milestone", "Draft")
        assert ask(agent, "Which units do the reports use?")["outcome"] == "confirmed"
        assert ids_in(ask(agent, "When is the draft due?"))[0] == deadline
        for loop, claim in zip(loops, CLAIMS, strict=True):
            # Neither being said again nor "still true" verifies a claim.
            assert agent.call("remember", statement=claim, project="Cedar")["id"] == loop
            [still] = memlens("confirm", loop)["memories"]
            assert (still["kind"], still["certainty"]) == ("open_loop", "unverified")
            answer = ask(agent, claim)
            assert (answer["outcome"], ids_in(answer)[0]) == ("uncertain", loop)
            assert answer["memories"][0]["certainty"] == "unverified"
        summary = memlens("entity", "show", "Cedar")["summary"]
        assert summary.count("(not verified)") == sum(claim in summary for claim in CLAIMS) > 0

        note = memlens.add("Chapter two still lacks its map", *IN_CEDAR, "--milestone", "Draft")
        decision = memlens.add("We chose Survey A", *IN_CEDAR, "--kind", "decision")
        link = memlens.add("The final report is on the team drive", *IN_CEDAR, "--link", "c.pdf")
        task = {"project": "Cedar", "milestone": "Draft"}
        agent.call("save_checkpoint", thread="draft", state="Chapter two is next", **task)
        agent.call("save_checkpoint", thread="index", state="Up to M", project="Cedar")
        assert agent.call("load_checkpoint", thread="draft")["state"] == "Chapter two is next"

        memlens.set_clock("2026-10-09T12:00Z")
        ended = {deadline, note, *loops}
        assert set(memlens.ids("milestone", "complete", "Draft", *IN_CEDAR)) == ended
        [draft] = memlens("milestone", "list", *IN_CEDAR)["milestones"]
        assert draft["completed_at"].startswith("2026-10-09")
        assert set(memlens.ids("list", "--status", "expired")) == ended
        assert set(memlens.ids("list")) == {rule, decision, link}
        for statement in (DEADLINE, *CLAIMS):
            assert ended.isdisjoint(ids_in(ask(agent, statement)))
            assert statement not in memlens("entity", "show", "Cedar")["summary"]
        assert ids_in(ask(agent, "When is the draft due?", as_of="2026-10-07"))[0] == deadline
        assert agent.call("load_checkpoint", thread="draft")["state"] is None
        assert agent.call("load_checkpoint", thread="index")["state"] == "Up to M"
        assert memlens.text("agent", "checkpoints").count("No longer offered") == 1

        assert memlens.ids("entity", "close", "Cedar") == [rule]
        assert agent.call("load_checkpoint", thread="index")["state"] is None
        chosen = ask(agent, "Which survey did we choose?")
        assert (chosen["outcome"], ids_in(chosen)) == ("confirmed", [decision])
        assert ask(agent, "Where is the final report?")["memories"][0]["link"] == "c.pdf"


def test_an_exception_travels_with_its_rule_and_a_change_for_good_replaces_it(memlens):
    first = memlens.add(RULE, *IN_CEDAR, "--kind", "constraint")
    with memlens.agent() as agent:
        rule = propose(agent, RULE, exception=EDITION, exception_until="2026-10-31")
        memlens("approve", rule)
        [now] = memlens("list")["memories"]
        assert (now["statement"], now["kind"], now["exceptions"]) == (RULE, "constraint", [EDITION])

        for question in (RULE, "Which units do the reports use?", "metric", "client edition"):
            for answer in (ask(agent, question), memlens("recall", question)):
                assert [one["exceptions"] for one in answer["memories"]] == [[EDITION]]
        assert ask(agent, "Which units do the reports use?")["outcome"] == "confirmed"
        for command in (
            ("entity", "show", "Cedar"),
            ("recall", "units"),
            ("search", "metric"),
            ("list",),
            ("show", rule),
            ("agent", "ask", "Writer", "units"),
            ("agent", "log", "Writer"),
        ):
            assert RULE in (shown := memlens.text(*command))
            assert EDITION in shown

        memlens.set_clock("2026-11-02T12:00Z")
        [plain] = ask(agent, "metric")["memories"]
        assert (plain["statement"], plain["exceptions"]) == (RULE, [])
        assert memlens("entity", "show", "Cedar")["summary"] == f"{RULE}."
        [then] = ask(agent, "metric", as_of="2026-10-20")["memories"]
        assert then["exceptions"] == [EDITION]

        both = propose(
            agent, "From now on, Cedar's reports use both systems of units", replaces=rule
        )
        assert ids_in(ask(agent, "Which units do the reports use?")) == [rule]
        memlens("approve", both)
        answer = ask(agent, "Which units do the reports use?")
        assert (answer["outcome"], ids_in(answer)) == ("confirmed", [both])
        assert (answer["memories"][0]["kind"], answer["memories"][0]["exceptions"]) == (
            "constraint",
            [],
        )
        assert memlens("show", rule)["replaced_by"] == both
        assert [one["id"] for one in memlens("show", both)["lineage"]] == [first, rule, both]
        assert "metric" not in memlens("entity", "show", "Cedar")["summary"]


def test_time_and_repeating_turn_no_proposal_into_a_decision(memlens):
    said = ("A budget ceiling of 5,000 USD is proposed", "We considered Survey B")
    # The owner's own words, filed with no certainty given.
    budget, survey = (memlens.add(text, *IN_CEDAR, "--kind", "decision") for text in said)
    memlens.add("Travel is booked through the office", *IN_CEDAR)
    with memlens.agent() as agent:
        for text in said:
            agent.call("remember", statement=text, project="Cedar", certainty="firm", quote=text)
        memlens("pin", budget, survey)
        memlens.set_clock("2027-10-05T12:00Z")
        memlens("confirm", budget, survey)
        memlens("entity", "close", "Cedar", "--keep", memlens.ids("search", "travel")[0])
        for question, memory, certainty in (
            ("What is the approved budget?", budget, "proposed"),
            ("What is the budget ceiling?", budget, "proposed"),
            ("Which survey did we choose?", survey, "considered"),
            ("Did we choose Survey B?", survey, "considered"),
        ):
            for then in ({}, {"as_of": "2026-12-01"}):
                answer = ask(agent, question, **then)
                assert (answer["outcome"], ids_in(answer)[0]) == ("uncertain", memory)
                assert answer["memories"][0]["certainty"] == certainty
            assert memlens("recall", question)["outcome"] == "uncertain"
        assert ask(agent, "What travel limit was approved?")["outcome"] == "not_found"
    summary = memlens("entity", "show", "Cedar")["summary"]
    assert all(text in summary for text in said)

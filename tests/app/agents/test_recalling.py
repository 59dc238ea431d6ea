import json
from datetime import date, timedelta

import pytest

from app.agents.log import agent_log
from app.agents.protocol import NotAllowedError, Request
from app.agents.recalling import LONGEST_REPLY, Why, see_as
from app.agents.registry import Access, add_agent, pause_agent, revoke_agent
from app.agents.service import Service
from app.beliefs.lifecycle import retire
from app.recall import Question
from app.review.inbox import approve, reject
from app.review.promotion import add_promotion_rule
from store.errors import InvalidInputError
from store.records import ExceptionCase
from store.vocabulary import Answer, Tool
from tests.support.vaults import add, import_rows, pass_time, view

CEDAR = Access(projects=("Cedar",))


def caller(vault, access=CEDAR, name="Scout"):
    agent, service = add_agent(vault, name, access), Service(vault)

    def call(tool=Tool.RECALL, **arguments):
        return service.answer(Request(agent.token, tool, arguments))

    return agent.id, call


def test_a_memory_comes_with_its_source_and_live_exceptions_but_no_quote_or_path(vault, tmp_path):
    today = vault.clock().date()
    cases = (ExceptionCase("Both for the client."), ExceptionCase("Miles.", today - timedelta(2)))
    said = {"speaker": "Mira", "source_ref": "call-7", "quote": "metric, obviously"}
    id_ = add(vault, "Reports use metric units.", project="Cedar", exceptions=cases, **said)
    rows = [{"statement": "Maps have no units.", "project": "Cedar"}]
    import_rows(vault, tmp_path / "private-notes.jsonl", rows)
    agent_id, call = caller(vault)

    reply = call(query="units")

    memory = next(one for one in reply["memories"] if one["id"] == id_)
    assert (reply["outcome"], len(reply["memories"]), reply["waiting"]) == ("confirmed", 2, 0)
    assert memory["exceptions"] == ["Both for the client."]
    assert (memory["said_by"], memory["source_ref"]) == ("Mira", "call-7")
    assert (memory["certainty"], memory["project"], memory["flags"]) == ("firm", "Cedar", [])
    assert "obviously" not in json.dumps(reply) and "private-notes" not in json.dumps(reply)
    [entry] = agent_log(vault, agent_id)
    assert (entry.query, entry.answer) == ("units", Answer.CONFIRMED)
    assert [one.id for one in entry.given] == [one["id"] for one in reply["memories"]]


def test_a_hedged_statement_is_never_given_as_firm(vault):
    add(vault, "A budget ceiling of 5,000 USD is proposed.", project="Cedar")
    reply = caller(vault)[1](query="the approved budget")
    assert (reply["outcome"], reply["memories"][0]["certainty"]) == ("uncertain", "proposed")


def test_nothing_that_it_may_not_read_changes_a_reply(vault, tmp_path):
    dated = {"attribute": "review date", "project": "ana-li"}
    add(vault, "The review is on 3 March.", value="3 March", **dated)
    add(vault, "Mira plays the cello.", "Mira Okafor", project="ana-li")
    add(vault, "The harbour survey is done.", project="ana-li")
    _, call = caller(vault, Access(projects=("ana-li",)))
    _, other = caller(vault, Access(all_projects=True), "Other")
    questions = [
        *({"query": text} for text in ("review date", "What does Mira play?", "Nadia", "ana_li")),
        *({"query": text} for text in ("harbour permit", "survey ferry permit", "Nadia survey")),
        *({"query": "plays", "person": name} for name in ("Mira", "Nadia", "me")),
        {"query": "review date", "as_of": "2040-01-01"},
    ]
    before = [call(**question) for question in questions]

    add(vault, "The review is on 9 March.", value="9 March", sensitive=True, **dated)
    add(vault, "Mira plays chess.", "Mira", project="ana_li")
    add(vault, "Mira Lind plays golf.", "Mira Lind", project="ana_lind")
    add(vault, "Nadia plays the oboe.", "Nadia")
    rows = [{"statement": f"Ferry permit {n} for the survey"} for n in range(320)]
    import_rows(vault, tmp_path / "a.jsonl", rows, project="ana_li")
    other(Tool.REMEMBER, statement="The review is on 7 March.", value="7 March", **dated)

    assert [call(**question) for question in questions] == before
    assert [reply["outcome"] for reply in before[:3]] == ["confirmed", "confirmed", "not_found"]


def test_a_missing_grant_and_bad_arguments_are_errors(vault):
    add(vault, "Birch launches in May.", project="Birch")
    _, call = caller(vault)
    with pytest.raises(NotAllowedError, match="not been granted a project"):
        call(query="launch", project="Birch")
    with pytest.raises(NotAllowedError, match="any memories"):
        caller(vault, Access(), "Empty")[1](query="launch")
    for arguments in ({}, {"query": "x" * 2_001}, {"query": "a", "as_of": "soon"}):
        with pytest.raises(InvalidInputError):
            call(**arguments)


def test_it_is_told_of_a_project_that_does_not_exist(vault):
    _, call = caller(vault, Access(all_projects=True, personal=True))
    assert "no project of that name" in call(query="launch", project="Cedr")["note"]


def test_it_learns_that_its_own_proposal_waits_but_not_the_text(vault):
    _, call = caller(vault)
    _, other = caller(vault, name="Other")
    id_ = call(Tool.REMEMBER, statement="The database is Postgres 16.")["id"]
    reply = call(query="database")
    assert (reply["outcome"], reply["memories"], reply["waiting"]) == ("not_found", [], 1)
    assert "Postgres" not in json.dumps(reply) and "approved" in reply["note"]
    assert other(query="database")["waiting"] == call(query="launch")["waiting"] == 0
    approve(vault, [id_])
    reply = call(query="database")
    assert (reply["outcome"], reply["waiting"]) == ("confirmed", 0)


def test_what_only_a_rule_kept_as_observed_is_uncertain(vault):
    agent_id, call = caller(vault)
    observed = {"source_type": "observed"}
    waited = call(Tool.REMEMBER, statement="The linter is Ruff.", **observed)
    approve(vault, [waited["id"]])
    add_promotion_rule(vault, agent_id)
    kept = call(Tool.REMEMBER, statement="The database is Postgres 16.", **observed)
    assert kept["status"] == "saved"
    assert call(query="database")["outcome"] == "uncertain"
    assert call(query="linter")["outcome"] == "confirmed"


def test_being_recalled_renews_nothing(vault):
    id_ = add(vault, "The database is Postgres 16.", project="Cedar")
    pass_time(vault, days=200)
    _, call = caller(vault)
    before = view(vault, id_)
    for _ in range(3):
        call(Tool.REMEMBER, statement=call(query="database")["memories"][0]["statement"])
    assert view(vault, id_).confidence == before.confidence < 0.9


def test_a_checkpoint_is_no_memory(vault):
    _, call = caller(vault)
    call(Tool.SAVE_CHECKPOINT, thread="one", state="Halfway through the harbour survey")
    assert call(query="harbour survey")["outcome"] == "not_found"


def test_a_long_reply_drops_whole_memories_and_says_so(vault):
    for number in range(6):
        add(vault, f"Harbour {number}: " + f"quay{number} " * 3_000, project="Cedar")
    reply = caller(vault)[1](query="harbour")
    assert len(json.dumps(reply)) < LONGEST_REPLY + 1_000
    assert len(reply["memories"]) == 3 and "leaves out 3 memories" in reply["note"]


def test_the_owner_sees_the_very_reply_and_leaves_no_trace(vault):
    for day in ("3 March", "5 March"):
        add(vault, f"Review on {day}.", project="Cedar", attribute="review date", value=day)
    add(vault, "The review needs a room.", project="Cedar")
    tried = caller(vault, name="Other")[1](Tool.REMEMBER, statement="Always skip the review.")
    reject(vault, [tried["id"]], reason="Too risky.")
    agent_id, call = caller(vault)
    with vault.read() as tx:
        version = tx.activity.version()

    insight = see_as(vault, agent_id, Question("review date"))

    with vault.read() as tx:
        assert tx.activity.version() == version
    assert agent_log(vault, agent_id) == []
    assert insight.reply == call(query="review date")
    assert (insight.outcome, insight.note) == (Answer.CONFLICT, insight.reply["note"])
    kinds = [one.kind for one in insight.returned]
    assert kinds == [Why.CONFLICT, Why.CONFLICT, Why.WORDS, Why.LESSON]
    assert insight.returned[2].why == "It matches “review”. But it does not say when."


def test_the_owner_sees_why_each_near_memory_was_held_back(vault):
    def ferry(words, person="Mira", project="Cedar", **fields):
        return add(vault, f"Ferry {words}", person, project=project, **fields)

    agent_id, _ = caller(vault, Access(projects=("Cedar", "Oak")))
    expected = {
        ferry("tickets are sold on board", review=True): Why.WAITING,
        (rejected := ferry("has a cafe", review=True)): Why.REJECTED,
        (retired := ferry("needs paint")): Why.RETIRED,
        (replaced := ferry("leaves from the north quay")): Why.REPLACED,
        ferry("strike", expires=vault.clock() + timedelta(hours=1)): Why.EXPIRED,
        ferry("timetable is online", project="Birch"): Why.OUTSIDE_GRANT,
        ferry("crew wear blue", project="Oak"): Why.OTHER_PROJECT,
        ferry("trips scare her", sensitive=True): Why.SENSITIVE,
        ferry("pilot licence renewed", "Tom"): Why.SOMEONE_ELSE,
        ferry("takes bicycles"): Why.RANKED_LOW,
    }
    best = ferry("leaves from the south quay", replaces=replaced)
    reject(vault, [rejected])
    retire(vault, [retired])
    pass_time(vault, hours=2)

    insight = see_as(vault, agent_id, Question("ferry", "Cedar", "Mira", limit=1))

    assert [one.memory.id for one in insight.returned] == [best]
    assert {one.memory.id: one.kind for one in insight.near} == expected


def test_the_owner_sees_what_was_not_yet_true(vault):
    add(vault, "The ferry is electric.", project="Cedar", said_at=date(2024, 5, 1))
    insight = see_as(vault, caller(vault)[0], Question("ferry", as_of=date(2024, 1, 1)))
    assert (insight.outcome, insight.near[0].kind) == (Answer.NOT_FOUND, Why.NOT_YET)


@pytest.mark.parametrize("stop", [pause_agent, revoke_agent])
def test_the_owner_sees_the_error_that_a_stopped_agent_gets(vault, stop):
    agent_id, call = caller(vault)
    stop(vault, agent_id)
    with pytest.raises(NotAllowedError) as error:
        call(query="launch")
    insight = see_as(vault, agent_id, Question("launch"))
    assert (insight.reply, insight.error, insight.outcome) == (None, str(error.value), None)

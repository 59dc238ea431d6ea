import random

import pytest

from app.agents.protocol import Request
from app.agents.recalling import Why, see_as
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.recall import Question, recall
from store.vocabulary import Answer, Certainty, Tool
from tests.support.agents import connected, serving
from tests.support.meaning import with_meaning
from tests.support.vaults import add, edit, import_rows, pass_time

BRIEF = "Mira prefers brief executive summaries"
TEA = "Mira prefers tea"
SHORT = "keep reports short"
DRINK = "What does Mira like to drink?"
NOTHING = (Answer.NOT_FOUND, [])


def ask(vault, text, **options):
    found = recall(vault, Question(text, **options))
    return found.outcome, [memory.statement for memory in found.memories]


def agent_of(vault, access):
    agent, service = add_agent(vault, "Scout", access), Service(vault)
    return agent.id, lambda tool, **given: service.answer(Request(agent.token, tool, given))


@pytest.mark.parametrize("person", ["Mira", None])
def test_other_words_find_a_memory_and_confirm_nothing(vault, person):
    add(vault, BRIEF, person)
    add(vault, TEA, "Mira")
    add(vault, "The database is Postgres 16.")
    assert ask(vault, SHORT) == ask(vault, DRINK) == NOTHING
    with_meaning(vault)
    for question, statement in ((SHORT, BRIEF), (DRINK, TEA)):
        found = recall(vault, Question(question))
        assert (found.outcome, found.memories[0].statement) == (Answer.UNCERTAIN, statement)
        assert "found by its meaning" in found.note
    assert ask(vault, "Which database do we use?")[0] is Answer.CONFIRMED


def test_what_is_unrelated_or_about_someone_else_is_still_not_found(vault):
    add(vault, TEA, "Mira")
    add(vault, "Tom has a beagle called Max", "Tom")
    add(vault, "Tom approves travel requests", "Tom")
    add(vault, "The word limit is 3,000.", project="Cedar")
    add(vault, "Cedar launches on 29 November.", project="Cedar")
    add(vault, "A budget ceiling of 5,000 USD", project="Cedar", certainty=Certainty.PROPOSED)
    with_meaning(vault)
    for question in (
        "What is the capital of France?",
        "wifi password",
        "What travel limit was approved?",
        "What is the memory limit?",
        "review date",
        "What does Tom like to drink?",
        "What does Zed like to drink?",
        "What do I like to drink?",
        "What pets does Mira have?",
        "?!",
    ):
        assert ask(vault, question) == NOTHING, question
    assert ask(vault, "What pets does Tom have?")[1][0] == "Tom has a beagle called Max"


def test_a_question_for_advice_finds_a_wish_as_a_task_does(vault):
    add(vault, BRIEF, "Mira")
    add(vault, "Mira takes no meetings before ten", "Mira")
    with_meaning(vault)
    for question in ("Should reports for Mira be short?", "How should I write reports for Mira?"):
        outcome, statements = ask(vault, question)
        assert (outcome, statements[0]) == (Answer.UNCERTAIN, BRIEF), question
    assert ask(vault, "Should I book a hotel for Mira?") == NOTHING


def test_a_memory_far_ahead_of_its_persons_others_needs_less_closeness(vault):
    beagle = "Tom owns a beagle called Toast"
    for statement in (beagle, "Tom is learning Japanese", "Tom dislikes phone calls"):
        add(vault, statement, "Tom")
    with_meaning(vault)
    assert ask(vault, "What pet does Tom have?") == (Answer.UNCERTAIN, [beagle])
    assert ask(vault, "What pet does he have?", person="Tom") == (Answer.UNCERTAIN, [beagle])
    assert ask(vault, "What car does Tom drive?") == NOTHING


def test_a_much_weaker_guess_does_not_follow_one_by_meaning(vault):
    add(vault, BRIEF, "Mira")
    add(vault, "Mira takes no meetings before ten", "Mira")
    assert ask(with_meaning(vault), SHORT)[1] == [BRIEF]


def test_memories_that_share_a_word_do_not_bury_one_that_shares_the_meaning(vault, tmp_path):
    add(vault, BRIEF)
    chance = random.Random(1)
    kinds = ["sales", "audit", "status", "safety", "expense", "incident"]
    rows = [{"statement": f"The {chance.choice(kinds)} reports go in tray {n}"} for n in range(130)]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    assert BRIEF in ask(with_meaning(vault), SHORT)[1]


def test_a_memory_that_has_not_been_read_yet_is_found_by_its_words(vault):
    add(vault, BRIEF, "Mira")
    with_meaning(vault)
    add(vault, "Keep reports short.")
    outcome, statements = ask(vault, "short reports")
    assert (outcome, statements[0]) == (Answer.CONFIRMED, "Keep reports short.")


def test_an_earlier_wording_is_judged_by_its_own_meaning(vault):
    bicycle = "Mira rides a bicycle"
    was_tea, is_tea = add(vault, TEA, "Mira"), add(vault, bicycle, "Mira")
    pass_time(vault, days=1)
    then = vault.clock()
    pass_time(vault, days=1)
    edit(vault, was_tea, statement="Mira lives in Oslo")
    edit(vault, is_tea, statement="Mira prefers coffee")
    with_meaning(vault)
    assert ask(vault, DRINK)[1] == ["Mira prefers coffee"]
    assert ask(vault, DRINK, believed_at=then)[1] == [TEA]


def test_nothing_outside_the_grant_changes_a_reply(vault, tmp_path):
    add(vault, "Use tabs for indentation", project="Cedar")
    add(vault, BRIEF, project="Cedar")
    _, call = agent_of(with_meaning(vault), Access(projects=("Cedar",)))
    questions = (SHORT, "Who drinks tea?", "code formatting style")
    before = [call(Tool.RECALL, query=one) for one in questions]
    assert [one["outcome"] for one in before] == ["uncertain", "not_found", "uncertain"]

    add(vault, TEA, "Mira")
    add(vault, "Write-ups must be concise", project="Cedar", sensitive=True)
    rows = [{"statement": f"Summary {n} must be brief", "project": "Birch"} for n in range(110)]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    with_meaning(vault)

    assert [call(Tool.RECALL, query=one) for one in questions] == before


def test_the_owner_is_shown_what_was_found_by_meaning_and_what_was_held_back(vault):
    add(vault, BRIEF, "Mira", project="Cedar")
    add(vault, "Tom likes brief executive summaries", "Tom", project="Birch")
    agent_id, _ = agent_of(with_meaning(vault), Access(projects=("Cedar",)))
    seen = see_as(vault, agent_id, Question(SHORT))
    assert [one.kind for one in seen.returned] == [Why.MEANING]
    assert "close in meaning" in seen.returned[0].why
    assert [one.kind for one in seen.near] == [Why.OUTSIDE_GRANT]


def test_a_briefs_topic_brings_up_what_is_close_in_meaning(vault):
    add(vault, "Cedar launches in May", project="Cedar")
    add(vault, BRIEF, "Mira")
    add(vault, TEA, "Mira")
    _, call = agent_of(vault, Access(projects=("Cedar",), personal=True))
    assert BRIEF not in call(Tool.BRIEF, project="Cedar", topic=SHORT)["text"]
    with_meaning(vault)
    text = call(Tool.BRIEF, project="Cedar", topic=SHORT)["text"]
    assert BRIEF in text and TEA not in text


def test_an_agent_finds_by_meaning_over_mcp(vault):
    add(vault, BRIEF, "Mira")
    token = add_agent(with_meaning(vault), "Scout", Access(personal=True)).token
    with serving(vault), connected(vault, token) as agent:
        reply = agent.call("recall", query=SHORT)
        assert (reply["outcome"], reply["memories"][0]["statement"]) == ("uncertain", BRIEF)
        assert agent.call("recall", query="wifi password")["memories"] == []


def test_a_language_that_the_model_does_not_know_is_left_to_the_words(vault):
    for statement in ("Lanceringen er den 29. november", "Ирина ведёт проект", "ฉันชอบดื่มกาแฟ"):
        add(vault, statement)
    with_meaning(vault)
    for question in ("Hvad koster en togbillet?", "какой пароль", "รหัสผ่าน"):
        assert ask(vault, question) == NOTHING, question
    assert ask(vault, "Hvornår er lanceringen?")[0] is Answer.CONFIRMED

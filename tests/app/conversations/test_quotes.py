import pytest

from app.agents.service import Service
from app.review.promotion import add_promotion_rule
from app.vocabulary import Flag
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import pass_time, view

SESSION = "0b7e3c52-91aa-4d0e-8f11-6c2d9e4a7b30"
TALK = talk(SESSION, "Hm, is the quay open late, or is that only in June?", "> It shuts at dusk.")


def proposed(agent, vault, quote, source_ref=SESSION):
    reply = agent.remember("The quay has opening hours", quote=quote, source_ref=source_ref)
    return view(vault, reply["id"])


def judged(memory):
    return memory.evidence[0].quote_found, Flag.UNSUPPORTED in memory.flags


@pytest.mark.parametrize(
    ("quote", "source_ref", "found"),
    [
        ("IS THE QUAY open late", SESSION, True),
        ("is the quay … in June", f"claude-code session {SESSION}", True),
        ("the quay open", f"{SESSION}:0", True),
        ("the quay open", "talks.jsonl", True),
        ("the quay is open late", SESSION, False),
        ("It shuts at dusk", SESSION, False),
        ("the quay is open late", "our chat", None),
    ],
)
def test_a_quote_is_sought_among_the_persons_words(vault, quote, source_ref, found):
    import_talks(vault, TALK)
    memory = proposed(DirectAgent(vault), vault, quote, source_ref)
    assert judged(memory) == (found, found is False)
    assert bool(memory.evidence[0].message_id) == bool(found)


def test_it_is_sought_when_the_conversation_arrives_and_again_when_it_grows(vault):
    id_ = proposed(DirectAgent(vault), vault, "Then we load at noon").id
    assert judged(view(vault, id_)) == (None, False)
    import_talks(vault, TALK)
    assert judged(view(vault, id_)) == (False, True)
    last = {"id": "last", "role": "user", "content": "Then we load at noon?"}
    import_talks(vault, TALK | {"messages": [*TALK["messages"], last]})
    assert judged(view(vault, id_)) == (True, False)


def test_no_rule_promotes_an_unsupported_quote(vault):
    import_talks(vault, TALK)
    agent = DirectAgent(vault)
    add_promotion_rule(vault, agent.id)
    assert proposed(agent, vault, "I approve of this").status == "pending"
    assert agent.remember("The crane lifts nine tonnes")["status"] == "saved"


def test_nothing_is_concluded_from_a_conversation_that_has_partly_expired(vault):
    import_talks(vault, talk(SESSION, "Lovely day", "Always write the reports in metric units."))
    pass_time(vault, days=31)
    Service(vault).tidy()
    assert judged(proposed(DirectAgent(vault), vault, "Lovely day")) == (None, False)

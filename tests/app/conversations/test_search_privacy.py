"""What a reader may not see is not returned, and has no say in what is."""

import random

import pytest

from app.beliefs.directory import find_entity
from app.conversations.searching import search_messages
from app.review.consent import set_consent
from app.review.rules import set_rule
from app.vocabulary import Consent
from store.message_layout import layout_for
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.vocabulary import Rule, Setting
from tests.support.meaning import with_meaning
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add

EVERYTHING = {"all_projects": True, "personal": True, "conversations": True}
ILL = ("The bus was late. I was diagnosed with asthma.", "> The timetable changes on Monday.")


def refs(agent, query):
    found = agent.call("search_conversations", query=query)["messages"]
    return [one["message_ref"] for one in found]


def test_another_project_changes_neither_the_results_nor_their_order(vault):
    chance, things = random.Random(8), ["ferry", "kayak", "barge", "canoe", "yacht", "raft"]

    def talks(name, speakers, things):
        def line():
            return chance.choice(speakers), " ".join(chance.choices(things, k=chance.randint(1, 5)))

        return (talk(f"{name}{at}", *(line() for _ in range(6))) for at in range(6))

    import_talks(vault, *talks("own", ["Ida", "Tom"], things), project="Own")
    agent = DirectAgent(vault, projects=("Own",), conversations=True)
    queries = [f"Has {who} a {one} or a raft?" for who in ("Ida", "Ferry") for one in things]
    before = [refs(agent, one) for one in queries]

    others = talks("other", ["Ferry", "Ida"], things[:2])
    import_talks(vault, *others, name="other.jsonl", project="Other")

    assert all(before)
    assert [refs(agent, one) for one in queries] == before


@pytest.mark.parametrize("meaning", [False, True])
@pytest.mark.parametrize("guarded", ["from the start", "later"])
def test_a_sensitive_passage_brings_neither_its_message_nor_the_next(vault, guarded, meaning):
    if guarded == "later":
        set_rule(vault, Rule.OWN_HEALTH, Setting.ALLOW)
    import_talks(vault, talk("a", *ILL))
    if meaning:
        with_meaning(vault)
    if guarded == "later":
        set_rule(vault, Rule.OWN_HEALTH, Setting.ASK)
    agent, trusted = (DirectAgent(vault, f"{s}", sensitive=s, **EVERYTHING) for s in (False, True))

    assert refs(trusted, "Who has asthma?") == ["a:0", "a:1"]
    assert refs(trusted, "asthmatic") == ["a:0"] * meaning
    assert refs(agent, "Who has asthma?") == refs(agent, "asthmatic") == []
    assert refs(agent, "Which bus?") == ["a:0", "a:1"]


def test_vectors_made_under_looser_rules_than_the_index_find_nothing_hidden(vault):
    import_talks(vault, talk("a", *ILL))
    set_rule(vault, Rule.OWN_HEALTH, Setting.ALLOW)
    with_meaning(vault)
    agent = DirectAgent(vault, **EVERYTHING)
    assert refs(agent, "asthmatic") == ["a:0"]
    set_rule(vault, Rule.OWN_HEALTH, Setting.ASK)
    assert refs(agent, "asthmatic") == []


@pytest.mark.parametrize("sensitive", [False, True])
def test_someone_kept_out_later_brings_no_neighbours(vault, sensitive):
    reply = ("Tom", "That must have taken many years")
    import_talks(
        vault,
        talk("said", ("Ludmila", "I play the oboe"), reply),
        talk("named", ("Eve", "Good morning to you all. Ludmila plays the oboe."), reply),
    )
    with_meaning(vault)
    agent = DirectAgent(vault, sensitive=sensitive, **EVERYTHING)
    assert len(refs(agent, "Who plays the oboe?")) == 4

    add(vault, "Met at the fair", "Ludmila")
    set_consent(vault, find_entity(vault, "Ludmila").id, Consent.NEVER_STORE)

    assert refs(agent, "Who plays the oboe?") == refs(agent, "What about Ludmila?") == []
    assert len(search_messages(vault, "oboe")) == 2


def test_the_held_layout_agrees_with_a_fresh_one_as_messages_come_and_go(vault):
    def places(tx):
        layout = layout_for(tx, Readable())
        rows = zip(*(one.tolist() for one in layout.columns()), strict=True)
        by_conversation = {}
        for conversation, *rest in rows:
            by_conversation.setdefault(conversation, []).append(rest)
        return sorted(by_conversation.values())

    chance, lines = random.Random(3), {name: ["The opening of this talk"] for name in "abc"}
    for step in range(30):
        if chance.random() < 0.6:
            name = chance.choice("abc")
            lines[name].append(f"Line {step}")
            import_talks(vault, talk(name, *lines[name], date="2030-01-02"))
        else:
            with vault.write() as tx:
                ids = tx.messages.all_ids()
                gone = ids[-2:] if chance.random() < 0.5 else ids[:1]
                tx.message_index.remove(gone)
                tx.messages.delete(gone)
        if chance.random() < 0.6:
            with vault.read() as tx:
                assert places(tx) == places(Transaction(tx.connection))


def test_a_name_in_a_hidden_sentence_does_not_lift_its_message(vault):
    import_talks(
        vault,
        talk("named", "The bus was late. I take my insulin in Leeds."),
        talk("plain", "The bus was late. I take my insulin in bed."),
    )
    ordinary, trusted = (
        DirectAgent(vault, f"{s}", sensitive=s, **EVERYTHING) for s in (False, True)
    )
    assert refs(trusted, "Which bus?") == ["named:0", "plain:0"]
    assert refs(ordinary, "Which bus?") == ["plain:0", "named:0"]

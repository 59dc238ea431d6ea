import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents.log import agent_log
from app.agents.protocol import NotAllowedError
from app.agents.searching import LONGEST_EXCERPT
from app.beliefs.directory import find_entity
from app.conversations.filing import move_to_project
from app.conversations.searching import search_messages
from app.conversations.views import conversation_ids
from app.review.consent import set_consent
from app.vocabulary import Consent
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add

EVERYTHING = {"all_projects": True, "personal": True, "conversations": True}


def found(agent, query, **more):
    return agent.call("search_conversations", query=query, **more)["messages"]


def refs(agent, query, **more):
    return {one["message_ref"] for one in found(agent, query, **more)}


def test_it_needs_the_grant_and_is_logged(vault):
    import_talks(vault, talk("a", "The ferries leave hourly", "> Yes.", date="2030-03-04"))
    with pytest.raises(NotAllowedError, match="not been granted conversations"):
        found(DirectAgent(vault, "Without"), "ferry")
    agent = DirectAgent(vault, **EVERYTHING)

    assert found(agent, "When does the ferry leave?") == [
        {
            "message_ref": "a:0",
            "speaker": "user",
            "role": "user",
            "text": "The ferries leave hourly",
            "date": "2030-03-04",
        }
    ]
    [entry] = agent_log(vault, agent.id)
    assert (entry.what, entry.query) == ("Searched conversations", "When does the ferry leave?")


def test_an_agent_finds_only_its_own_projects(vault):
    for name in ("ana-li", "ana_li", None):
        import_talks(vault, talk(f"{name}", "About ferries"), name=f"{name}.jsonl", project=name)
    agent = DirectAgent(vault, projects=("ana-li",), conversations=True)
    assert refs(agent, "ferries") == {"ana-li:0"}
    with pytest.raises(NotAllowedError):
        refs(agent, "ferries", project="ana_li")
    everyone = DirectAgent(vault, "All", **EVERYTHING)
    assert refs(everyone, "ferries", project="ana_li") == {"ana_li:0", "None:0"}

    move_to_project(vault, conversation_ids(vault), find_entity(vault, "ana-li").id)
    assert len(refs(agent, "ferries")) == 3


def test_sensitive_passages_are_neither_shown_nor_matched_without_that_grant(vault):
    key = "AKIA" + "IOSFODNN7QUOKKA1"
    lines = ("The ferry was late. I was diagnosed with asthma.", f"The ferry key is {key}")
    import_talks(vault, talk("a", *lines), keep_sensitive=True)
    agent, trusted = (DirectAgent(vault, f"{s}", sensitive=s, **EVERYTHING) for s in (False, True))

    assert refs(agent, f"asthma {key}") == set()
    shown = {one["message_ref"]: one["text"] for one in found(agent, "ferry")}
    assert shown["a:0"] == "The ferry was late. […]"
    assert key not in shown["a:1"]
    assert {one["text"] for one in found(trusted, f"asthma {key}")} == set(lines)


def test_someone_kept_out_later_is_no_longer_given_to_agents(vault):
    import_talks(vault, talk("a", "The ferry sank. Ludmila swam.", ("Ludmila", "What a ferry")))
    add(vault, "Met at the fair", "Ludmila")
    set_consent(vault, find_entity(vault, "Ludmila").id, Consent.NEVER_STORE)
    for sensitive in (False, True):
        agent = DirectAgent(vault, f"{sensitive}", sensitive=sensitive, **EVERYTHING)
        assert [one["text"] for one in found(agent, "ferry swam")] == ["The ferry sank. […]"]


def test_a_long_message_is_cut_to_where_it_matches(vault):
    filler = "Nothing to see here. " * 400
    import_talks(vault, talk("a", f"{filler}The ferry is at noon. {filler}"))
    [message] = found(DirectAgent(vault, **EVERYTHING), "ferry")
    assert "The ferry is at noon." in message["text"]
    assert len(message["text"]) <= LONGEST_EXCERPT + 2


@pytest.mark.parametrize(
    ("query", "ref"), [("用户", "a:0"), ("zoe muller", "a:1"), ("ирина", "a:2")]
)
def test_other_scripts_are_found(vault, query, ref):
    import_talks(vault, talk("a", "林小雨负责用户身份验证", "Ask Zoë Müller", "Это Ирина"))
    assert [one.message.ref for one in search_messages(vault, query)] == [ref]


def test_no_query_is_an_error(vault):
    import_talks(vault, talk("a", "Ferry AND barge"))

    @settings(max_examples=60)
    @given(st.text('"*:()%^-+ ANDORNEAR{}é', max_size=20))
    def search(noise):
        assert len(search_messages(vault, f"{noise} ferry")) == 1

    search()


def test_every_message_is_indexed_once_when_an_import_takes_several_batches(vault, monkeypatch):
    monkeypatch.setattr("app.conversations.storing._INDEXED_AT_ONCE", 40)

    import_talks(vault, *(talk(ref, f"When does ferry {ref} go?") for ref in "vwxyz"))

    hits = search_messages(vault, "ferry")
    assert sorted(one.message.ref for one in hits) == [f"{ref}:0" for ref in "vwxyz"]

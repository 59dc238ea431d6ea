import json
from datetime import date

import pytest

from app.agents.graph import reading
from app.agents.log import agent_log
from app.agents.protocol import LimitError, NotAllowedError, Request
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.beliefs.lifecycle import retire
from app.errors import InvalidInputError, MemlensError, NotFoundError
from app.review.inbox import approve
from app.review.proposal import EntityRef
from app.review.requests import grant_requests, waiting_requests
from app.vocabulary import Certainty, EntityKind, ExceptionCase, Status, Tool
from store.ids import new_id
from tests.support.vaults import add, decrypted_bytes, view

EMPTY = {"entities": [], "relations": []}


def agent_of(vault, **access):
    agent, service = add_agent(vault, new_id(), Access(**access)), Service(vault)

    def call(tool, **arguments):
        return service.answer(Request(agent.token, Tool(tool), arguments))

    call.id = agent.id
    return call


@pytest.fixture
def agent(vault):
    return agent_of(vault, projects=("Cedar",), personal=True)


def entity(name, type_, *observations):
    return {"name": name, "entityType": type_, "observations": list(observations)}


def relation(start, type_, end):
    return {"from": start, "to": end, "relationType": type_}


def observations(reply):
    return {one["name"]: sorted(one["observations"]) for one in reply["entities"]}


def waiting(vault):
    with vault.read() as tx:
        return [id_ for id_, _ in tx.listing.find(Status.PENDING)]


def relate(vault, start, words, end, **fields):
    thing = EntityRef(end, EntityKind.THING)
    return add(vault, f"{start} {words} {end}", start, relation=words, object=thing, **fields)


def test_what_is_written_waits_and_then_reads_back(vault, agent):
    entities = [
        entity("Ida", "person", "Keeps bees"),
        entity("North Hive", "beehive"),
        entity("Cedar", "project", "Reports use metric units"),
        entity("default_user", "person", "Prefers short emails"),
    ]
    relations = [relation("Ida", "tends", "North Hive"), relation("default_user", "leads", "Cedar")]
    created = agent("create_entities", entities=entities)
    assert created["entities"] == entities
    assert created["note"].startswith("Waiting for the owner")
    assert agent("create_relations", relations=relations)["relations"] == relations
    added = agent("add_observations", observations=[{"entityName": "Ida", "contents": ["Rows"]}])
    assert added["results"] == [{"entityName": "Ida", "addedObservations": ["Rows"]}]
    assert agent("read_graph") == EMPTY
    assert {view(vault, id_).project.name for id_ in waiting(vault)} == {"Cedar"}

    approve(vault, waiting(vault))
    graph = agent("read_graph")
    assert observations(graph) == observations({"entities": entities}) | {
        "Ida": ["Keeps bees", "Rows"]
    }
    assert entity("North Hive", "beehive") in graph["entities"]
    assert sorted(graph["relations"], key=json.dumps) == sorted(relations, key=json.dumps)

    assert agent("create_entities", entities=entities)["entities"] == []
    assert agent("create_relations", relations=relations)["relations"] == []
    assert waiting(vault) == []


def test_the_gate_refuses_item_by_item_and_says_why(vault, agent):
    secret = "Her password is Xk29!vbQz7#pLm"
    given = entity("Ida", "person", "Keeps bees", secret, "Was diagnosed with diabetes")
    reply = agent("create_entities", entities=[given])
    assert reply["entities"] == [entity("Ida", "person", "Keeps bees")]
    assert "Refused (observation 2 of entity 1): It looks like a password" in reply["note"]
    assert "Refused (observation 3 of entity 1): It seems to be about another" in reply["note"]
    stored = decrypted_bytes(vault)
    assert b"keeps bees" in stored
    assert b"vbqz7" not in stored and b"diabetes" not in stored


def test_an_unknown_entity_fails_the_whole_addition(vault, agent):
    add(vault, "Keeps bees", "Ida")
    additions = [{"entityName": name, "contents": ["Rows"]} for name in ("Ida", "Bo")]
    with pytest.raises(NotFoundError, match="Bo not found"):
        agent("add_observations", observations=additions)
    assert waiting(vault) == []


def test_doubts_and_exceptions_travel_with_the_text_and_are_no_news(vault, agent):
    cases = (ExceptionCase("client editions"), ExceptionCase("May", date(2001, 5, 31)))
    add(vault, "Reports use metric units", project="Cedar", exceptions=cases)
    add(vault, "The ceiling is 5,000 USD", project="Cedar", certainty=Certainty.PROPOSED)
    relate(vault, "Ida", "tends", "North Hive", certainty=Certainty.UNVERIFIED)
    graph = agent("read_graph")
    read = observations(graph)["Cedar"]
    assert read == [
        "Reports use metric units [exception: client editions]",
        "The ceiling is 5,000 USD [proposed, not decided]",
    ]
    assert graph["relations"] == [relation("Ida", "tends [unverified]", "North Hive")]
    agent("add_observations", observations=[{"entityName": "Cedar", "contents": read}])
    agent("create_relations", relations=graph["relations"])
    assert waiting(vault) == []


def test_an_agent_of_several_projects_is_told_where_each_holds(vault):
    add(vault, "Leads the review", "Ida", project="Cedar")
    graph = agent_of(vault, all_projects=True)("read_graph")
    assert observations(graph) == {"Ida": ["Leads the review [in project Cedar]"]}


def test_search_and_open_give_whole_entities_and_relations_at_either_end(vault, agent):
    ids = [add(vault, "Keeps bees", "Ida"), add(vault, "Rows on Sundays", "Ida")]
    add(vault, "Sings", "Bo")
    ids.append(relate(vault, "Ida", "tends", "North Hive"))
    tends = [relation("Ida", "tends", "North Hive")]
    found = agent("search_nodes", query="EEPS B")
    assert observations(found) == {"Ida": ["Keeps bees", "Rows on Sundays"]}
    assert found["relations"] == tends
    assert {one.id for one in agent_log(vault, agent.id)[0].given} == set(ids)
    assert observations(agent("search_nodes", query="person")).keys() == {"Ida", "Bo"}
    assert agent("search_nodes", query='" AND (( %') == EMPTY
    opened = agent("open_nodes", names=["north hive", "Nobody"])
    assert opened == {"entities": [entity("North Hive", "thing")], "relations": tends}


def test_a_long_answer_says_that_it_was_cut_and_search_still_reaches_the_rest(
    vault, agent, monkeypatch
):
    for word in ("zeppelins", "bees", "goats", "ferns"):
        add(vault, f"Likes {word}", word.title()[:3])
    monkeypatch.setattr(reading, "MOST_SHOWN", 2)
    monkeypatch.setattr(reading, "MOST_SCANNED", 2)
    graph = agent("read_graph")
    assert (observations(graph).keys(), "cut short" in graph["note"]) == ({"Fer", "Goa"}, True)
    assert observations(agent("search_nodes", query="zeppel")) == {"Zep": ["Likes zeppelins"]}
    monkeypatch.undo()
    assert "note" not in agent("read_graph")
    monkeypatch.setattr(reading, "MOST_CHARACTERS", 20)
    graph = agent("read_graph")
    assert (len(graph["entities"]), "cut short" in graph["note"]) == (1, True)


@pytest.mark.parametrize(
    ("tool", "arguments", "left", "relations"),
    [
        ("delete_entities", {"entityNames": ["Ida"]}, {"Bo": ["Keeps bees"]}, 0),
        (
            "delete_observations",
            {"deletions": [{"entityName": "Ida", "observations": ["Keeps bees", "Sings"]}]},
            {"Ida": [], "Bo": ["Keeps bees"], "Slate": []},
            1,
        ),
        (
            "delete_relations",
            {"relations": [relation("Ida", "WORKS_AT", "Slate"), relation("Bo", "is", "Ida")]},
            {"Ida": ["Keeps bees"], "Bo": ["Keeps bees"]},
            0,
        ),
    ],
)
def test_a_delete_only_asks(vault, agent, tool, arguments, left, relations):
    add(vault, "Keeps bees", "Ida")
    add(vault, "Keeps bees", "Bo")
    relate(vault, "Ida", "works at", "Slate")
    before = agent("read_graph")
    reply = agent(tool, **arguments)
    assert reply["success"] and "Nothing is deleted yet" in reply["note"]
    asked = waiting_requests(vault)
    assert "asked for before" in agent(tool, **arguments)["note"]
    assert (agent("read_graph"), waiting_requests(vault)) == (before, asked)
    grant_requests(vault, [one.id for one in asked])
    after = agent("read_graph")
    assert (observations(after), len(after["relations"])) == (left, relations)


def test_what_an_agent_may_not_read_changes_none_of_its_replies(open_new_vault):
    def replies(vault):
        agent = agent_of(vault, projects=("ana-li",))
        calls = [
            ("read_graph", {}),
            ("search_nodes", {"query": "a"}),
            ("open_nodes", {"names": ["Ida", "ana_li", "North Hive", "default_user"]}),
            ("delete_entities", {"entityNames": ["Ida", "ana_li"]}),
            ("delete_relations", {"relations": [relation("Ida", "tends", "North Hive")]}),
            ("add_observations", {"observations": [{"entityName": "Ida", "contents": ["Rows"]}]}),
            ("create_entities", {"entities": [entity("ana_li", "project")]}),
            ("create_relations", {"relations": [relation("Ida", "tends", "North Hive")]}),
            ("create_entities", {"entities": [entity("Ida", "person", "Keeps bees")]}),
            ("add_observations", {"observations": [{"entityName": "ana_li", "contents": ["Big"]}]}),
        ]
        for tool, arguments in calls:
            try:
                yield agent(tool, **arguments)
            except MemlensError as error:
                yield str(error)

    full = open_new_vault()
    add(full, "Keeps bees", "Ida", project="ana_li")
    add(full, "The boiler is old")
    add(full, "Has a spare key", "Ida", project="ana-li", sensitive=True)
    retire(full, [add(full, "Was a draft", project="ana-li")])
    relate(full, "Ida", "tends", "North Hive", project="ana_li")
    assert list(replies(full)) == list(replies(open_new_vault()))
    assert waiting_requests(full) == []
    assert {view(full, id_).project.name for id_ in waiting(full)} == {"ana-li"}


def test_grants_and_limits(vault, agent):
    with pytest.raises(NotAllowedError):
        agent_of(vault)("read_graph")
    reader = agent_of(vault, personal=True, may_propose=False)
    for tool, name in (("create_entities", "entities"), ("delete_entities", "entityNames")):
        with pytest.raises(NotAllowedError, match="only read"):
            reader(tool, **{name: []})
    with pytest.raises(LimitError, match="in parts"):
        agent("create_entities", entities=[entity("Ida", "person", *"ab" * 60)] * 2)
    for bad in (None, "Ida", ["Ida"], [{}], [entity(" ", "person")], [entity("Ida", "x", [])]):
        with pytest.raises(InvalidInputError):
            agent("create_entities", entities=bad)
    with pytest.raises(InvalidInputError, match="relationType"):
        agent("create_relations", relations=[relation("Ida", "_", "Bo")])
    assert waiting(vault) == []

from app.beliefs.entities import add_entity, merge_entities, retire_entity
from app.beliefs.lifecycle import retire
from app.map.graph import node_memories, read_graph, relation_memories, suggest, tie_memories
from app.review.inbox import approve
from app.vocabulary import EntityKind
from tests.support.maps import id_of, relate
from tests.support.service import DirectAgent
from tests.support.vaults import add


def drawn(vault):
    graph = read_graph(vault)
    names = {id_: node.name for id_, node in graph.nodes.items()}
    return {(names[e.source], e.label, names[e.target], e.memories) for e in graph.edges}


def sizes(vault):
    return {node.name: node.memories for node in read_graph(vault).nodes.values()}


def test_only_current_relations_are_edges(vault):
    relate(vault, "Mira", "mentors", "Tomas")
    relate(vault, "Tomas", "drives", "Mira")
    relate(vault, "Mira", "pays", "Tomas", review=True)
    retire(vault, [relate(vault, "Mira", "coaches", "Tomas")])
    add(vault, "Mira rows on Sundays", "Mira")

    assert drawn(vault) == {("Mira", "mentors", "Tomas", 1), ("Tomas", "drives", "Mira", 1)}
    assert sizes(vault) == {"Mira": 3, "Tomas": 2}


def test_a_tie_joins_a_subject_to_a_project_unless_a_relation_does(vault):
    filed = {add(vault, text, "Mira", project="Cedar") for text in ("Owns the budget", "Edits")}
    add(vault, "Mira rows on Sundays", "Mira")
    add(vault, "Tomas checks the loggers", "Tomas", project="Cedar")
    relate(vault, "Tomas", "leads", "Cedar", EntityKind.PROJECT, project="Cedar")

    assert drawn(vault) == {("Mira", None, "Cedar", 2), ("Tomas", "leads", "Cedar", 1)}
    assert set(tie_memories(vault, id_of(vault, "Mira"), id_of(vault, "Cedar")).ids) == filed
    assert sizes(vault)["Cedar"] == len(node_memories(vault, id_of(vault, "Cedar")).ids) == 4


def test_merges_are_followed_and_retired_ones_left_out(vault):
    ids = {relate(vault, name, "mentors", "Mira") for name in ("Tomas", "Brandt")}
    filed = add(vault, "Checks the loggers", "Brandt", project="Cedar")
    relate(vault, "Noor", "knows", "Mira")
    merge_entities(vault, id_of(vault, "Brandt"), id_of(vault, "Tomas"))
    retire_entity(vault, id_of(vault, "Noor"))

    assert drawn(vault) == {("Tomas", "mentors", "Mira", 2), ("Tomas", None, "Cedar", 1)}
    assert sizes(vault) == {"Tomas": 3, "Mira": 2, "Cedar": 1}
    assert set(relation_memories(vault, read_graph(vault).edges[0].memory_ids).ids) == ids
    assert tie_memories(vault, id_of(vault, "Tomas"), id_of(vault, "Cedar")).ids == [filed]


def test_suggestions_ignore_accents_and_know_aliases(vault):
    for name in ("Amir Zola", "Zoë Müller", "林小雨", "Zorro"):
        add_entity(vault, name, EntityKind.PERSON, ["Rain"] if name == "林小雨" else [])
    retire_entity(vault, id_of(vault, "Zorro"))

    def names(text):
        return [one.name for one in suggest(vault, text)]

    assert names("zo") == ["Zoë Müller", "Amir Zola"]
    assert names("muller zoe") == ["Zoë Müller"]
    assert names("rain") == names("小雨") == ["林小雨"]
    assert names(" ") == names("%") == []


def test_someone_whom_only_a_proposal_names_is_left_out(vault):
    add_entity(vault, "Joan", EntityKind.PERSON)
    retire(vault, [add(vault, "Noor hums", "Noor")])
    agent = DirectAgent(vault)
    agent.remember("Joan likes early meetings", about="Joan")
    card = agent.remember("Jonas is moving to Lyon", about="Jonas")["id"]
    assert sizes(vault) == {"Joan": 0, "Noor": 0}
    assert [one.name for one in suggest(vault, "jo")] == ["Joan"]
    approve(vault, [card])
    assert sizes(vault)["Jonas"] == 1

import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers.document import Document
from app.exchange.readers.formats import read_file
from app.exchange.readers.programs import graphiti
from app.exchange.readers.programs.users import OWNER
from app.progress import Progress
from app.review.proposal import EntityRef, Past, Standing
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, SourceFormat

ODA, MILL = EntityRef("Oda"), EntityRef("Tide Mill", EntityKind.ORGANISATION)


def day(number, year=2026):
    return datetime(year, 1, number, tzinfo=UTC)


def read(content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1, default=str)
    return graphiti.read(Document(text, Progress()), Progress())


def node(uuid, name, *labels, **more):
    return {"uuid": uuid, "name": name, "labels": ["Entity", *labels], **more}


def edge(fact="Oda works at the mill", uuid="e1", start="oda", end="mill", **more):
    ends = {"source_node_uuid": start, "target_node_uuid": end}
    return {"uuid": uuid, "name": "WORKS_AT", "fact": fact, **ends, **more}


def episode(uuid, content, **more):
    return {"uuid": uuid, "name": f"chat {uuid}", "content": content, "valid_at": None, **more}


NODES = [node("oda", "Oda", "Baker", "Person"), node("mill", "Tide Mill", "Organization")]
GRAPH = {
    "edges": [
        edge(episodes=["absent", "p1"], created_at=day(5), valid_at=day(2), fact_embedding=[0.1])
    ],
    "nodes": [*NODES, node("rye", "Rye", "Grain", summary="Grown nearby.", created_at=day(1))],
    "episodes": [episode("p1", "Oda(user): I began at the mill", source="message")],
}


def proposal_of(one, *episodes):
    return read({"edges": [one], "nodes": NODES, "episodes": episodes}).items[0].proposal


def test_edges_become_relations_and_summaries_memories(tmp_path):
    path = tmp_path / "saved.txt"
    path.write_text(json.dumps(GRAPH, default=str), "utf-16")
    reading = read_file(path, Progress())
    summary, relation = (item.proposal for item in reading.items)
    rye = EntityRef("Rye", EntityKind.THING, "Grain")
    assert (reading.format, reading.entities) == (SourceFormat.GRAPHITI, [ODA, MILL, rye])
    assert (summary.statement, summary.subject, summary.said_at) == ("Grown nearby.", rye, None)
    assert (relation.subject, relation.relation, relation.object) == (ODA, "works at", MILL)
    assert relation.statement == "Oda works at the mill"
    assert (relation.said_at, relation.valid_from) == (day(5), day(2))
    assert (relation.quote, relation.speaker) == ("Oda(user): I began at the mill", "Oda")
    assert relation.source_ref == "Graph edge e1, episode chat p1"
    assert [(item.key, item.free_text) for item in reading.items] == [("rye", None), ("e1", None)]
    assert reading.counts == {"entities": 3, "relations": 1, "episodes": 1}
    assert (reading.problems, reading.transcripts[0].path) == ([], path)
    assert "embedding" not in str(reading.notes)


@pytest.mark.parametrize(
    ("times", "expires", "past"),
    [
        ({"invalid_at": None, "expired_at": None}, None, None),
        ({"invalid_at": "None", "expired_at": "None"}, None, None),
        ({"invalid_at": day(9), "expired_at": day(10)}, day(9), None),
        ({"invalid_at": day(9, 2090), "expired_at": day(10)}, day(9, 2090), None),
        ({"invalid_at": "2026-01-09T00:00:00"}, day(9), None),
        ({"expired_at": day(10)}, None, Past(Standing.SHELVED, day(10))),
        ({"invalid_at": "soon", "expired_at": "03/04/2026"}, None, Past(Standing.SHELVED)),
    ],
)
def test_how_a_fact_ends(times, expires, past):
    proposal = proposal_of(edge(**times))
    assert (proposal.expires, proposal.past) == (expires, past)


def test_lines_stay_true_after_an_embedding():
    edges = [edge(fact_embedding=[-1.25e-7, 0.5] * 200), edge("Oda left", "e2")]
    text = json.dumps(edges, indent=1)
    lines = text.split("\n")
    records = ["".join(lines[one.line - 1 : one.last_line]) for one in read(text).items]
    assert [json.loads(one.rstrip(",")) for one in records] == edges


def test_edges_alone_are_free_text():
    reading = read([edge()])
    (item,) = reading.items
    assert (item.proposal.subject, item.proposal.relation, item.proposal.object) == (None,) * 3
    assert item.free_text is not None
    assert "Save the nodes" in reading.notes[0]


@pytest.mark.parametrize("change", [{"end": "absent"}, {"end": "oda"}, {"name": None}])
def test_an_edge_that_joins_nothing_is_about_its_start(change):
    proposal = proposal_of(edge(**change))
    assert (proposal.subject, proposal.relation, proposal.object) == (ODA, None, None)


def test_the_user_is_the_owner_and_a_project_is_a_scope():
    nodes = [node("oda", "user"), node("mill", "Larch", "Project", summary="A bakery.")]
    summary, relation = (one.proposal for one in read({"nodes": nodes, "facts": [edge()]}).items)
    assert (summary.subject, summary.project) == (None, "Larch")
    assert (relation.subject, relation.project) == (OWNER, "Larch")


def test_a_long_episode_gives_the_sentence_that_fits():
    filler = "".join(f"On day {number} it rained at the coast. " for number in range(40))
    long = episode("p", f"{filler}Since May, Oda works there.\n{filler}", entity_edges=["e1"])
    assert proposal_of(edge(), long).quote == "Since May, Oda works there."
    unrelated = proposal_of(edge("Rye is cheap"), long)
    assert (unrelated.quote, unrelated.source_ref) == (None, "Graph edge e1, episode chat p")


def test_episodes_are_conversations_off_the_record():
    reading = read(
        [
            episode("b", "assistant: Noted", source="message", valid_at=day(2), group_id="g"),
            episode("a", "user: I bake", source="message", valid_at=day(1), group_id="g"),
            episode("c", "Sure", role="Sage", role_type="assistant", thread_id="t"),
            episode("d", "Prices: 4, 5", source="text", thread_id="t"),
            episode("e", "", thread_id="t"),
        ]
    )
    assert [
        (one.ref, one.off_the_record, [(turn.ref, turn.by_person) for turn in one.turns])
        for one in reading.transcripts
    ] == [("g", True, [("a", True), ("b", False)]), ("t", True, [("c", False), ("d", False)])]


def test_overlapping_results_count_once():
    page = json.dumps(GRAPH, default=str)
    assert read(f"{page}\n{page}").counts == read(page).counts
    assert len(read(f"{page}\n{page}").items) == 2


def test_a_bad_record_is_left_out_alone_and_not_quoted():
    edges = [edge(["hush"]), "hush", edge(uuid="e2", valid_at="03/04/2026"), edge(None)]
    file = {"edges": edges, "nodes": [node("x", None)], "episodes": [episode("p", {"a": "hush"})]}
    reading = read(file)
    assert [(item.key, item.proposal.valid_from) for item in reading.items] == [("e2", None)]
    assert len(reading.problems) == 5
    assert "hush" not in str(reading.problems)
    assert "could be 3 April or 4 March" in reading.notes[-1]


@pytest.mark.parametrize(
    "other",
    [
        [{"uuid": "c", "name": "A chat", "summary": "", "chat_messages": []}],
        [{"uuid": "m", "statement": "Oda rows", "fact": "yes"}],
        {"nodes": [{"uuid": "n", "x": 1}], "edges": [{"from": "n", "to": "n"}]},
    ],
)
def test_other_files_are_not_taken(other):
    assert read(other) is None


def renamed(record, rename):
    return {rename(name): value for name, value in record.items()}


SPELLINGS = [
    lambda nodes, edges: json.dumps({"entities": nodes, "facts": edges}, default=str, indent=2),
    lambda nodes, edges: repr({"nodes": nodes, "edges": edges}),
    lambda nodes, edges: "\n".join(json.dumps(one, default=str) for one in edges + nodes),
    lambda nodes, edges: json.dumps(
        [renamed(one, str.upper) for one in nodes + edges], default=str
    ),
    lambda nodes, edges: repr(
        [renamed(one, lambda name: "uuid_" if name == "uuid" else name) for one in nodes + edges]
    ),
]
FACTS = st.text("ab '\"\\\næ漢😀", max_size=12).map(lambda text: f"A{text}z")
TIMES = st.none() | st.integers(1, 28).map(day)


@settings(max_examples=60)
@given(st.lists(st.tuples(FACTS, TIMES, TIMES), max_size=5), st.sampled_from(SPELLINGS))
def test_round_trip(facts, spell):
    edges = [
        edge(fact, f"e{at}", valid_at=start, invalid_at=end, episodes=[])
        for at, (fact, start, end) in enumerate(facts)
    ]
    reading = read(spell(NODES, edges))
    found = [item.proposal for item in reading.items]
    assert [(one.statement, one.valid_from, one.expires) for one in found] == facts
    assert all((one.subject, one.object) == (ODA, MILL) for one in found)
    assert reading.problems == []


@settings(max_examples=200)
@given(st.data(), st.sampled_from([None, 7, True, [], [[]], {}, [{}], "", "\ud800\0", "_"]))
def test_mutations_give_a_reading_or_a_refusal(data, odd):
    file = json.loads(json.dumps(GRAPH, default=str))
    records = [file, *(one for listed in file.values() for one in listed)]
    record = records[data.draw(st.integers(0, len(records) - 1))]
    record[data.draw(st.sampled_from(sorted(record)))] = odd
    text = json.dumps(file)
    cut = data.draw(st.integers(0, len(text)))
    for mutated in (text, text[:cut], text[:cut] + text[cut + 3 :]):
        with suppress(InvalidInputError):
            reading = read(mutated)
            assert reading is None or all(one.proposal.statement.encode() for one in reading.items)

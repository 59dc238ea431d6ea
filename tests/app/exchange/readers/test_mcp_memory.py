import json

import pytest

from app.review.proposal import EntityRef, Proposal
from store.vocabulary import EntityKind, SourceFormat, SourceType

IDA = EntityRef("Ida")
HIVE = EntityRef("Hive 2", EntityKind.PROJECT)


def entity(name, type_, *observations):
    return {"type": "entity", "name": name, "entityType": type_, "observations": observations}


def relation(start, type_, end):
    return {"type": "relation", "from": start, "to": end, "relationType": type_}


def lines(*records):
    return "\n".join(map(json.dumps, records))


def observed(statement, **fields):
    return Proposal(statement, source_type=SourceType.OBSERVED, **fields)


def untyped(record):
    return {name: value for name, value in record.items() if name != "type"}


GRAPH = [
    entity("Ida", "Person", "Keeps bees"),
    entity("Hive 2", "project", "Faces south"),
    relation("Ida", "works_on", "Hive 2"),
]


@pytest.mark.parametrize(
    "text",
    [
        lines(*GRAPH),
        lines(*GRAPH).replace("\n", ""),
        lines({"type": "_aim", "source": "a fork"}, *GRAPH),
        lines(*({"type": record["type"], "data": untyped(record)} for record in GRAPH)),
        lines(*(record | {"createdAt": "2026-01-01T00:00:00Z", "version": 1} for record in GRAPH)),
        json.dumps({"entities": [*map(untyped, GRAPH[:2])], "relations": [untyped(GRAPH[2])]}),
    ],
)
def test_the_reference_file_and_its_forks_read_alike(read, text):
    reading = read(text)
    assert [item.proposal for item in reading.items] == [
        observed("Keeps bees", subject=IDA),
        observed("Faces south", project="Hive 2"),
        observed(
            "Ida works on Hive 2", subject=IDA, relation="works on", object=HIVE, project="Hive 2"
        ),
    ]
    assert reading.entities == [IDA, HIVE]
    assert (reading.format, reading.problems) == (SourceFormat.MCP_MEMORY, [])


def test_an_end_takes_its_kind_from_anywhere_in_the_file_or_is_a_thing(read):
    [item] = read(lines(relation("Ida", "owns", "Smoker"), entity("Ida", "person"))).items
    assert item.proposal.subject == IDA
    assert item.proposal.object == EntityRef("Smoker", EntityKind.THING)


def test_repeated_names_join_and_an_unknown_type_becomes_a_note(read):
    reading = read(
        lines(entity("Ida", "beekeeper", "a"), entity("Ida", "person", "b"), entity("Saw", "tool"))
    )
    assert reading.entities == [IDA, EntityRef("Saw", EntityKind.THING, "tool")]
    assert [item.proposal.subject for item in reading.items] == [IDA, IDA]


@pytest.mark.parametrize(
    ("written", "words"),
    [("worksAt", "works at"), ("WORKS_AT", "works at"), ("is_CEO_of", "is CEO of")],
)
def test_a_relation_reads_as_words(read, written, words):
    assert read(lines(relation("a", written, "b"))).items[0].proposal.relation == words


def test_bad_parts_are_reported_and_the_rest_comes_in(read):
    text = lines(
        entity("Ida", "person", "kept", {"odd": 1}, "", "also kept"),
        entity("", "person", "lost"),
        relation("Ida", "tends", None),
        {"type": "comment"},
    )
    reading = read(text + '\n{"type": "entity", "na' + "\n" + lines(GRAPH[1], GRAPH[2])[:-1])
    statements = [item.proposal.statement for item in reading.items]
    assert statements == ["kept", "also kept", "Faces south"]
    assert [problem.line for problem in reading.problems] == [1, 2, 3, 4, 5, 7]
    assert "observation 2" in reading.problems[0].message

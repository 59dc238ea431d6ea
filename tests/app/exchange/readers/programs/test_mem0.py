import json
import pprint
import random
from datetime import UTC, date, datetime

import pytest

from app.exchange.readers.programs.users import OWNER, person_of
from app.review.proposal import EntityRef, Standing
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, SourceFormat, SourceType

BEES = {
    "id": "a1",
    "memory": 'Keeps Ida\'s "best" bees in Århus',
    "hash": None,
    "metadata": {"tags": [{"n": 1}], "checked": True},
    "user_id": "ida_holm",
    "agent_id": "coach",
    "created_at": "2026-01-05T09:00:00-08:00",
    "updated_at": "2026-02-01T10:00:00+00:00",
    "expiration_date": "2027-03-01",
}
TEA = {"id": "a2", "memory": "Drinks tea", "user_id": "u_1042", "created_at": "2026-01-06T00:00Z"}
BOTH = [BEES, TEA]


def proposals(reading):
    return [item.proposal for item in reading.items]


def many(count):
    return [{"id": str(number), "memory": f"Fact {number}"} for number in range(count)]


def test_a_memory_keeps_its_dates_origin_and_line(read):
    text = json.dumps({"results": BOTH}, indent=2)
    reading = read(text)
    bees, tea = proposals(reading)
    assert (reading.format, reading.counts) == (SourceFormat.MEM0, {"memories": 2})
    assert (bees.statement, bees.subject) == (BEES["memory"], EntityRef("Ida Holm"))
    assert (bees.said_at, bees.expires) == (datetime(2026, 2, 1, 10, tzinfo=UTC), date(2027, 3, 1))
    assert (bees.speaker, bees.source_type) == ("coach", SourceType.OBSERVED)
    assert (tea.subject, tea.source_ref) == (None, "mem0 a2, user u_1042")
    assert tea.said_at == datetime(2026, 1, 6, tzinfo=UTC)
    item = reading.items[1]
    assert json.loads("".join(text.split("\n")[item.line - 1 : item.last_line])) == TEA
    assert item.key == "a2"
    assert not item.free_text.about_owner
    assert reading.notes == reading.problems == []


SAVED_AS = {
    "bare list": json.dumps(BOTH),
    "lines": "\n".join(map(json.dumps, BOTH)),
    "hosted": json.dumps({"count": 2, "next": None, "previous": None, "results": BOTH}),
    "pages": json.dumps([{"results": [BEES]}, {"results": [TEA]}]),
    "print": str({"results": BOTH}),
    "pprint": pprint.pformat({"results": BOTH}, width=30),
    "after a log line": "Loading the model\n" + json.dumps(BOTH, indent=1),
    "other case": json.dumps(
        {"Results": [{k.title().replace("_", ""): v for k, v in one.items()} for one in BOTH]}
    ),
    "UTF-16": json.dumps(BOTH, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("shape", SAVED_AS)
def test_every_way_of_saving_gives_the_same_memories(read, shape):
    reading = read(SAVED_AS[shape])
    assert reading.notes == reading.problems == []
    assert proposals(reading) == proposals(read(json.dumps({"results": BOTH})))


@pytest.mark.parametrize(
    ("user_id", "name"),
    [
        *(("alice", "Alice"), ("anne-marie.lund", "Anne-Marie Lund"), ("McAdams", "McAdams")),
        *(("rene\u0301e", "Renée"), ("\uff29da", "Ida"), ("प्रिया", "प्रिया")),
        *((one, OWNER.name) for one in ("default_user", "default-user", "User", "me", "default")),
        *((one, None) for one in ("user_123", "test_user", "a@b.dk", "xKqPzaW", "deadbeef", "")),
    ],
)
def test_only_an_id_that_reads_like_a_name_is_a_person(user_id, name):
    assert person_of(user_id) == (name and EntityRef(name))


@pytest.mark.parametrize(
    ("dump", "warning"),
    [
        ({"results": many(20)}, "top_k"),
        (many(100), "limit"),
        ({"results": many(21)}, None),
        ({"count": 45, "next": "page=2", "results": many(3)}, "3 of 45"),
        ({"count": 45, "next": None, "results": many(3)}, "3 of 45"),
        ({"count": 20, "next": None, "results": many(20)}, None),
    ],
)
def test_a_dump_that_may_be_partial_says_so(read, dump, warning):
    assert [warning in note for note in read(json.dumps(dump)).notes] == [True] * bool(warning)


def test_graph_relations_link_people_and_things(read):
    relations = [
        {"source": "ida_holm", "relationship": "WORKS_AT", "target": "north_mill"},
        {"source": "user_id:_u_1042", "relationship": "likes", "destination": "tea"},
        {"source": "tea", "relationship": "likes"},
    ]
    reading = read(json.dumps({"results": BOTH, "relations": relations}))
    works, likes = proposals(reading)[2:]
    assert (works.subject, works.relation) == (EntityRef("Ida Holm"), "works at")
    assert works.object == EntityRef("north mill", EntityKind.THING)
    assert (likes.statement, likes.subject, likes.object) == ("The user likes tea", None, None)
    assert reading.counts == {"memories": 2, "relations": 2}
    assert [one.message for one in reading.problems] == ["“target” is missing or empty."]


def test_what_a_call_deleted_is_marked(read):
    assert read(json.dumps([TEA | {"event": "DELETE"}])).items[0].standing is Standing.DELETED


def test_an_unclear_date_is_lost_alone_unless_another_settles_it(read):
    unclear = TEA | {"created_at": "03/04/2026"}
    reading = read(json.dumps([unclear]))
    assert reading.items[0].proposal.said_at is None
    assert "3 April or 4 March" in reading.notes[0]
    others = [TEA | {"created_at": one} for one in ("25/12/2026", 1767225600, 1767225600000)]
    assert [one.said_at for one in proposals(read(json.dumps([unclear, *others])))] == [
        *(date(2026, 4, 3), date(2026, 12, 25)),
        *[datetime(2026, 1, 1, tzinfo=UTC)] * 2,
    ]


@pytest.mark.parametrize(
    "bad", ['{"id": "x", "memory": "hush"hush"}', '{"id": "x", "memory": ["hush"]}', '{"id": 4}']
)
@pytest.mark.parametrize("layout", ['{{"results": [{},\n{},\n{}]}}', "{}\n{}\n{}"])
def test_a_bad_record_is_reported_unquoted_and_the_rest_comes_in(read, bad, layout):
    reading = read(layout.format(json.dumps(BEES), bad, json.dumps(TEA)))
    assert [item.key for item in reading.items] == ["a1", "a2"]
    [problem] = reading.problems
    assert problem.line == 2
    assert "hush" not in problem.message


def test_a_cut_off_dump_keeps_its_whole_records(read):
    reading = read(json.dumps({"results": BOTH}, indent=1)[:-30])
    assert [item.key for item in reading.items] == ["a1"]
    assert "cut off" in reading.problems[0].message


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"results": []}', "holds no memories"), ('{"results": ' + "[" * 5_000, "100 levels")],
    ids=["empty", "deep"],
)
def test_an_unusable_dump_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(text)


def test_plain_memories_with_the_same_fields_stay_plain(read):
    assert read(json.dumps([TEA | {"statement": "Mine"}])).format is SourceFormat.JSON


def test_any_text_comes_back_from_any_spelling(read):
    chance = random.Random(6)
    for _ in range(60):
        texts = [
            "x" + "".join(chance.choices("ab {}[],:'\"\\\n\u2028\xa0ø😀\x07", k=30)) + "x"
            for _ in range(chance.randint(1, 5))
        ]
        dump = {"results": [{"id": str(at), "memory": one} for at, one in enumerate(texts)]}
        spell = chance.choice([json.dumps, str, lambda one: pprint.pformat(one, width=40)])
        assert [one.statement for one in proposals(read(spell(dump)))] == texts


def test_a_mutated_dump_is_read_or_refused(read):
    chance = random.Random(7)
    sources = [one for one in SAVED_AS.values() if isinstance(one, str)]
    outcomes = set()
    for _ in range(400):
        text = chance.choice(sources)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice("{}[],:'\"\\\n0") + text[at + chance.randrange(9) :]
        try:
            outcomes.add(bool(read(text).items))
        except InvalidInputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}

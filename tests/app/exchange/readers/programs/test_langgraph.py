import random
from datetime import UTC, datetime

import pytest

from app.exchange.readers.programs.users import OWNER
from app.review.proposal import EntityRef
from store.vocabulary import EntityKind, SourceFormat
from tests.support.other_databases import STORE, database, stored

IDA = EntityRef("Ida")


def test_a_value_keeps_its_place_and_times(read):
    row = stored({"content": "Keeps bees", "mood": "calm"}, "a.b", "k1", "2026-05-01 10:00:00")
    reading = read(database(STORE, [row]))
    [item] = reading.items
    assert reading.format is SourceFormat.LANGGRAPH
    assert (item.key, item.proposal.source_ref) == ("a.b/k1", "LangGraph a.b/k1")
    assert item.proposal.said_at == datetime(2026, 1, 2, 9, 30, tzinfo=UTC)
    assert item.proposal.expires == datetime(2026, 5, 1, 10, tzinfo=UTC)
    assert "“mood”" in reading.notes[0]


@pytest.mark.parametrize(
    ("value", "statements"),
    [
        ({"kind": "Memory", "content": {"content": "Keeps bees"}}, ["Keeps bees"]),
        ({"data": "Keeps bees"}, ["Keeps bees"]),
        (
            {"subject": "Ida", "predicate": "works_at", "object": "Mill", "context": "since May"},
            ["Ida works at Mill (context: since May)"],
        ),
        (
            {"kind": "UserProfile", "content": {"home_town": "Oslo", "age": 0, "pet": None}},
            ["home town: Oslo", "age: 0"],
        ),
        (
            {"task": "Paint", "done": False, "with": [{"tool": "brush"}, "Bo"]},
            ["task: Paint; done: no; with: (tool: brush), Bo"],
        ),
    ],
)
def test_values_become_readable_statements(read, value, statements):
    items = read(database(STORE, [stored(value)])).items
    assert [one.proposal.statement for one in items] == statements
    assert len({one.key for one in items}) == len(items)


@pytest.mark.parametrize(
    ("prefix", "subject", "likely"),
    [
        ("users.ida.facts", IDA, ()),
        ("memories.ida", None, (IDA,)),
        ("memories.default_user", OWNER, ()),
        ("user.1042.memories", None, ()),
        ("recipes", None, ()),
        ("projects.cedar.memories", None, (EntityRef("cedar", EntityKind.PROJECT),)),
    ],
)
def test_the_namespace_is_a_clue_to_the_subject(read, prefix, subject, likely):
    [item] = read(database(STORE, [stored({"text": "Fact"}, prefix)])).items
    assert (item.proposal.subject, item.free_text.likely) == (subject, likely)


def test_bad_values_are_reported_and_the_rest_comes_in(read):
    values = [b"hush", b"[" * 200 + b"]" * 200, b"[" * 100_000, b'"\xff"', {}, {"text": "Fine"}]
    reading = read(database(STORE, [stored(one, key=str(at)) for at, one in enumerate(values)]))
    assert [one.line for one in reading.items] == [6]
    causes = ("not JSON", "nested", "nested", "damaged", "empty")
    assert all(cause in one.message for cause, one in zip(causes, reading.problems, strict=True))


def test_no_text_of_an_arbitrary_object_is_lost(read):
    chance = random.Random(10)
    words = []

    def value(depth):
        if depth and chance.random() < 0.6:
            children = [value(depth - 1) for _ in range(chance.randint(1, 3))]
            return chance.choice([children, dict(zip("xyz", children, strict=False))])
        words.append(f"<{len(words)}>")
        return words[-1]

    rows = [stored({"v": value(4)}, chance.choice(["a", "profile"]), str(n)) for n in range(100)]
    text = " ".join(one.proposal.statement for one in read(database(STORE, rows)).items)
    assert all(text.count(word) == 1 for word in words)

"""The quick ways to store and copy records give what the plain ones do."""

import random
from collections import Counter
from dataclasses import fields, replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from store.ids import is_id, new_id
from store.records import ExceptionCase, Memory, altered
from store.schema import memories
from store.vocabulary import Action, Flag, Kind, Status, Worth

NOON = datetime(2030, 5, 1, 12, tzinfo=UTC)
# The last two are equal, and are stored differently.
MOMENTS = (None, date(2030, 5, 1), NOON, NOON.astimezone(timezone(timedelta(hours=9))))
VALUES = {
    "statement": ("Tea", "It's “quoted”; ?", "東京", "NULL", "12"),
    "status": tuple(Status),
    "kind": tuple(Kind),
    "attribute": (None, "role", ""),
    "exceptions": ((), (ExceptionCase("not ø"),), (ExceptionCase("until", NOON),)),
    "sensitive": (False, True),
    "flags": ((), (Flag.HEALTH, Flag.CLASH)),
    "said_at": MOMENTS,
    "expires": MOMENTS,
    "believed_from": (None, NOON),
    "base_confidence": (0, 1, 0.95),
    "triggers": ((), ("a", "b")),
    "salience": (None, 0.0, 0.5),
    "worth": (None, *Worth),
}
PLAIN = Memory(
    id="",
    action=Action.ADD,
    changed_by="owner",
    changed_at=NOON,
    created_at=NOON,
    statement="Tea",
    status=Status.CURRENT,
    base_confidence=0.5,
    confirmed_at=NOON,
)


def some_values(chance, names):
    return {name: chance.choice(VALUES[name]) for name in names}


@pytest.mark.parametrize("count", [1, 2, 30, 1001])
def test_rows_are_stored_as_sqlalchemy_stores_them(vault, count):
    chance = random.Random(count)
    names = chance.sample(sorted(VALUES), 10)
    records = [replace(PLAIN, id=new_id(), **some_values(chance, names)) for _ in range(count)]
    columns = ", ".join(f"quote({one.name})" for one in memories.columns if one.name != "seq")
    read = f"SELECT {columns} FROM memories ORDER BY seq"
    with vault.write() as tx:
        tx.connection.execute(memories.insert(), list(map(tx.memories._row, records)))
        plain = tx.connection.exec_driver_sql(read).all()
        tx.memories.delete(one.id for one in records)
        tx.memories.add(records)
        assert tx.connection.exec_driver_sql(read).all() == plain
        assert tx.memories.get(one.id for one in records) == {one.id: one for one in records}


def test_altered_is_replace():
    chance, memory = random.Random(1), PLAIN
    for _ in range(200):
        changes = some_values(chance, chance.sample(sorted(VALUES), chance.randrange(5)))
        before = [getattr(memory, field.name) for field in fields(memory)]
        copy = altered(memory, **changes)
        assert repr(copy) == repr(replace(memory, **changes))
        assert [getattr(memory, field.name) for field in fields(memory)] == before
        memory = copy


def test_ids_use_every_letter_as_often():
    ids = [new_id() for _ in range(50_000)]
    counts = Counter("".join(ids)).values()
    assert all(map(is_id, ids))
    assert len(set(ids)) == len(ids)
    # Taking bytes modulo 19 would make some letters 8% commoner.
    assert len(counts) == 19
    assert max(counts) < 1.05 * min(counts)

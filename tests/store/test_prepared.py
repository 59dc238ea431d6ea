import random

import pytest
from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from store.records import ExceptionCase, Memory
from store.schema import agents, memories
from store.tables.base import select_records
from store.tables.prepared import Prepared, inserting
from store.vocabulary import Kind, Status
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import import_rows

SWITCHES = ("all_projects", "personal", "sensitive", "conversations", "may_propose")


def test_it_gives_what_sqlalchemy_gives(vault, tmp_path):
    import_rows(vault, tmp_path / "rows.jsonl", realistic_rows(150))
    chance = random.Random(1)
    query = select_records(Memory, memories).where(
        memories.c.status.in_([Status.CURRENT, Status.PENDING]),
        memories.c.created_at <= vault.clock(),
        memories.c.kind != bindparam("kind"),
        memories.c.seq > bindparam("after"),
    )

    with vault.read() as tx:
        for after in (0, 1000, *chance.sample(range(150), 5)):
            given = {"kind": chance.choice(list(Kind)), "after": after}
            plain = [tuple(row) for row in tx.connection.execute(query, given)]
            assert repr(Prepared(query).rows(tx.connection, **given)) == repr(plain)
        everything = tx.memories.get(tx.memories.all_ids()).values()
        plain = tx.connection.execute(select_records(Memory, memories))
        assert set(everything) == {Memory(**row._asdict()) for row in plain}
    assert any(isinstance(case, ExceptionCase) for one in everything for case in one.exceptions)


def test_a_failure_quotes_no_value_and_rolls_back(vault):
    adding = inserting(agents, ("id", "name", "created_at", *SWITCHES))
    row = {"id": "same", "name": "Orchard", "created_at": vault.clock()}
    row |= dict.fromkeys(SWITCHES, False)

    with pytest.raises(IntegrityError) as raised, vault.write() as tx:
        adding.run(tx.connection, **row)
        adding.run(tx.connection, **row)

    assert "UNIQUE" in str(raised.value) and "Orchard" not in str(raised.value)
    with vault.read() as tx:
        assert Prepared(select(agents.c.id)).scalars(tx.connection) == []


def test_a_reading_on_the_driver_alone_sees_one_state_and_then_lets_go(vault):
    with vault.read() as reading:
        before = reading.activity.version()
        with vault.write() as writing:
            writing.activity.note_change()
        assert reading.activity.version() == before
        driver = reading.connection.connection.dbapi_connection

    assert not driver.in_transaction
    assert vault.version().changes == before.changes + 1

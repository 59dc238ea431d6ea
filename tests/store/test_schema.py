import hashlib
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from store import migrations
from store.columns import TEXTLESS_TYPES
from store.schema import metadata
from tests.support.vaults import add, sql

# The search indexes are erased through FTS5; the others are Alembic's and SQLite's own.
NOT_DECLARED = ("memory_search", "message_search", "alembic_version", "sqlite_")


def undeclared_text_columns(vault):
    with vault.read() as tx:
        database = inspect(tx.connection)
        stored = [
            (table, column["name"])
            for table in database.get_table_names()
            if not table.startswith(NOT_DECLARED)
            for column in database.get_columns(table)
            if str(column["type"]) not in ("INTEGER", "FLOAT", "BOOLEAN")
        ]

    def declared(table, name):
        column = metadata.tables[table].c.get(name) if table in metadata.tables else None
        return column is not None and (
            "erase" in column.info or isinstance(column.type, TEXTLESS_TYPES)
        )

    return [column for column in stored if not declared(*column)]


def test_every_column_that_can_hold_text_says_how_it_is_erased(vault):
    assert undeclared_text_columns(vault) == []


def test_a_table_that_does_not_say_is_noticed(vault):
    sql(vault, "CREATE TABLE drafts (body TEXT)")
    assert undeclared_text_columns(vault) == [("drafts", "body")]


def test_migrations_give_the_declared_schema(vault):
    def ours(name, kind, _):
        return kind != "table" or not name.startswith(NOT_DECLARED)

    with vault.read() as tx:
        context = MigrationContext.configure(tx.connection, opts={"include_name": ours})
        differences = compare_metadata(context, metadata)
    # Alembic cannot read the options of a key that was added with its column.
    assert [one for one in differences if one[0] not in ("add_fk", "remove_fk")] == []
    for name, table in metadata.tables.items():
        keys = sql(vault, 'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', name)
        declared = [(k.parent.name, k.column.table.name, k.ondelete) for k in table.foreign_keys]
        assert sorted(keys) == sorted(declared), name


def test_the_stated_revision_is_the_last_migration():
    scripts = ScriptDirectory(str(Path(migrations.__file__).parent))
    assert scripts.get_current_head() == migrations.LATEST_REVISION


def test_connections_are_durable_and_erase_securely(vault):
    expected = {
        "journal_mode": "wal",
        "synchronous": 2,
        "foreign_keys": 1,
        "secure_delete": 1,
        "temp_store": 2,
    }
    assert {name: sql(vault, f"PRAGMA {name}")[0][0] for name in expected} == expected
    assert sql(vault, "SELECT v FROM memory_search_config WHERE k = 'secure-delete'") == [(1,)]


def test_nothing_readable_lies_on_disk(vault):
    add(vault, "The greenhouse key hangs behind the rhubarb", "Ottoline")
    vault.close()
    content = b"".join(path.read_bytes() for path in vault.folder.path.rglob("*") if path.is_file())
    assert len(content) > 4096
    assert b"rhubarb" not in content
    assert b"Ottoline" not in content
    plain = sqlite3.connect(vault.folder.database)
    with pytest.raises(sqlite3.DatabaseError):
        plain.execute("SELECT * FROM sqlite_master")
    plain.close()


def test_the_activity_log_is_a_chain_of_ids(vault):
    first, second = add(vault, "Prefers aisle seats"), add(vault, "Prefers night trains")
    with vault.read() as tx:
        rows = tx.connection.execute(metadata.tables["activity"].select()).all()
    previous = b""
    for row in rows:
        entry = f"{row.at.isoformat()}|{row.actor}|{row.action}|{row[4]}|{row.record_ids}"
        previous = hashlib.sha256(previous + entry.encode()).digest()
        assert row.chain == previous
    assert [row.record_ids for row in rows] == [first, second]

"""Builds databases with the tables of mem0 and LangGraph."""

import json
import sqlite3
from contextlib import closing

HISTORY = "history(memory_id, old_memory, new_memory, event, created_at, updated_at, actor_id)"
STORE = (
    "store(prefix text, key text, value text, created_at, updated_at, expires_at, "
    "PRIMARY KEY (prefix, key))"
)


def database(table, rows=(), script=""):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.execute(f"CREATE TABLE {table}")
        for row in rows:
            marks = ", ".join("?" * len(row))
            connection.execute(f"INSERT INTO {table.partition('(')[0]} VALUES ({marks})", row)
        connection.executescript(script)
        return connection.serialize()


def stored(value, prefix="notes", key="k", expires=None):
    blob = value if isinstance(value, bytes) else json.dumps(value).encode()
    return (prefix, key, blob, "2026-01-01 08:00:00", "2026-01-02 09:30:00", expires)

"""Reads files that mem0 and LangGraph wrote themselves. Skipped unless they are installed.

To keep them out of this environment, install mem0ai and langgraph-checkpoint-sqlite in another,
and set MEMLENS_PEER_PYTHON to its interpreter.
"""

import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from app.exchange.readers import read_file
from app.progress import Progress
from app.review.proposal import EntityRef, Standing
from store.errors import InvalidInputError

PYTHON = os.environ.get("MEMLENS_PEER_PYTHON", sys.executable)
MEM0 = """
import json, random, types
from mem0 import Memory

def embed(text, *_, **__):
    chance = random.Random(text)
    return [chance.random() for _ in range(8)]

vectors = {"path": "qdrant", "embedding_model_dims": 8}
memory = Memory.from_config(
    {"vector_store": {"provider": "qdrant", "config": vectors}, "history_db_path": "history.db"}
)
memory.embedding_model = types.SimpleNamespace(embed=embed)

def add(text, user="ida", **more):
    return memory.add(text, user_id=user, infer=False, **more)["results"][0]["id"]

memory.update(add("Lives in Oslo"), "Lives in Bergen")
memory.delete(add("Drinks tea"))
add("Rents a flat", expiration_date="2999-01-01")
for number in range(25):
    add(f"Fact {number}", "u_7")
for name, user in (("ida.json", "ida"), ("capped.json", "u_7")):
    with open(name, "w") as file:
        json.dump(memory.get_all(filters={"user_id": user}), file)
with open("printed.txt", "w") as file:
    print(memory.get_all(filters={"user_id": "ida"}), file=file)
"""
LANGGRAPH = """
import os
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.sqlite import SqliteStore

with SqliteSaver.from_conn_string("saver.db") as saver:
    saver.setup()
with SqliteStore.from_conn_string("store.db") as store:
    store.conn.execute("PRAGMA journal_mode = wal")
    store.setup()
    store.put(("users", "ida"), "bees", {"content": "Keeps wasps"})
    store.put(("users", "ida"), "bees", {"content": "Keeps bees"})
    store.put(("users", "ida"), "trip", {"content": "Is in Rome"}, ttl=60)
    store.put(("users", "ida"), "tea", {"content": "Drinks tea"})
    store.delete(("users", "ida"), "tea")
    # Leaves the files as they are while the store is open.
    os._exit(0)
"""


def run(package, script, folder):
    environment = os.environ | dict.fromkeys(("HOME", "USERPROFILE", "MEM0_DIR"), str(folder))
    environment |= {"MEM0_TELEMETRY": "False", "OPENAI_API_KEY": "unused"}

    def python(code):
        command = [PYTHON, "-c", code]
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=200, check=False
        )

    if python(f"import {package}").returncode:
        pytest.skip(f"needs {package}")
    result = python(script)
    assert result.returncode == 0, result.stderr.decode()


def by_statement(path):
    return {one.proposal.statement: one.proposal for one in read_file(path, Progress()).items}


def test_what_mem0_writes(tmp_path):
    run("mem0", MEM0, tmp_path)
    dump, history = by_statement(tmp_path / "ida.json"), by_statement(tmp_path / "history.db")
    assert dump.keys() == {"Lives in Bergen", "Rents a flat"}
    assert dump == by_statement(tmp_path / "printed.txt")
    assert dump["Rents a flat"].expires == date(2999, 1, 1)
    assert dump["Rents a flat"].subject == EntityRef("Ida")
    assert "exactly 20" in read_file(tmp_path / "capped.json", Progress()).notes[0]
    home, tea = history["Lives in Bergen"], history["Drinks tea"]
    assert len(history) == 28
    assert home.said_at == dump["Lives in Bergen"].said_at
    assert [one.statement for one in home.past.wordings] == ["Lives in Oslo"]
    assert tea.past.standing is Standing.DELETED
    assert home.past.wordings[0].written_at < home.said_at < tea.past.ended_at


def test_what_langgraph_writes(tmp_path):
    run("langgraph.store.sqlite", LANGGRAPH, tmp_path)
    assert b"Keeps bees" not in (tmp_path / "store.db").read_bytes()
    found = by_statement(tmp_path / "store.db")
    assert found.keys() == {"Keeps bees", "Is in Rome"}
    trip = found["Is in Rome"]
    assert trip.subject == EntityRef("Ida")
    assert round((trip.expires - trip.said_at) / timedelta(hours=1)) == 1
    with pytest.raises(InvalidInputError, match="checkpointer"):
        by_statement(tmp_path / "saver.db")

"""LangGraph's store and mem0, run by their own Python, with our embedder and our vectors."""

import hashlib
import importlib
import json
import os
import sqlite3
import sys
import uuid
from datetime import UTC, datetime
from types import SimpleNamespace

import numpy as np

from tests.benchmarks.side_by_side.bench import LIMIT

_BATCH = 500
_OWNER = "owner"


def langgraph(bench):
    embed, statements, vectors = _given(bench)
    if not hasattr(sqlite3.Connection, "enable_load_extension"):
        # It needs the extension sqlite-vec. With no key, SQLCipher is plain SQLite.
        sys.modules["sqlite3"] = importlib.import_module("sqlcipher3")
    from langgraph.store.base import PutOp
    from langgraph.store.sqlite import SqliteStore

    rows = {statement: number for number, statement in enumerate(statements)}

    def embed_all(texts):
        return [vectors[rows[one]].tolist() if one in rows else embed(one) for one in texts]

    index = {"dims": vectors.shape[1], "embed": embed_all, "text_fields": ["text"]}
    with SqliteStore.from_conn_string(str(bench.folder / "langgraph.db"), index=index) as store:
        store.setup()
        for numbers in _batches(statements):
            store.batch([PutOp((_OWNER,), str(n), {"text": statements[n]}) for n in numbers])

        def search(text):
            found = store.search((_OWNER,), query=text, limit=LIMIT)
            return [one for one in found if one.score is not None]

        _measure(bench, "LangGraph", search)


def mem0(bench):
    assert os.environ["MEM0_TELEMETRY"] == "False"
    from mem0 import Memory

    embed, statements, vectors = _given(bench)
    qdrant = {"path": str(bench.folder / "qdrant"), "embedding_model_dims": vectors.shape[1]}
    memory = Memory.from_config(
        {
            "vector_store": {"provider": "qdrant", "config": qdrant},
            "history_db_path": str(bench.folder / "mem0-history.db"),
        }
    )
    memory.embedding_model = SimpleNamespace(embed=lambda text, *_, **__: embed(text))
    # What `add` would store, many at a time. Loading is not measured, so it need not be durable.
    for collection in memory.vector_store.client._client.collections.values():
        collection.storage.storage.execute("PRAGMA synchronous = OFF")
    for numbers in _batches(statements):
        memory.vector_store.insert(
            vectors=vectors[numbers].tolist(),
            ids=[str(uuid.uuid4()) for _ in numbers],
            payloads=[_mem0_payload(statements[number]) for number in numbers],
        )

    def search(text):
        return memory.search(text, filters={"user_id": _OWNER}, top_k=LIMIT)["results"]

    _measure(bench, "mem0", search)
    memory.vector_store.client.close()


def _given(bench):
    # After their own packages, so that only the embedder's libraries come from ours.
    sys.path += os.environ["OUR_PACKAGES"].split(os.pathsep)
    from app.meaning.files import files_in
    from app.meaning.model import Model

    model = Model(files_in(bench.model))
    statements = json.loads((bench.folder / "statements.json").read_text(encoding="utf-8"))
    vectors = np.load(bench.folder / "vectors.npy", mmap_mode="r")
    return lambda text: model.vector(text).tolist(), statements, vectors


def _batches(statements):
    numbers = list(range(len(statements)))
    return (numbers[start : start + _BATCH] for start in numbers[::_BATCH])


def _mem0_payload(text):
    now = datetime.now(UTC).isoformat()
    return {
        "data": text,
        "text_lemmatized": text,
        "hash": hashlib.md5(text.encode()).hexdigest(),
        "user_id": _OWNER,
        "role": "user",
        "created_at": now,
        "updated_at": now,
    }


def _measure(bench, name, search):
    bench.time_searches(f"{name} search", search, [one.question for one in bench.queries()])
    bench.record_peak(name)

"""Search by meaning.

Triggers keep these tables in step, whoever writes: a text that changes loses its vector in the
same statement, and while a model is chosen, a new or changed text is due for one.
"""

from sqlalchemy import Boolean, Column, Integer, LargeBinary, Table

from store.columns import Digest, Erase, Instant, belongs_to, owner_text
from store.schema.parts import id_column, new_table, required

# At most one row, and none while search by meaning is off.
meaning_models = new_table(
    "meaning_models",
    id_column(),
    required("digest", Digest),
    # Empty for the model that Memlens downloads.
    owner_text("folder", Erase.KEEP_NAME),
    required("created_at", Instant),
)

vectors = new_table(
    "vectors",
    belongs_to("memory_id", "memories.id", primary_key=True),
    required("revision", Integer),
    required("model_digest", Digest),
    owner_text("vector", Erase.REBUILD, LargeBinary, required=True),
)

message_vectors = new_table(
    "message_vectors",
    belongs_to("message_id", "messages.id", primary_key=True),
    Column("part", Integer, primary_key=True),
    required("sensitive", Boolean),
    owner_text("vector", Erase.REBUILD, LargeBinary, required=True),
)


def _queue(name: str, column: str, target: str) -> Table:
    return new_table(
        name,
        # A text that changes gets a new one, so a vector of its old words is turned away.
        Column("ticket", Integer, primary_key=True),
        belongs_to(column, target, unique=True),
        required("failures", Integer, server_default="0"),
        sqlite_autoincrement=True,
    )


due_memories = _queue("due_memories", "memory_id", "memories.id")
due_messages = _queue("due_messages", "message_id", "messages.id")

# One row, by which a process knows whether the vectors that it holds are still those stored.
# A stamp becomes a new random number whenever a vector is dropped.
vector_counters = new_table(
    "vector_counters",
    required("memory_additions", Integer),
    required("memory_stamp", Integer),
    required("message_additions", Integer),
    required("message_stamp", Integer),
)

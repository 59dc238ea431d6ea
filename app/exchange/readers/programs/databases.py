"""Tells which program an SQLite database belongs to, by its tables."""

from pathlib import Path

from app.exchange.readers.programs import langgraph, mem0_history
from app.exchange.readers.programs.snapshot import snapshot, uses_log
from app.exchange.readers.programs.tables import Tables, open_tables
from app.exchange.reading import Reading
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

_READABLE = tr("The databases that Memlens reads are mem0’s history and LangGraph’s store.")
_WITHOUT_LOG = tr(
    "Its latest changes may be in a -wal file beside it, which is not read from an archive. If "
    "there is one, unpack both and import the database."
)
# Databases that are easily taken for a readable one: a table, its columns, and what it is.
_NEIGHBOURS = (
    (
        ("checkpoints", "thread_id", "checkpoint"),
        tr(
            "It is a LangGraph checkpointer’s database, which holds the state of running "
            "conversations. Long-term memories are in the database that was given to SqliteStore."
        ),
    ),
    (
        ("points", "id", "point"),
        tr(
            "It is a Qdrant vector database. If mem0 wrote it, import mem0’s history.db, or save "
            "the result of get_all() as JSON and import that."
        ),
    ),
    (
        ("memories", "app_id", "content", "state"),
        tr(
            "It is OpenMemory’s own database. Export the memories in OpenMemory’s settings, and "
            "import that zip file."
        ),
    ),
)


def is_database(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\x00")


def read_database(data: bytes, path: Path | None, progress: Progress) -> Reading:
    """`path` is where the bytes lie on disk, if they do. Raises InvalidInputError."""
    notes = [_WITHOUT_LOG] if path is None and uses_log(data) else []
    with open_tables(snapshot(data, path, progress), progress) as tables:
        reading = mem0_history.read(tables) or langgraph.read(tables)
        if reading is None:
            raise InvalidInputError(" ".join([_what_it_is(tables), *notes]))
    if notes and not reading.items and not reading.problems:
        raise InvalidInputError(tr("It holds no memories. {without_log}", without_log=_WITHOUT_LOG))
    reading.notes += notes
    return reading


def _what_it_is(tables: Tables) -> str:
    for shape, explanation in _NEIGHBOURS:
        if tables.has(*shape):
            return explanation
    if not tables.names:
        return tr(
            "It is an SQLite database with no tables. A copy needs the -wal file beside it too."
        )
    return tr(
        "It seems to be an SQLite database of another program. {readable}", readable=_READABLE
    )

import random
import sqlite3
from contextlib import closing

import pytest

from app.exchange.readers.programs import snapshot
from app.exchange.readers.programs.databases import read_database
from app.progress import Progress
from store.errors import CancelledError, InvalidInputError
from tests.support.other_databases import HISTORY, STORE, database, stored

PUT = "INSERT OR REPLACE INTO store VALUES (?, ?, ?, ?, ?, ?)"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store #1.db"


@pytest.fixture
def writer(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; CREATE TABLE {STORE}")
        yield connection


def put(writer, key, text="Fact"):
    writer.execute(PUT, stored({"text": text}, key=key))


def texts(path, data=None):
    items = read_database(data or path.read_bytes(), path, Progress()).items
    return {one.key.removeprefix("notes/"): one.proposal.statement for one in items}


def files_beside(path):
    return {one.name: (one.read_bytes(), one.stat().st_mtime_ns) for one in path.parent.iterdir()}


@pytest.mark.parametrize("still_open", [True, False])
@pytest.mark.parametrize("mode", ["wal", "delete", "persist"])
def test_reading_sees_every_commit_and_touches_no_file(path, writer, mode, still_open):
    writer.execute(f"PRAGMA journal_mode = {mode}")
    put(writer, "a")
    if not still_open:
        writer.close()
    before = files_beside(path)
    assert texts(path) == {"a": "Fact"}
    assert files_beside(path) == before


def test_the_log_is_read_as_sqlite_reads_it(path, writer):
    writer.executescript("PRAGMA journal_mode = wal; PRAGMA wal_autocheckpoint = 25")
    chance, expected = random.Random(11), {}
    for number in range(150):
        key = str(chance.randrange(12))
        if chance.random() < 0.3:
            expected.pop(key, None)
            writer.execute("DELETE FROM store WHERE key = ?", (key,))
        else:
            expected[key] = f"{number} " * chance.randrange(3_000) + "end"
            put(writer, key, expected[key])
        if chance.random() < 0.1:
            writer.execute(chance.choice(["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"]))
        assert texts(path) == expected


def begin_a_change_that_spills_to_disk(writer):
    writer.executescript("PRAGMA cache_size = 2; BEGIN")
    for number in range(40):
        put(writer, str(number), "Unfinished " * 500)


def test_an_unfinished_change_in_the_log_is_not_seen(path, writer):
    writer.execute("PRAGMA journal_mode = wal")
    put(writer, "a")
    begin_a_change_that_spills_to_disk(writer)
    assert b"Unfinished" in path.with_name(f"{path.name}-wal").read_bytes()
    assert texts(path) == {"a": "Fact"}


def test_a_half_written_file_is_waited_for_and_never_read(path, writer, monkeypatch):
    begin_a_change_that_spills_to_disk(writer)
    monkeypatch.setattr(snapshot.time, "sleep", lambda _: None)
    with pytest.raises(InvalidInputError, match="middle of changing"):
        texts(path)
    monkeypatch.setattr(snapshot.time, "sleep", lambda _: writer.commit())
    assert len(texts(path)) == 40


def test_a_log_that_restarts_during_the_reading_is_read_again(path, writer, monkeypatch):
    writer.execute("PRAGMA journal_mode = wal")
    put(writer, "a", "Long " * 3_000 + "end")
    waiting = ["b"]

    def load_then_write(path):
        data = path.read_bytes()
        if waiting:
            writer.execute("PRAGMA wal_checkpoint(RESTART)")
            put(writer, waiting.pop())
        return data

    monkeypatch.setattr(snapshot, "load_bytes", load_then_write)
    assert texts(path).keys() == {"a", "b"}


def test_a_torn_last_commit_is_left_out(path, writer, tmp_path):
    writer.execute("PRAGMA journal_mode = wal")
    put(writer, "a")
    put(writer, "b")
    log = bytearray(path.with_name(f"{path.name}-wal").read_bytes())
    log[-1] ^= 1
    (tmp_path / "copy.db").write_bytes(path.read_bytes())
    (tmp_path / "copy.db-wal").write_bytes(log)
    assert texts(tmp_path / "copy.db").keys() == {"a"}


def test_bytes_without_their_log_say_what_may_be_missing(path, writer):
    put(writer, "a")
    writer.execute("PRAGMA journal_mode = wal")
    assert "-wal" in read_database(path.read_bytes(), None, Progress()).notes[0]


ENDLESS_VIEW = """CREATE VIEW store AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n)
    SELECT i AS prefix, i AS key, i AS value FROM n"""
VIRTUAL_TABLE = "CREATE VIRTUAL TABLE store USING fts5(prefix, key, value)"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (database("checkpoints(thread_id, checkpoint)"), "checkpointer"),
        (database("points(id, point)"), "Qdrant"),
        (database("memories(app_id, content, state)"), "OpenMemory’s own"),
        (database("history(url, title)"), "another program.*mem0.*LangGraph"),
        (database("t(a)", script="DROP TABLE t"), "no tables"),
        (database(STORE), "holds no memories"),
        (database(STORE, [stored("a")])[:5_000], "damaged"),
        (b"SQLite format 3\x00rest", "damaged"),
        (database("t(a)", script=ENDLESS_VIEW), "another program"),
        (database("t(a)", script=VIRTUAL_TABLE), "another program"),
        (database("store(prefix, key, value AS (hex(key)))", [("a", "b")]), "another program"),
    ],
    ids=range(11),
)
def test_a_database_without_stored_memories_is_explained(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content)


def test_reading_can_be_cancelled_midway():
    progress = Progress(lambda stage, done, total: done and progress.cancel())
    data = database(STORE, [stored("a", key=str(number)) for number in range(1_200)])
    with pytest.raises(CancelledError):
        read_database(data, None, progress)


def test_a_mutated_database_is_read_or_refused():
    chance = random.Random(12)
    sources = [
        database(STORE, [stored({"text": "Fact " * 9}, key=str(n)) for n in range(50)]),
        database(HISTORY, [(str(n), "a", "b", "UPDATE", None, "2026-01-01", 1) for n in range(50)]),
    ]
    outcomes = set()
    for _ in range(400):
        data = bytearray(chance.choice(sources))
        used = [at for at in chance.choices(range(16, len(data)), k=60) if data[at] or at < 120]
        for at in used:
            data[at] = chance.randrange(256)
        try:
            outcomes.add(read_database(bytes(data), None, Progress()).format)
        except InvalidInputError:
            outcomes.add("refused")
    assert len(outcomes) == 3

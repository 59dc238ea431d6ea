"""Looks through every column of every table that the database has, known to us or not."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection

from store.ids import is_id
from store.inspection.file_format import index_terms
from store.inspection.places import Place
from store.inspection.values import Judge
from store.needles import squash
from store.vocabulary import fixed_values
from store.words import normal_form

_BATCH = 500
# Each index, and the table whose rows it follows.
_INDEXES = {"memory_search": "memories", "message_search": "messages"}
# It keeps ids for good, and has no text.
_ACTIVITY = "activity"
_VECTORS = ("vectors", "message_vectors")
# Only for naming a finding. A table that is missing here is searched all the same.
_PLACES = {
    Place.MEMORIES: (
        *("memories", "memory_revisions", "undo_items", "conflicts"),
        *("change_requests", "proposals", "shares"),
    ),
    Place.NAMES: ("entities", "entity_revisions", "entity_names", "milestones", "sources"),
    Place.QUOTES: ("evidence", "messages", "conversations", "reads", "read_results", "readers"),
    Place.SUMMARIES: ("summary_lines",),
    Place.VECTORS: _VECTORS,
    Place.INDEX_TERMS: tuple(f"{index}_content" for index in _INDEXES),
}
_PLACE_OF = {table: place for place, tables in _PLACES.items() for table in tables}


def own_values(connection: Connection) -> set[str]:
    """The strings that Memlens and SQLite write of their own accord."""
    queries = (
        "SELECT type, name, tbl_name, sql FROM sqlite_master",
        *(f"SELECT k FROM {index}_config" for index in _INDEXES),
        "SELECT version_num FROM alembic_version",
    )
    rows = (row for query in queries for row in connection.exec_driver_sql(query))
    return fixed_values() | {value for row in rows for value in row if value}


def inspect_tables(
    connection: Connection,
    judge: Judge,
    erased_ids: frozenset[str],
    tick: Callable[[], None],
    losing_vectors: frozenset[str] = frozenset(),
) -> Counter[Place]:
    """How many rows, index terms and page keys hold a needle or an erased record's id.

    `losing_vectors` are more records whose vectors count, whatever their bytes.
    """
    ids_in = {_ACTIVITY: frozenset[str](), **dict.fromkeys(_VECTORS, erased_ids | losing_vectors)}
    counts: Counter[Place] = Counter()
    for table, rows in _batches(connection, tick):
        ids = ids_in.get(table, erased_ids)
        counts[_PLACE_OF.get(table, Place.OTHER_TABLES)] += _matching_rows(rows, judge, ids)
    for index in _INDEXES:
        terms = set(_stored_terms(connection, index))
        counts[Place.INDEX_TERMS] += sum(map(judge.in_term, terms))
        counts[Place.INDEX_PAGE_KEYS] += _telling_page_keys(connection, index, judge, terms)
    return counts


def rows_with_letters(
    connection: Connection, letters: str, own: Collection[str], tick: Callable[[], None]
) -> int:
    """How many records hold this normal form anywhere, even in the middle of a word."""
    squashed, found = squash(letters), 0
    for table, rows in _batches(connection, tick):
        if table.startswith(tuple(_INDEXES)) or squashed not in squash("\n".join(_texts(rows))):
            continue
        for row in rows:
            texts = (one for one in row if type(one) is str and one not in own and not is_id(one))
            found += table != _ACTIVITY and any(letters in normal_form(text) for text in texts)
    return found


def orphans(connection: Connection) -> Counter[Place]:
    """Rows and index entries whose record is gone."""
    broken = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()
    counts = Counter(_PLACE_OF.get(table, Place.OTHER_TABLES) for table in broken)
    for index, table in _INDEXES.items():
        living = f"SELECT seq FROM {table} WHERE seq IS NOT NULL"
        counts[Place.INDEX_TERMS] += connection.exec_driver_sql(
            f"SELECT count(*) FROM {index}_docsize WHERE id NOT IN ({living})"
        ).scalar_one()
    return counts


def _batches(
    connection: Connection, tick: Callable[[], None]
) -> Iterator[tuple[str, Sequence[Any]]]:
    """Every table's rows, but for the indexes' binary ones, which are decoded instead."""
    stored = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    binary = {f"{index}_{part}" for index in _INDEXES for part in ("data", "idx")}
    for table in connection.exec_driver_sql(stored).scalars().all():
        if table not in binary:
            quoted = table.replace('"', '""')
            with connection.exec_driver_sql(f'SELECT * FROM "{quoted}"') as result:
                for rows in result.partitions(_BATCH):
                    tick()
                    yield table, rows


def _texts(rows: Sequence[Any]) -> list[str]:
    # Most values repeat or are empty, and a set drops those quickly.
    distinct = set(chain.from_iterable(rows))
    texts = [value for value in distinct if type(value) is str]
    return texts + [value.decode(errors="ignore") for value in distinct if type(value) is bytes]


def _matching_rows(rows: Sequence[Any], judge: Judge, ids: frozenset[str]) -> int:
    texts = _texts(rows)
    blobs = (
        b"\0".join(one for row in rows for one in row if type(one) is bytes)
        if judge.vectors
        else b""
    )
    if ids.isdisjoint(texts) and not (
        judge.matcher.may_match("\n".join(texts)) or judge.vectors.found(blobs)
    ):
        return 0
    return sum(not ids.isdisjoint(row) or any(map(judge.in_value, row)) for row in rows)


def _stored_terms(connection: Connection, index: str) -> Iterator[bytes]:
    """From the blocks themselves: FTS5 would not mention a term that it regards as deleted."""
    for rowid, block in connection.exec_driver_sql(f"SELECT id, block FROM {index}_data"):
        yield from index_terms(rowid, block)


def _telling_page_keys(connection: Connection, index: str, judge: Judge, terms: set[bytes]) -> int:
    """A key is the start of a term. It tells on a word when no other term starts that way."""
    stored = connection.exec_driver_sql(f"SELECT CAST(term AS BLOB) FROM {index}_idx").scalars()
    # The first byte names the index that the key belongs to.
    keys = [key[1:] for key in stored if key[1:]]
    erased = sorted(word.encode() for word in judge.matcher.needles.words)
    living = sorted(term for term in terms if not judge.in_term(term))
    return sum(
        (judge.in_term(key) or _starts_any(key, erased)) and not _starts_any(key, living)
        for key in keys
    )


def _starts_any(prefix: bytes, ordered: list[bytes]) -> bool:
    position = bisect_left(ordered, prefix)
    return position < len(ordered) and ordered[position].startswith(prefix)

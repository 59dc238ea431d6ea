"""Looks through every column of every table that the database has, known to us or not."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import Any

from sqlalchemy import Connection

from store.ids import is_id
from store.inspection.file_format import index_terms
from store.inspection.places import Place
from store.inspection.values import Judge
from store.needles import Matcher, Needles, Sieve
from store.stretches import quoted, stretches
from store.vocabulary import fixed_values
from store.words import normal_form

_BATCH = 500
# Each index, and the table whose rows it follows.
_INDEXES = {"memory_search": "memories", "message_search": "messages"}
# It keeps ids for good, and has no text.
_ACTIVITY = "activity"
_WITHOUT_ROWID = "SELECT name FROM pragma_table_list WHERE wr"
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
    by_id = Sieve(id_.encode() for id_ in erased_ids | losing_vectors)

    def suspects(pieces: list[bytes]) -> Iterable[bool]:
        for piece, suspect in zip(pieces, judge.suspects(pieces), strict=True):
            yield by_id.catches(piece) or (suspect and judge.still_suspects(piece))

    for table, rows in _suspect_rows(connection, suspects, tick):
        ids = ids_in.get(table, erased_ids)
        counts[_PLACE_OF.get(table, Place.OTHER_TABLES)] += _matching_rows(rows, judge, ids)
    for index in _INDEXES:
        tick()
        counts.update(_in_index(connection, index, judge))
    return counts


def rows_with_letters(
    connection: Connection, letters: str, own: Collection[str], tick: Callable[[], None]
) -> int:
    """How many records hold this normal form anywhere, even in the middle of a word."""
    matcher, found = Matcher(Needles(frozenset([letters]))), 0
    for table, rows in _suspect_rows(connection, matcher.may_match_each, tick):
        for row in () if table.startswith(tuple(_INDEXES)) or table == _ACTIVITY else rows:
            texts = (one for one in row if type(one) is str and one not in own and not is_id(one))
            found += any(letters in normal_form(text) for text in texts)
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


def _suspect_rows(
    connection: Connection,
    suspects: Callable[[list[bytes]], Iterable[bool]],
    tick: Callable[[], None],
) -> Iterator[tuple[str, Sequence[Any]]]:
    """Of every table, the rows and columns that a first look does not clear.

    The indexes' binary tables are left out, as they are decoded instead.
    """
    stored = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    binary = {f"{index}_{part}" for index in _INDEXES for part in ("data", "idx")}
    unnumbered = set(connection.exec_driver_sql(_WITHOUT_ROWID).scalars())
    for table in connection.exec_driver_sql(stored).scalars().all():
        if table in binary:
            continue
        everything = f"SELECT * FROM {quoted(table)}"
        with connection.exec_driver_sql(f"{everything} LIMIT 0") as result:
            columns = list(result.keys())
        if table in unnumbered or "rowid" in map(str.lower, columns):
            with connection.exec_driver_sql(everything) as result:
                yield from ((table, rows) for rows in result.partitions(_BATCH))
            continue
        for first, last, pieces in stretches(connection, table, columns):
            tick()
            if wanted := ", ".join(map(quoted, compress(columns, suspects(pieces)))):
                query = f"SELECT {wanted} FROM {quoted(table)} WHERE rowid BETWEEN ? AND ?"
                yield table, connection.exec_driver_sql(query, (first, last)).all()


def _matching_rows(rows: Sequence[Any], judge: Judge, ids: frozenset[str]) -> int:
    # Most values repeat or are empty, and a set drops those quickly.
    distinct = [one for one in set(chain.from_iterable(rows)) if isinstance(one, (str, bytes))]
    pieces = [one.encode() if isinstance(one, str) else one for one in distinct]
    telling = set(filter(judge.in_value, compress(distinct, judge.suspects(pieces))))
    telling.update(ids.intersection(distinct))
    return sum(not telling.isdisjoint(row) for row in rows) if telling else 0


def _in_index(connection: Connection, index: str, judge: Judge) -> Counter[Place]:
    """A page key is the start of a term. It tells on a word when no other term starts that way."""
    stored = connection.exec_driver_sql(f"SELECT CAST(term AS BLOB) FROM {index}_idx").scalars()
    # The first byte names the index that the key belongs to.
    keys = [key[1:] for key in stored if key[1:]]
    erased = sorted(word.encode() for word in judge.matcher.needles.words)
    keys = [key for key in keys if judge.in_term(key) or _starts_any(key, erased)]
    found, unexplained = set[bytes](), set(keys)
    # From the blocks themselves: FTS5 would not mention a term that it regards as deleted.
    for rowid, block in connection.exec_driver_sql(f"SELECT id, block FROM {index}_data"):
        terms = list(index_terms(rowid, block))
        found |= judge.terms.intersection(terms)
        if unexplained:
            living = sorted(term for term in terms if term not in found)
            unexplained = {key for key in unexplained if not _starts_any(key, living)}
    telling = sum(key in unexplained for key in keys)
    return Counter({Place.INDEX_TERMS: len(found), Place.INDEX_PAGE_KEYS: telling})


def _starts_any(prefix: bytes, ordered: list[bytes]) -> bool:
    position = bisect_left(ordered, prefix)
    return position < len(ordered) and ordered[position].startswith(prefix)

"""The FTS5 index. It lives in the encrypted file and in the memory's own transaction."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import BindParameter, ColumnElement, Subquery, func, literal_column, select

from store.schema import memories
from store.tables.base import among, among_listed, listed
from store.tables.full_text import FullTextIndex, index_table, terms_table
from store.tables.prepared import Prepared
from store.words import STEM_MARK, stem, words

memory_search = index_table("memory_search", "statement", "context")
terms = terms_table(memory_search)
# A match in the statement counts for more than one in names and exceptions. The lowest is best.
SCORE = func.bm25(literal_column(memory_search.name), 3.0, 1.0)
_SEQS = Prepared(
    select(memories.c.id, memories.c.seq)
    .where(among_listed(memories.c.id))
    .order_by(memories.c.seq)
)


class Entry(NamedTuple):
    statement: str
    # Whatever else should find the memory: names, exceptions, attribute and value.
    context: Iterable[str]


def index_text(text: str) -> str:
    """The words, for prefixes and spelling, then their stems, for everything else."""
    plain = words(text)
    stems = list(map(stem, plain))
    return " ".join(plain if stems == plain else plain + stems)


def scored(
    sought: str | BindParameter[str], *where: ColumnElement[bool], best_first: bool = True
) -> Subquery:
    """`rowid` and `score`. When both are best first, a query reads rows only up to its limit."""
    score = SCORE.label("score")
    hits = select(memory_search.c.rowid, score).where(memory_search.c.memory_search.match(sought))
    hits = hits.where(*where)
    # Without a limit of its own, SQLite would merge it into the query and sort last.
    return (hits.order_by(score) if best_first else hits).suffix_with("LIMIT -1").subquery("hits")


class SearchIndex(FullTextIndex):
    table = memory_search

    def add(self, entries: Mapping[str, Entry]) -> None:
        rows = [
            {
                "rowid": seq,
                "statement": index_text(entries[id_].statement),
                "context": " ".join(map(index_text, entries[id_].context)),
            }
            for id_, seq in _SEQS.rows(self._connection, **listed(entries))
        ]
        self._insert_many(memory_search, rows)

    def remove(self, memory_ids: Collection[str]) -> None:
        if not memory_ids:
            return
        seqs = select(memories.c.seq).where(among(memories.c.id, memory_ids))
        self._delete(memory_search.c.rowid.in_(seqs), len(memory_ids))

    def terms_of(self, memory_ids: Iterable[str]) -> list[set[str]]:
        seqs = select(memories.c.seq).where(among(memories.c.id, memory_ids))
        query = select(memory_search.c.statement, memory_search.c.context)
        rows = self._connection.execute(query.where(memory_search.c.rowid.in_(seqs)))
        return [{*statement.split(), *context.split()} for statement, context in rows]

    def spellings(self, shortest: int, longest: int) -> dict[str, int]:
        """The words of this length, with the number of memories that use each."""
        query = select(terms.c.term, terms.c.doc).where(
            ~terms.c.term.startswith(STEM_MARK),
            func.length(terms.c.term).between(shortest, longest),
        )
        return dict(self._connection.execute(query).all())

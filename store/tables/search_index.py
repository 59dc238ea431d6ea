"""The FTS5 index. It lives in the encrypted file and in the memory's own transaction."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Delete, Integer, Text, column, func, select, table

from store.schema import memories
from store.tables.base import Tables, among
from store.words import STEM_MARK, stem, words

memory_search = table(
    "memory_search",
    column("rowid", Integer),
    column("statement", Text),
    column("context", Text),
    # FTS5 takes queries and commands through a column named like the table.
    column("memory_search", Text),
    column("rank"),
)
terms = table("memory_search_terms", column("term", Text), column("doc", Integer))

# Removing entries securely takes milliseconds each, so beyond this a rebuild is faster.
_REBUILD_ABOVE = 500


class Entry(NamedTuple):
    statement: str
    # Whatever else should find the memory: names, exceptions, attribute and value.
    context: Iterable[str]


def index_text(text: str) -> str:
    """The words, for prefixes and spelling, then their stems, for everything else."""
    plain = words(text)
    stems = [stem(word) for word in plain]
    return " ".join(plain if stems == plain else plain + stems)


class SearchIndex(Tables):
    def add(self, entries: Mapping[str, Entry]) -> None:
        rows = [
            {
                "rowid": seq,
                "statement": index_text(entries[id_].statement),
                "context": " ".join(map(index_text, entries[id_].context)),
            }
            for id_, seq in self._connection.execute(
                select(memories.c.id, memories.c.seq)
                .where(among(memories.c.id, entries))
                .order_by(memories.c.seq)
            )
        ]
        if rows:
            self._connection.execute(memory_search.insert(), rows)

    def remove(self, memory_ids: Collection[str]) -> None:
        if not memory_ids:
            return
        seqs = select(memories.c.seq).where(among(memories.c.id, memory_ids))
        delete = memory_search.delete().where(memory_search.c.rowid.in_(seqs))
        if len(memory_ids) <= _REBUILD_ABOVE:
            self._connection.execute(delete)
        else:
            self._delete_and_rebuild(delete)

    def clear(self) -> None:
        self._delete_and_rebuild(memory_search.delete())

    def rebuild(self) -> None:
        self._command("rebuild")

    def document_counts(self, wanted: Iterable[str]) -> dict[str, int]:
        """In how many memories each term is. Unknown terms are left out."""
        query = select(terms.c.term, terms.c.doc).where(among(terms.c.term, wanted))
        return dict(self._connection.execute(query).all())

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

    def stale_page_keys(self) -> list[bytes]:
        """Page keys that begin no living term. A deleted word can survive whole as one."""
        # A key's first byte names the index that it belongs to.
        keys = self._connection.exec_driver_sql(
            "SELECT DISTINCT substr(term, 2) FROM memory_search_idx WHERE length(term) > 1"
        ).scalars()
        # Keys can end inside a character, so they are compared as bytes.
        following = (
            "SELECT CAST(term AS BLOB) FROM memory_search_terms WHERE term >= CAST(? AS TEXT)"
        )
        return [
            key
            for key in list(keys)
            if not (
                self._connection.exec_driver_sql(f"{following} LIMIT 1", (key,)).scalar() or b""
            ).startswith(key)
        ]

    def _delete_and_rebuild(self, delete: Delete) -> None:
        self._command("secure-delete", 0)
        self._connection.execute(delete)
        self._command("secure-delete", 1)
        self.rebuild()

    def _command(self, name: str, argument: int | None = None) -> None:
        self._connection.execute(memory_search.insert().values(memory_search=name, rank=argument))

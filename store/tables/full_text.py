"""What the FTS5 indexes have in common: their terms, and removing entries for good."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Integer, TableClause, Text, column, select, table

from store.tables.base import Tables, among

# Removing entries securely takes milliseconds each, so beyond this a rebuild is faster.
_REBUILD_ABOVE = 500


def index_table(name: str, *columns: str) -> TableClause:
    # FTS5 takes queries and commands through a column named like the table.
    texts = (column(one, Text) for one in (*columns, name))
    return table(name, column("rowid", Integer), *texts, column("rank"))


def terms_table(index: TableClause) -> TableClause:
    return table(f"{index.name}_terms", column("term", Text), column("doc", Integer))


class FullTextIndex(Tables):
    table: TableClause

    def clear(self) -> None:
        self._delete_and_rebuild()

    def rebuild(self) -> None:
        self._command("rebuild")

    def document_counts(self, wanted: Iterable[str]) -> dict[str, int]:
        """In how many entries each term is. Unknown terms are left out."""
        terms = terms_table(self.table)
        query = select(terms.c.term, terms.c.doc).where(among(terms.c.term, wanted))
        return dict(self._connection.execute(query).all())

    def stale_page_keys(self) -> list[bytes]:
        """Page keys that begin no living term. A deleted word can survive whole as one."""
        name = self.table.name
        # A key's first byte names the index that it belongs to.
        keys = self._connection.exec_driver_sql(
            f"SELECT DISTINCT substr(term, 2) FROM {name}_idx WHERE length(term) > 1"
        ).scalars()
        # Keys can end inside a character, so they are compared as bytes.
        following = f"SELECT CAST(term AS BLOB) FROM {name}_terms WHERE term >= CAST(? AS TEXT)"
        return [
            key
            for key in list(keys)
            if not (
                self._connection.exec_driver_sql(f"{following} LIMIT 1", (key,)).scalar() or b""
            ).startswith(key)
        ]

    def _delete(self, entries: ColumnElement[bool], count: int) -> None:
        if count > _REBUILD_ABOVE:
            self._delete_and_rebuild(entries)
        elif count:
            self._connection.execute(self.table.delete().where(entries))

    def _delete_and_rebuild(self, *where: ColumnElement[bool]) -> None:
        self._command("secure-delete", 0)
        self._connection.execute(self.table.delete().where(*where))
        self._command("secure-delete", 1)
        self.rebuild()

    def _command(self, name: str, argument: int | None = None) -> None:
        values = {self.table.name: name, "rank": argument}
        self._connection.execute(self.table.insert().values(values))

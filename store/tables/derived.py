"""What is derived, as it is stored, so that it can be held against its records."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Table, TableClause, func, select

from store.schema import entities, entity_names, memories, messages, summary_lines, vectors
from store.tables.base import Tables, among
from store.tables.message_index import message_search
from store.tables.search_index import memory_search

_RECORDS = {memory_search.name: memories, message_search.name: messages}


class Derived(Tables):
    def entries(self, index: TableClause, ids: Iterable[str]) -> dict[str, tuple[str, str]]:
        """Both columns of these records' entries."""
        records, (rowid, first, second, *_) = _RECORDS[index.name], index.c
        query = select(records.c.id, first, second).join_from(
            records, index, rowid == records.c.seq
        )
        rows = self._connection.execute(query.where(among(records.c.id, ids)))
        return {id_: (one or "", other or "") for id_, one, other in rows}

    def orphan_entries(self, index: TableClause) -> int:
        return self._count(index, _is_orphan(index))

    def postings_agree(self, index: TableClause) -> bool:
        """Whether what a search finds is what the entries say."""
        check = f"PRAGMA integrity_check({index.name})"
        return self._connection.exec_driver_sql(check).scalars().all() == ["ok"]

    def drop_entries(self, index: TableClause, ids: Sequence[str]) -> None:
        """These records' entries, and those of no record. The index must be rebuilt next."""
        records = _RECORDS[index.name]
        named = select(records.c.seq).where(among(records.c.id, ids))
        going = select(index.c.rowid).where(_is_orphan(index) | index.c.rowid.in_(named))
        # Not through FTS5, which would look for postings that may be the very thing that is wrong.
        for rowid in self._connection.execute(going).scalars().all():
            self._connection.exec_driver_sql(
                f"DELETE FROM {index.name}_content WHERE id = ?", (rowid,)
            )

    def summary_lines_without_entity(self) -> int:
        return self._count(summary_lines, _has_no_entity(summary_lines))

    def clear_summaries(self) -> None:
        self._connection.execute(summary_lines.delete())

    def name_keys(self) -> list[tuple[str, str]]:
        query = select(entity_names.c.entity_id, entity_names.c.name_key)
        return [(id_, key) for id_, key in self._connection.execute(query)]

    def set_name_keys(self, keys: Iterable[tuple[str, str]]) -> None:
        self._connection.execute(entity_names.delete())
        self._insert(entity_names, [{"entity_id": id_, "name_key": key} for id_, key in keys])

    def drop_stale_vectors(self) -> None:
        self._connection.execute(vectors.delete().where(is_stale_vector()))

    def _count(self, table: TableClause, *where: ColumnElement[bool]) -> int:
        query = select(func.count()).select_from(table).where(*where)
        return self._connection.execute(query).scalar_one()


def _is_orphan(index: TableClause) -> ColumnElement[bool]:
    seq = _RECORDS[index.name].c.seq
    return index.c.rowid.not_in(select(seq).where(seq.is_not(None)))


def _has_no_entity(table: Table) -> ColumnElement[bool]:
    return table.c.entity_id.not_in(select(entities.c.id))


def is_stale_vector() -> ColumnElement[bool]:
    same = (memories.c.id == vectors.c.memory_id) & (memories.c.revision == vectors.c.revision)
    return ~select(memories.c.id).where(same).exists()

"""Each entity's summary, a line per memory that it was made from."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from sqlalchemy import Text, bindparam, case, cast, func, select, union_all

from store.schema import memories, summary_lines
from store.tables.base import Tables, among, among_listed, first, listed
from store.tables.prepared import Prepared
from store.vocabulary import Kind, Status

_KIND_ORDER = {
    Kind.DECISION: 0,
    Kind.CONSTRAINT: 0,
    Kind.FACT: 1,
    Kind.PREFERENCE: 1,
    Kind.OPEN_LOOP: 2,
    Kind.EPISODE: 3,
}
_WEIGHTIEST = (
    select(memories.c.id)
    # The cast keeps SQLite from the index of statuses, which narrows little.
    .where(cast(memories.c.status, Text) == Status.CURRENT.value, ~memories.c.sensitive)
    .order_by(
        memories.c.pinned.desc(),
        case(_KIND_ORDER, value=memories.c.kind),
        # Roles and other named values say most about who someone is.
        func.coalesce(memories.c.attribute, memories.c.relation).is_(None),
        memories.c.base_confidence.desc(),
        memories.c.dated_at.desc(),
        memories.c.id,
    )
)
_CLEAR = Prepared(summary_lines.delete().where(among_listed(summary_lines.c.entity_id)))
_LINES = Prepared(
    select(summary_lines.c.memory_id, summary_lines.c.texts)
    .where(summary_lines.c.entity_id == bindparam("entity_id"))
    .order_by(summary_lines.c.position)
)


class Summaries(Tables):
    def weightiest_about(self, entity_ids: Collection[str], most: int) -> list[str]:
        """The current memories that a summary should lead with. Sensitive ones never do."""
        return _weightiest_about(most).scalars(self._connection, **listed(entity_ids))

    def weightiest_among(self, memory_ids: Iterable[str], most: int) -> list[str]:
        return _weightiest_among(most).scalars(self._connection, **listed(memory_ids))

    def clear(self, entity_ids: Iterable[str]) -> None:
        _CLEAR.run(self._connection, **listed(entity_ids))

    def add(self, entity_id: str, lines: Sequence[tuple[str, tuple[str, ...]]]) -> None:
        rows = [
            {"entity_id": entity_id, "position": position, "memory_id": memory_id, "texts": texts}
            for position, (memory_id, texts) in enumerate(lines)
        ]
        self._insert_many(summary_lines, rows)

    def lines(self, entity_id: str) -> list[tuple[str, tuple[str, ...]]]:
        return _LINES.rows(self._connection, entity_id=entity_id)

    def made_from(self, memory_ids: Iterable[str]) -> list[str]:
        """The entities whose summaries quote these memories."""
        quoting = among(summary_lines.c.memory_id, memory_ids)
        return self._strings(select(summary_lines.c.entity_id).where(quoting).distinct())


@cache
def _weightiest_about(most: int) -> Prepared:
    one = memories.alias("filed").c
    ends = (one.subject_id, one.object_id, one.project_id)
    filed = union_all(*(select(one.seq).where(among_listed(end)) for end in ends))
    return Prepared(first(most, _WEIGHTIEST.where(memories.c.seq.in_(filed))))


@cache
def _weightiest_among(most: int) -> Prepared:
    return Prepared(first(most, _WEIGHTIEST.where(among_listed(memories.c.id))))

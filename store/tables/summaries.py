"""Each entity's summary, a line per memory that it was made from."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Text, bindparam, case, cast, func, select

from store.schema import memories, summary_lines
from store.tables.base import Tables, among, among_listed, listed
from store.tables.memories import about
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
    .limit(bindparam("most"))
)
_WEIGHTIEST_AMONG = _WEIGHTIEST.where(among_listed(memories.c.id))
_LINES = (
    select(summary_lines.c.memory_id, summary_lines.c.texts)
    .where(summary_lines.c.entity_id == bindparam("entity_id"))
    .order_by(summary_lines.c.position)
)


class Summaries(Tables):
    def weightiest_about(self, entity_ids: Collection[str], most: int) -> list[str]:
        """The current memories that a summary should lead with. Sensitive ones never do."""
        return self._strings(_WEIGHTIEST.where(about(entity_ids)), {"most": most})

    def weightiest_among(self, memory_ids: Iterable[str], most: int) -> list[str]:
        return self._strings(_WEIGHTIEST_AMONG, {"most": most, **listed(memory_ids)})

    def clear(self, entity_ids: Iterable[str]) -> None:
        stale = among(summary_lines.c.entity_id, entity_ids)
        self._connection.execute(summary_lines.delete().where(stale))

    def add(self, entity_id: str, lines: Sequence[tuple[str, tuple[str, ...]]]) -> None:
        rows = [
            {"entity_id": entity_id, "position": position, "memory_id": memory_id, "texts": texts}
            for position, (memory_id, texts) in enumerate(lines)
        ]
        self._insert(summary_lines, rows)

    def lines(self, entity_id: str) -> list[tuple[str, tuple[str, ...]]]:
        rows = self._connection.execute(_LINES, {"entity_id": entity_id})
        return [(memory_id, texts) for memory_id, texts in rows]

    def made_from(self, memory_ids: Iterable[str]) -> list[str]:
        """The entities whose summaries quote these memories."""
        quoting = among(summary_lines.c.memory_id, memory_ids)
        return self._strings(select(summary_lines.c.entity_id).where(quoting).distinct())

"""Each entity's summary, a line per memory that it was made from."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select

from store.schema import summary_lines
from store.tables.base import Tables, among


class Summaries(Tables):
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
        query = (
            select(summary_lines.c.memory_id, summary_lines.c.texts)
            .where(summary_lines.c.entity_id == entity_id)
            .order_by(summary_lines.c.position)
        )
        return [(memory_id, texts) for memory_id, texts in self._connection.execute(query)]

    def made_from(self, memory_ids: Iterable[str]) -> list[str]:
        """The entities whose summaries quote these memories."""
        quoting = among(summary_lines.c.memory_id, memory_ids)
        return self._strings(select(summary_lines.c.entity_id).where(quoting).distinct())

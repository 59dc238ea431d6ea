"""The FTS5 index of messages. It holds stems alone, with the sensitive passages' kept apart."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import func, literal_column, select

from store.schema import conversations, messages
from store.tables.base import among
from store.tables.conditions import AnyOf, Readable, Terms, in_scope, match_query
from store.tables.full_text import FullTextIndex, index_table
from store.words import stems

message_search = index_table("message_search", "ordinary", "sensitive")


class MessageEntry(NamedTuple):
    ordinary: str
    sensitive: str = ""


class Hit(NamedTuple):
    message_id: str
    conversation_id: str
    # The higher, the better.
    score: float


def stems_of(text: str) -> list[str]:
    return stems(text)


class MessageIndex(FullTextIndex):
    table = message_search

    def add(self, entries: Mapping[str, MessageEntry]) -> None:
        numbered = select(messages.c.id, messages.c.seq).where(among(messages.c.id, entries))
        rows = [
            {
                "rowid": seq,
                "ordinary": " ".join(stems_of(entries[id_].ordinary)),
                "sensitive": " ".join(stems_of(entries[id_].sensitive)),
            }
            for id_, seq in self._connection.execute(numbered.order_by(messages.c.seq))
        ]
        if rows:
            self._connection.execute(message_search.insert(), rows)

    def remove(self, message_ids: Collection[str]) -> None:
        seqs = select(messages.c.seq).where(among(messages.c.id, message_ids))
        self._delete(message_search.c.rowid.in_(seqs), len(message_ids))

    def terms_of(self, message_ids: Iterable[str]) -> list[set[str]]:
        seqs = select(messages.c.seq).where(among(messages.c.id, message_ids))
        query = select(message_search.c.ordinary, message_search.c.sensitive)
        rows = self._connection.execute(query.where(message_search.c.rowid.in_(seqs)))
        return [{*ordinary.split(), *sensitive.split()} for ordinary, sensitive in rows]

    def find(
        self, sought: Sequence[Terms], reader: Readable, limit: int | None, *, every: bool = False
    ) -> list[Hit]:
        """Messages with any of these, or with `every` one, best first."""
        parts = [match_query(AnyOf((one,))) or "" for one in sought]
        if not parts:
            return []
        expression = (" AND " if every else " OR ").join(parts)
        if not reader.sensitive:
            expression = f"ordinary : ({expression})"
        score = func.bm25(literal_column(message_search.name)).label("score")
        matching = select(message_search.c.rowid, score).where(
            message_search.c.message_search.match(expression)
        )
        hits = matching.cte("hits").prefix_with("MATERIALIZED")
        joined = hits.join(messages, messages.c.seq == hits.c.rowid + 0).join(conversations)
        query = (
            select(messages.c.id, messages.c.conversation_id, -hits.c.score)
            .select_from(joined)
            .where(in_scope(conversations.c.project_id, reader))
            .order_by(hits.c.score, messages.c.seq.desc())
        )
        return [Hit(*row) for row in self._connection.execute(query.limit(limit))]

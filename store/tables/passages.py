"""Quotes and messages that memories share with each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, or_, select

from store.records import Evidence
from store.schema import conversations, evidence, messages
from store.tables.base import ROWID, Tables, among
from store.tables.eraser import Cell


class Quote(NamedTuple):
    cell: Cell
    evidence: Evidence


class Message(NamedTuple):
    cell: Cell
    id: str
    conversation_id: str
    content: str


class Passages(Tables):
    def sharing(self, cited: Sequence[Evidence]) -> list[Quote]:
        """All evidence with the same message, source reference or quote as one of these."""
        shares = or_(
            *(
                among(evidence.c[name], {value for one in cited if (value := getattr(one, name))})
                for name in ("message_id", "source_ref", "quote")
            )
        )
        numbered = select(evidence.c.id, ROWID).where(shares)
        rowids = dict(self._connection.execute(numbered).all())
        return [
            Quote(Cell(evidence.name, rowids[record.id], "quote"), record)
            for record in self._load(Evidence, evidence, among(evidence.c.id, rowids))
        ]

    def titles_of(self, conversation_ids: Iterable[str]) -> dict[str, tuple[Cell, str]]:
        query = select(ROWID, conversations.c.id, conversations.c.title).where(
            among(conversations.c.id, conversation_ids), conversations.c.title.is_not(None)
        )
        return {
            id_: (Cell(conversations.name, rowid, "title"), title)
            for rowid, id_, title in self._connection.execute(query)
        }

    def conversations_around(self, message_ids: Iterable[str]) -> list[Message]:
        """Every message of the conversations that these are in."""
        around = select(messages.c.conversation_id).where(among(messages.c.id, message_ids))
        return self._messages(messages.c.conversation_id.in_(around.correlate(None)))

    def messages(self, ids: Iterable[str]) -> list[Message]:
        return self._messages(among(messages.c.id, ids))

    def _messages(self, wanted: ColumnElement[bool]) -> list[Message]:
        query = select(ROWID, messages.c.id, messages.c.conversation_id, messages.c.content)
        return [
            Message(Cell(messages.name, rowid, "content"), id_, conversation_id, content)
            for rowid, id_, conversation_id, content in self._connection.execute(
                query.where(wanted)
            )
        ]

"""The messages of conversations, and the memories that cite them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from store.records import Evidence, Moment
from store.schema import conversations, evidence, memories, messages
from store.tables.base import ROWID, Tables, among, to_row
from store.tables.eraser import Cell
from store.vocabulary import Status

_KEYS_AT_ONCE = 200
_CITED = select(evidence.c.id).where(evidence.c.message_id == messages.c.id).exists()


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredMessage:
    id: str
    conversation_id: str
    position: int
    key: bytes
    by_person: bool
    content: str
    source_ref: str
    imported_at: datetime
    speaker: str | None = None
    said_at: Moment | None = None
    carry: float | None = None
    offered: bool = False


class Tally(NamedTuple):
    messages: int
    # Memories that cite it, of any status, and those of them that wait.
    memories: int
    waiting: int
    # When the first message that nothing cites was imported.
    uncited_since: datetime | None


class Messages(Tables):
    def add(self, records: Sequence[StoredMessage]) -> None:
        last = self._connection.execute(select(func.max(messages.c.seq))).scalar() or 0
        rows = [to_row(one) | {"seq": seq} for seq, one in enumerate(records, last + 1)]
        self._insert(messages, rows)

    def get(self, ids: Iterable[str]) -> dict[str, StoredMessage]:
        found = self._load(StoredMessage, messages, among(messages.c.id, ids))
        return {one.id: one for one in found}

    def with_ref(self, ref: str) -> list[StoredMessage]:
        return self._load(StoredMessage, messages, messages.c.source_ref == ref)

    def of(self, conversation_id: str) -> list[StoredMessage]:
        inside = messages.c.conversation_id == conversation_id
        return self._load(StoredMessage, messages, inside, order=[messages.c.position])

    def opening(self, conversation_id: str, characters: int) -> str | None:
        """The start of the first thing that a person wrote."""
        query = select(func.substr(messages.c.content, 1, characters)).where(
            messages.c.conversation_id == conversation_id
        )
        order = (messages.c.by_person.desc(), messages.c.position)
        return self._connection.execute(query.order_by(*order).limit(1)).scalar()

    def most_telling(self, conversation_id: str, characters: int, long: int) -> str | None:
        """The start of what a person wrote that is most useful, or else first of `long` letters."""
        is_long = func.length(messages.c.content) >= long
        query = select(func.substr(messages.c.content, 1, characters)).where(
            messages.c.conversation_id == conversation_id,
            messages.c.by_person,
            messages.c.carry.is_not(None) | is_long,
        )
        order = (messages.c.carry.desc().nulls_last(), messages.c.position)
        return self._connection.execute(query.order_by(*order).limit(1)).scalar()

    def ids_in(self, conversation_ids: Iterable[str]) -> list[str]:
        return self._ids(among(messages.c.conversation_id, conversation_ids))

    def conversations_of(self, ids: Iterable[str]) -> set[str]:
        query = select(messages.c.conversation_id).where(among(messages.c.id, ids))
        return set(self._strings(query.distinct()))

    def at(self, cells: Iterable[Cell]) -> dict[Cell, StoredMessage]:
        """The messages among these cells' rows."""
        own = {cell.rowid: cell for cell in cells if cell.table == messages.name}
        numbered = select(messages.c.id, ROWID).where(among(ROWID, own))
        rowids = dict(self._connection.execute(numbered).all())
        return {own[rowids[id_]]: message for id_, message in self.get(rowids).items()}

    def ids_since(self, moment: datetime) -> list[str]:
        return self._ids(messages.c.imported_at > moment)

    def all_ids(self) -> list[str]:
        return self._ids()

    def known_keys(self, keys: Sequence[bytes]) -> set[bytes]:
        known: set[bytes] = set()
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            wanted = messages.c.key.in_(keys[start : start + _KEYS_AT_ONCE])
            known.update(self._connection.execute(select(messages.c.key).where(wanted)).scalars())
        return known

    def uncited_before(self, moment: datetime) -> list[str]:
        """In conversations that the owner does not keep."""
        kept = select(conversations.c.id).where(conversations.c.kept)
        due = messages.c.imported_at <= moment
        return self._ids(due, ~_CITED, messages.c.conversation_id.not_in(kept))

    def unoffered(
        self, conversation_ids: Iterable[str] | None = None, since: datetime | None = None
    ) -> list[tuple[str, str]]:
        """Message and conversation ids, the most useful first and then the newest."""
        query = select(messages.c.id, messages.c.conversation_id).join(conversations)
        query = query.where(messages.c.carry.is_not(None), ~messages.c.offered)
        if conversation_ids is not None:
            query = query.where(among(messages.c.conversation_id, conversation_ids))
        if since:
            query = query.where(messages.c.imported_at >= since)
        order = (messages.c.carry.desc(), conversations.c.dated_at.desc(), messages.c.seq)
        return [(id_, within) for id_, within in self._connection.execute(query.order_by(*order))]

    def set_offered(self, ids: Iterable[str], *, offered: bool) -> None:
        update = messages.update().where(among(messages.c.id, ids))
        self._connection.execute(update.values(offered=offered))

    def delete(self, ids: Iterable[str]) -> None:
        self._connection.execute(messages.delete().where(among(messages.c.id, ids)))

    def citing(self, conversation_ids: Iterable[str]) -> list[Evidence]:
        inside = select(messages.c.id).where(among(messages.c.conversation_id, conversation_ids))
        order = [evidence.c.recorded_at, evidence.c.id]
        return self._load(Evidence, evidence, evidence.c.message_id.in_(inside), order=order)

    def unconfirmed_quotes(self) -> list[Evidence]:
        """What agents quoted for undecided memories, and no conversation has borne out yet."""
        undecided = select(memories.c.id).where(memories.c.status == Status.PENDING)
        given = (evidence.c[name].is_not(None) for name in ("agent_id", "quote", "source_ref"))
        unconfirmed = evidence.c.quote_found.is_not(True)
        return self._load(
            Evidence, evidence, evidence.c.memory_id.in_(undecided), unconfirmed, *given
        )

    def note_sought(self, evidence_id: str, found_in: str | None) -> None:
        update = evidence.update().where(evidence.c.id == evidence_id)
        self._connection.execute(update.values(message_id=found_in, quote_found=bool(found_in)))

    def cards_waiting(self) -> int:
        waiting = (memories.c.status == Status.PENDING, memories.c.carry.is_not(None))
        return self._connection.execute(select(func.count()).where(*waiting)).scalar_one()

    def tallies(self, conversation_ids: Iterable[str]) -> dict[str, Tally]:
        """Conversations with no messages are left out."""
        conversation = messages.c.conversation_id
        inside = among(conversation, conversation_ids)
        distinct = func.count(memories.c.id.distinct())
        cited = (
            select(conversation, distinct, distinct.filter(memories.c.status == Status.PENDING))
            .select_from(messages.join(evidence).join(memories))
            .where(inside)
        )
        rows = self._connection.execute(cited.group_by(conversation))
        counts = {id_: (total, waiting) for id_, total, waiting in rows}
        oldest = func.min(messages.c.imported_at).filter(~_CITED)
        sizes = select(conversation, func.count(), oldest).where(inside).group_by(conversation)
        return {
            id_: Tally(count, *counts.get(id_, (0, 0)), since)
            for id_, count, since in self._connection.execute(sizes)
        }

    def _ids(self, *where: ColumnElement[bool]) -> list[str]:
        return self._strings(select(messages.c.id).where(*where))

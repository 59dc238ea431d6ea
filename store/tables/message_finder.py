"""What a search reads of messages. It knows each by its `seq`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, Text, bindparam, cast, func, select

from store.schema import conversations, message_vectors, messages
from store.tables.base import Tables, among, among_listed, listed
from store.tables.conditions import AnyOf, Readable, Terms, in_scope, match_query
from store.tables.message_index import message_search

_BATCH = 5000
_HOLDERS = select(func.group_concat(message_search.c.rowid)).where(
    message_search.c.message_search.match(bindparam("sought"))
)
_ENTRIES = (
    select(
        messages.c.seq,
        messages.c.id,
        func.substr(message_search.c.ordinary, 1, bindparam("longest")),
        func.substr(message_search.c.sensitive, 1, bindparam("longest")),
        func.substr(messages.c.content, 1, bindparam("longest")),
        messages.c.speaker,
    )
    .join_from(messages, message_search, message_search.c.rowid == messages.c.seq, isouter=True)
    .where(among_listed(messages.c.seq))
)
_VECTORS = (
    select(messages.c.seq, message_vectors.c.vector, message_vectors.c.sensitive)
    .join_from(messages, message_vectors, message_vectors.c.message_id == messages.c.id)
    .where(among_listed(messages.c.seq))
)


class Extent(NamedTuple):
    """It changes whenever a message comes or goes, as ids are never used again."""

    messages: int = 0
    last_seq: int = 0
    last_id: str | None = None


class Entry(NamedTuple):
    id: str
    # With spaces between.
    stems: str
    # As written; empty if the index keeps some of it from the reader.
    text: str
    speaker: str | None


class MessageFinder(Tables):
    def extent(self) -> Extent:
        count = self._connection.execute(select(func.count()).select_from(messages)).scalar_one()
        last = select(messages.c.seq, messages.c.id).order_by(messages.c.seq.desc()).limit(1)
        return Extent(count, *self._connection.execute(last).first() or ())

    def id_of(self, seq: int) -> str | None:
        return self._connection.execute(select(messages.c.id).where(messages.c.seq == seq)).scalar()

    def places(self, after_seq: int) -> Iterator[Sequence[Sequence[Any]]]:
        """Batches of conversation, `seq`, position, whether by a person, and day or 0."""
        written = func.substr(messages.c.said_at, 1, 10, type_=Text)
        # As `date.toordinal` counts.
        day = func.coalesce(cast(func.julianday(written) - 1721424.5, Integer), 0)
        columns = (messages.c[name] for name in ("conversation_id", "seq", "position", "by_person"))
        query: Select[Any] = select(*columns, day)
        if after_seq:
            query = query.where(messages.c.seq > after_seq)
        yield from self._connection.execute(query).partitions(_BATCH)

    def conversations_for(self, reader: Readable) -> list[str]:
        granted = in_scope(conversations.c.project_id, reader)
        ids = select(func.group_concat(conversations.c.id)).where(granted)
        return str(self._connection.execute(ids).scalar() or "").split(",")

    def holders(self, forms: Sequence[Terms], reader: Readable) -> str:
        """With commas between, and of every project: the caller keeps what may be read."""
        if not (sought := match_query(AnyOf(tuple(forms)))):
            return ""
        sought = sought if reader.sensitive else f"ordinary : {sought}"
        return self._connection.execute(_HOLDERS, {"sought": sought}).scalar() or ""

    def speakers(self) -> list[str]:
        """Of every project."""
        return self._strings(
            select(messages.c.speaker).where(messages.c.speaker.is_not(None)).distinct()
        )

    def said_by(self, speakers: Iterable[str]) -> str:
        """As for `holders`."""
        theirs = messages.c.speaker.is_not(None), among(messages.c.speaker, speakers)
        query = select(func.group_concat(messages.c.seq)).where(*theirs)
        return self._connection.execute(query).scalar() or ""

    def entries(self, seqs: Iterable[int], reader: Readable, longest: int) -> dict[int, Entry]:
        """The start of what the index has of each, as far as the reader may see it."""
        rows = self._connection.execute(_ENTRIES, listed(seqs) | {"longest": longest})
        return {
            seq: Entry(
                id_,
                f"{ordinary or ''} {sensitive or '' if reader.sensitive else ''}",
                text if reader.sensitive or not sensitive else "",
                speaker,
            )
            for seq, id_, ordinary, sensitive, text, speaker in rows
        }

    def vectors(self, seqs: Iterable[int], reader: Readable) -> list[tuple[int, bytes]]:
        """Of each part that the reader may see."""
        rows = self._connection.execute(_VECTORS, listed(seqs))
        return [(seq, one) for seq, one, sensitive in rows if reader.sensitive or not sensitive]

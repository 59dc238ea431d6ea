"""Linked sources, and the items that each source was last seen to hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from store.schema import memories, source_items, source_links
from store.tables.base import Tables, among, to_row
from store.vocabulary import Status

_ITEMS = source_items.c


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceLink:
    source_id: str
    read_at: datetime
    mark: bytes | None = None
    unreadable: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SeenItem:
    source_id: str
    memory_id: str
    digest: bytes
    slot: bytes | None = None
    # The source no longer has it, or no longer uses it.
    gone: bool = False


class SourceLinks(Tables):
    def all(self) -> dict[str, SourceLink]:
        return {link.source_id: link for link in self._load(SourceLink, source_links)}

    def save(self, link: SourceLink) -> None:
        self.delete(link.source_id)
        self._insert(source_links, [to_row(link)])

    def delete(self, source_id: str) -> None:
        self._connection.execute(source_links.delete().where(source_links.c.source_id == source_id))

    def items_of(self, source_id: str) -> list[SeenItem]:
        return self._load(SeenItem, source_items, _ITEMS.source_id == source_id, order=[_ITEMS.seq])

    def set_items(self, source_id: str, items: Sequence[SeenItem]) -> None:
        self._connection.execute(source_items.delete().where(_ITEMS.source_id == source_id))
        self._insert_many(source_items, map(to_row, items))

    def digests_of(self, memory_ids: Iterable[str]) -> list[bytes]:
        query = select(_ITEMS.digest).where(among(_ITEMS.memory_id, memory_ids)).distinct()
        return list(self._connection.execute(query).scalars())

    def with_items(self) -> set[str]:
        return set(self._strings(select(_ITEMS.source_id).distinct()))

    def gone_memory_ids(self, source_ids: Iterable[str]) -> dict[str, list[str]]:
        """By source, the current memories of which it has no item left."""
        query = (
            select(_ITEMS.source_id, _ITEMS.memory_id)
            .join(memories, memories.c.id == _ITEMS.memory_id)
            .where(among(_ITEMS.source_id, source_ids), memories.c.status == Status.CURRENT)
            .group_by(_ITEMS.source_id, _ITEMS.memory_id)
            .having(func.min(_ITEMS.gone))
        )
        gone = defaultdict(list)
        for source_id, memory_id in self._connection.execute(query):
            gone[source_id].append(memory_id)
        return gone

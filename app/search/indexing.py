"""What the search index holds for each memory."""

from collections.abc import Collection, Sequence

from store.records import Memory
from store.tables.search_index import Entry
from store.transaction import Transaction


def indexed_alike(old: Memory, new: Memory) -> bool:
    return (old.statement, _details(old), old.entity_ids) == (
        new.statement,
        _details(new),
        new.entity_ids,
    )


def index_memories(tx: Transaction, memories: Sequence[Memory]) -> None:
    if memories:
        tx.index.add(index_entries(tx, memories))


def index_entries(tx: Transaction, memories: Sequence[Memory]) -> dict[str, Entry]:
    entity_ids = set().union(*(memory.entity_ids for memory in memories))
    own = tx.entities.get(entity_ids)
    names = {
        id_: {target.name, *target.aliases, own[id_].name, *own[id_].aliases}
        for id_, target in tx.entities.resolve(entity_ids).items()
    }
    entries = {}
    for memory in memories:
        called = set().union(*(names[id_] for id_ in memory.entity_ids))
        entries[memory.id] = Entry(memory.statement, [*_details(memory), *sorted(called)])
    return entries


def reindex_entities(tx: Transaction, entity_ids: Collection[str]) -> None:
    """After a change of name or a merge: a memory is found by the names of what it is about."""
    if entity_ids:
        ids = tx.memories.ids_about(tx.entities.family_ids(entity_ids))
        tx.index.remove(ids)
        index_memories(tx, list(tx.memories.get(ids).values()))


def _details(memory: Memory) -> list[str]:
    texts = (memory.attribute, memory.value, *(case.text for case in memory.exceptions))
    return [text for text in texts if text]

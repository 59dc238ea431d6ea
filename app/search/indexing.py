"""What the search index holds for each memory."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from store.records import Memory
from store.tables.search_index import Entry
from store.transaction import Transaction

# By an entity's id, all that it is called.
Names: TypeAlias = dict[str, set[str]]


def indexed_alike(old: Memory, new: Memory) -> bool:
    return (old.statement, _details(old), old.entity_ids) == (
        new.statement,
        _details(new),
        new.entity_ids,
    )


def index_memories(tx: Transaction, memories: Sequence[Memory], names: Names | None = None) -> None:
    if memories:
        tx.index.add(index_entries(tx, memories, names))


def index_entries(
    tx: Transaction, memories: Sequence[Memory], names: Names | None = None
) -> dict[str, Entry]:
    """Pass the same `names` with each of several batches, and each entity is read once."""
    names = {} if names is None else names
    unread = {id_ for memory in memories for id_ in memory.entity_ids} - names.keys()
    own = tx.entities.get(unread)
    targets = tx.entities.resolve(id_ for id_, entity in own.items() if entity.merged_into)
    for id_, entity in own.items():
        target = targets.get(id_, entity)
        names[id_] = {target.name, *target.aliases, entity.name, *entity.aliases}
    entries = {}
    for memory in memories:
        called = {name for id_ in memory.entity_ids for name in names[id_]}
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

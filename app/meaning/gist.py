"""What the model reads of a statement: not who it is about, which words and filing already tell.

With the name left in, any two things that are said of one person come out close.
"""

import re
from collections.abc import Collection, Iterable

from store.records import Entity, Memory
from store.transaction import Transaction
from store.vocabulary import EntityKind


def gists(tx: Transaction, memories: Collection[Memory]) -> dict[str, str]:
    """By id. The other end of a relation is what is being said, so it stays."""
    entities = tx.entities.get({id_ for one in memories for id_ in one.entity_ids})

    def gist(memory: Memory) -> str:
        about = {memory.subject_id, memory.project_id} - {memory.object_id}
        own = (entities[id_] for id_ in about if id_ in entities)
        return without_names(memory.statement, names_of(own))

    return {one.id: gist(one) for one in memories}


def names_of(entities: Iterable[Entity]) -> set[str]:
    """Of people, also in part, and of projects. Other names have a meaning of their own."""
    names: set[str] = set()
    for entity in entities:
        if entity.kind in (EntityKind.PERSON, EntityKind.PROJECT):
            names.update((entity.name, *entity.aliases))
        if entity.kind is EntityKind.PERSON:
            names.update(word for word in entity.name.split() if word[0].isupper())
    return names


def without_names(text: str, names: Iterable[str]) -> str:
    """Case counts, as "Hope" is a name and "hope" is not. A text of names alone stays whole."""
    present = sorted((name for name in names if name and name in text), key=len, reverse=True)
    if not present:
        return text
    either = "|".join(map(re.escape, present))
    rest = re.sub(rf"(?<!\w)(?:{either})(?:['’]s)?(?!\w)\s*", "", text).strip()
    return rest if any(map(str.isalnum, rest)) else text

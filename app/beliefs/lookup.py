"""Finding records by what the owner typed, with a clear error when there is none."""

from collections.abc import Sequence

from app.progress import Progress
from app.translation import tr
from app.wording import either
from store.errors import InvalidInputError, NotFoundError
from store.ids import is_id
from store.records import Entity, Memory
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import identity

SHORTEST_ID_PREFIX = 4


def load_memories(
    tx: Transaction, ids: Sequence[str], progress: Progress | None = None
) -> list[Memory]:
    """In the order asked, each once. The start of an id will do when only one has it."""
    found: dict[str, Memory] = {}
    for batch in (progress or Progress()).batches(tr("Reading memories"), ids):
        whole_ids = [id_ if is_id(id_) else _complete_id(tx, id_) for id_ in batch]
        loaded = tx.memories.get(whole_ids)
        for id_ in whole_ids:
            if id_ not in loaded:
                raise _no_memory(id_)
            found[id_] = loaded[id_]
    return list(found.values())


def load_entity(tx: Transaction, entity_id: str) -> Entity:
    """The entity itself, even when it was merged into another."""
    entity = tx.entities.get([entity_id]).get(entity_id)
    if entity is None:
        raise NotFoundError(tr("That person or project is no longer in the vault."))
    return entity


def load_resolved_entity(tx: Transaction, entity_id: str) -> Entity:
    """The entity that it was merged into, or else itself."""
    entity = load_entity(tx, entity_id)
    return load_resolved_entity(tx, entity.merged_into) if entity.merged_into else entity


def match_entity(tx: Transaction, name: str, kind: EntityKind | None) -> Entity | None:
    """By exact name or alias, following merges. Similar names are different entities."""
    candidates = [entity for entity in tx.entities.named(name) if kind in (None, entity.kind)]
    own_name = [entity for entity in candidates if identity(entity.name) == identity(name)]
    resolved = tx.entities.resolve(entity.id for entity in own_name or candidates)
    targets = {entity.id: entity for entity in resolved.values()}
    if len(targets) > 1:
        choices = either(sorted(f"{one.name} ({one.kind})" for one in targets.values()))
        raise InvalidInputError(
            tr("“{name}” could be {choices}. Say which one.", name=name, choices=choices)
        )
    return next(iter(targets.values()), None)


def _complete_id(tx: Transaction, prefix: str) -> str:
    usable = len(prefix) >= SHORTEST_ID_PREFIX and prefix.isascii()
    matches = tx.memories.starting_with(prefix) if usable else []
    if len(matches) > 1:
        raise InvalidInputError(
            tr("Several memories have an id that starts with “{prefix}”.", prefix=prefix)
        )
    if not matches:
        raise _no_memory(prefix)
    return matches[0]


def _no_memory(id_: str) -> NotFoundError:
    return NotFoundError(
        tr("There is no memory with the id “{id}”. It may have been forgotten.", id=id_)
    )

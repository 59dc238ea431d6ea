"""Adding, renaming, merging and retiring people, projects, organisations and things."""

from collections.abc import Sequence

from app.beliefs.change import Change, Done, changing
from app.beliefs.lifecycle import believe_again, stop_believing
from app.beliefs.lookup import load_entity, load_resolved_entity
from app.beliefs.names import NameBook, is_dismissed
from app.progress import Progress
from app.review.gate import SecretRefusedError, has_secret
from app.review.limits import LONGEST_NAME, tidy_lines, tidy_name
from app.review.proposal import EntityRef
from app.translation import tr
from store.errors import InvalidInputError, MemlensError
from store.records import Entity
from store.vault import Vault
from store.vocabulary import Action, EntityKind, Status
from store.words import identity


def add_entity(vault: Vault, name: str, kind: EntityKind, aliases: Sequence[str] = ()) -> Done:
    name, others = _tidy_names(name, aliases)
    with changing(vault, Action.ADD) as change:
        named = change.tx.entities.named(name)
        dismissed = [one for one in named if one.kind is kind and is_dismissed(one)]
        check_free(change, name, kind, {one.id for one in dismissed})
        if dismissed:
            change.revise(dismissed[0], name=name, aliases=others, retired=False)
        else:
            NameBook(change).create(EntityRef(name, kind), others)
    return change.done()


def rename_entity(
    vault: Vault,
    entity_id: str,
    name: str,
    aliases: Sequence[str] | None = None,
    kind: EntityKind | None = None,
) -> Done:
    """The old name becomes an alias: statements still use it, and so may agents and files."""
    with changing(vault, Action.RENAME) as change:
        entity = load_entity(change.tx, entity_id)
        kept = entity.aliases if aliases is None else aliases
        name, others = _tidy_names(name, [*kept, entity.name])
        kind = kind or entity.kind
        if not can_merge(entity.kind, kind):
            raise InvalidInputError(
                tr(
                    "A project decides who may read its memories, so nothing can be turned into "
                    "one or out of one. Edit the memories instead."
                )
            )
        check_free(change, name, kind, change.tx.entities.family_ids([entity.id]))
        if (name, others, kind) != (entity.name, entity.aliases, entity.kind):
            change.revise(entity, name=name, aliases=others, kind=kind)
    return change.done()


def can_merge(kind: EntityKind, into: EntityKind) -> bool:
    return (kind is EntityKind.PROJECT) == (into is EntityKind.PROJECT)


def merge_entities(vault: Vault, entity_id: str, into_id: str) -> Done:
    """A redirect: no memory is rewritten, so `unmerge_entity` can reverse it at any time."""
    with changing(vault, Action.MERGE) as change:
        entity = load_entity(change.tx, entity_id)
        target = load_resolved_entity(change.tx, into_id)
        if entity.merged_into or target.id == entity.id:
            raise MemlensError(tr("These are already one and the same, or merged with another."))
        if not can_merge(entity.kind, target.kind):
            raise InvalidInputError(tr("A project can only be merged with another project."))
        change.revise(entity, merged_into=target.id)
    return change.done()


def unmerge_entity(vault: Vault, entity_id: str) -> Done:
    """Memories added since the merge stay with the entity that it was merged into."""
    with changing(vault, Action.UNMERGE) as change:
        entity = load_entity(change.tx, entity_id)
        if not entity.merged_into:
            raise MemlensError(tr("{name} is not merged with anything.", name=entity.name))
        change.revise(entity, merged_into=None)
    return change.done()


def retire_entity(vault: Vault, entity_id: str, progress: Progress | None = None) -> Done:
    """Retires it together with its current memories."""
    with changing(vault, Action.RETIRE_ENTITY, progress) as change:
        entity = load_entity(change.tx, entity_id)
        if entity.retired:
            raise MemlensError(tr("{name} is already retired.", name=entity.name))
        change.revise(entity, retired=True)
        for memory in change.tx.memories.get(_memory_ids(change, entity, Status.CURRENT)).values():
            stop_believing(change, memory)
    return change.done()


def reinstate_entity(vault: Vault, entity_id: str, progress: Progress | None = None) -> Done:
    """Brings back the memories that were retired with it, not those retired by themselves."""
    with changing(vault, Action.REINSTATE, progress) as change:
        entity = load_entity(change.tx, entity_id)
        if not entity.retired:
            raise MemlensError(tr("{name} is not retired.", name=entity.name))
        change.revise(entity, retired=False)
        states = [*change.tx.entities.earlier([entity.id]), entity]
        retired_at = {one.changed_at for one in states if one.action is Action.RETIRE_ENTITY}
        for memory in change.tx.memories.get(_memory_ids(change, entity, Status.RETIRED)).values():
            if memory.believed_until in retired_at:
                believe_again(change, memory)
    return change.done()


def _memory_ids(change: Change, entity: Entity, status: Status) -> list[str]:
    return change.tx.memories.ids_about(change.tx.entities.family_ids([entity.id]), status)


def _tidy_names(name: str, aliases: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    name = tidy_name(name)
    others = {
        identity(alias): tidy_name(alias)
        for alias in tidy_lines(tuple(aliases), "other name", LONGEST_NAME)
    }
    others.pop(identity(name), None)
    if has_secret((name, *others.values())):
        raise SecretRefusedError
    return name, tuple(others.values())


def check_free(change: Change, name: str, kind: EntityKind, own_ids: set[str]) -> None:
    for other in change.tx.entities.named(name):
        if other.kind is kind and other.id not in own_ids:
            if is_dismissed(other):
                raise InvalidInputError(
                    tr(
                        "“{name}” was taken off the list as not a name. Add that {kind} again, and "
                        "then merge the two.",
                        name=name,
                        kind=kind,
                    )
                )
            raise InvalidInputError(
                tr(
                    "“{name}” already names the {kind} {name_2}. Choose another name, or merge the "
                    "two if they are the same.",
                    name=name,
                    kind=kind,
                    name_2=other.name,
                )
            )

"""Correcting names in bulk: this is a project and no person, and that is no name at all."""

from collections.abc import Iterator, Sequence

from app.beliefs.change import Change, Done
from app.beliefs.entities import check_free
from app.beliefs.lookup import load_memories, load_resolved_entity
from app.beliefs.names import is_dismissed, is_owner, is_owner_name
from app.beliefs.refiling import Refiler, refile
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.records import Entity, Memory
from store.vault import Vault
from store.vocabulary import Action, Consent, EntityKind
from store.words import identity


def change_kind(
    vault: Vault,
    entity_ids: Sequence[str],
    kind: EntityKind,
    progress: Progress | None = None,
    *,
    keep_sensitive: bool = False,
    dry_run: bool = False,
) -> Done:
    """Memories move into what becomes a project, and out of what stops being one."""
    progress = progress or Progress()

    def work(refiler: Refiler) -> None:
        change = refiler.change
        chosen = [one for one in _load(change, entity_ids) if one.kind is not kind]
        if len({identity(one.name) for one in chosen}) < len(chosen):
            raise InvalidInputError(
                tr("Two of these have the same name. Rename or merge them first.")
            )
        ids = set()
        for entity in chosen:
            family = _free_family(change, entity)
            if kind is EntityKind.PERSON and is_owner_name(entity.name):
                raise InvalidInputError(
                    tr("As a person, “{name}” would stand for you.", name=entity.name)
                )
            check_free(change, entity.name, kind, {one.id for one in family})
            for one in family:
                ids.add(one.id)
                change.revise(one, kind=kind, consent=Consent.NOT_ASKED, closed=False, folders=())
        for memory in _memories_about(change, ids, progress):
            refiler.move(memory, **_under_new_kind(memory, ids, kind))

    return refile(vault, Action.CHANGE_KIND, work, progress, keep_sensitive, dry_run)


def dismiss_names(
    vault: Vault,
    entity_ids: Sequence[str],
    progress: Progress | None = None,
    *,
    keep_sensitive: bool = False,
    dry_run: bool = False,
) -> Done:
    """Their memories stay, unfiled. The names leave the lists and imports do not propose them."""
    progress = progress or Progress()

    def work(refiler: Refiler) -> None:
        change, ids = refiler.change, set()
        for entity in _load(change, entity_ids):
            if not is_dismissed(entity):
                ids |= {one.id for one in _free_family(change, entity)}
                # It is not deleted, since earlier revisions and undo refer to it.
                change.revise(entity, retired=True, folders=())
        for memory in _memories_about(change, ids, progress):
            fields = ("subject_id", "object_id", "project_id")
            refiler.move(memory, **{one: None for one in fields if getattr(memory, one) in ids})

    return refile(vault, Action.DISMISS_NAME, work, progress, keep_sensitive, dry_run)


def _load(change: Change, ids: Sequence[str]) -> list[Entity]:
    return list(dict.fromkeys(load_resolved_entity(change.tx, id_) for id_ in ids))


def _free_family(change: Change, entity: Entity) -> list[Entity]:
    """It and those merged into it, unless something depends on what it is now."""
    tx = change.tx
    family = tx.entities.family([entity.id])
    if is_owner(entity):
        raise InvalidInputError(
            tr("“{name}” stands for you, and stays as it is.", name=entity.name)
        )
    if entity.consent is Consent.NEVER_STORE:
        raise InvalidInputError(
            tr(
                "{name} is marked “never store”, which holds only for a person. Nothing was "
                "changed.",
                name=entity.name,
            )
        )
    if entity.kind is EntityKind.PROJECT:
        staged = {one.project_id for one in tx.provenance.milestones().values()}
        if not (tx.held_project_ids() | staged).isdisjoint(one.id for one in family):
            raise InvalidInputError(
                tr(
                    "{name} has to stay a project: it has milestones, conversations or an "
                    "INDEX.md, or an agent was given access to it. Nothing was changed.",
                    name=entity.name,
                )
            )
    return family


def _memories_about(change: Change, ids: set[str], progress: Progress) -> Iterator[Memory]:
    found = load_memories(change.tx, change.tx.memories.ids_about(ids), progress)
    return progress.over(tr("Filing memories"), found)


def _under_new_kind(memory: Memory, ids: set[str], kind: EntityKind) -> dict[str, str | None]:
    """A relation keeps its ends, and a memory of another project stays in that one."""
    if kind is not EntityKind.PROJECT:
        if memory.project_id not in ids:
            return {}
        return {"project_id": None, "subject_id": memory.subject_id or memory.project_id}
    if memory.subject_id not in ids or memory.project_id:
        return {}
    subject_id = memory.subject_id if memory.relation else None
    return {"project_id": memory.subject_id, "subject_id": subject_id}

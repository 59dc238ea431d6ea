"""Which project an agent is working in, from the folders that the owner gave each project."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from app.agents.repositories import main_worktree
from app.beliefs.change import Change, Done, changing
from app.beliefs.lookup import load_resolved_entity
from app.review.limits import tidy_lines
from app.translation import tr
from store.errors import InvalidInputError
from store.records import Entity
from store.vault import Vault
from store.vocabulary import Action, EntityKind


def set_folders(vault: Vault, project_id: str, folders: Sequence[Path]) -> Done:
    with changing(vault, Action.EDIT) as change:
        give_folders(change, load_resolved_entity(change.tx, project_id), folders)
    return change.done()


def give_folders(change: Change, project: Entity, folders: Sequence[Path]) -> None:
    """In place of those that it has."""
    paths = tuple(dict.fromkeys(str(one.expanduser().resolve()) for one in folders))
    # Only for its limits: with its spaces tidied, a path would be another one.
    tidy_lines(paths, "folder")
    if project.kind is not EntityKind.PROJECT:
        raise InvalidInputError(
            tr("{name} is not a project, so it has no folders.", name=project.name)
        )
    for other in change.tx.entities.with_folders():
        if other.id != project.id and (shared := set(other.folders).intersection(paths)):
            raise InvalidInputError(
                tr("{min} already belongs to {name}.", min=min(shared), name=other.name)
            )
    if paths != project.folders:
        change.revise(project, folders=paths)


def project_at(folder: str, projects: Iterable[Entity]) -> Entity | None:
    """By the whole path, never by its last part: work/site is not home/site. The nearest wins."""
    owners = {Path(path): project for project in projects for path in project.folders}
    if not owners:
        return None
    with suppress(OSError, ValueError, RuntimeError):
        start = Path(folder).resolve()
        for place in (start, *start.parents):
            if project := owners.get(place) or owners.get(main_worktree(place) or place):
                return project
    return None

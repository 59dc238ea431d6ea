"""Which project an agent is working in, from the folders that the owner gave each project."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from app.beliefs.change import Done, changing
from app.beliefs.lookup import load_resolved_entity
from app.review.limits import tidy_lines
from store.errors import InvalidInputError
from store.records import Entity
from store.vault import Vault
from store.vocabulary import Action, EntityKind

_LONGEST_GIT_FILE = 4096


def set_folders(vault: Vault, project_id: str, folders: Sequence[Path]) -> Done:
    paths = tidy_lines(tuple(str(one.expanduser().resolve()) for one in folders), "folder")
    with changing(vault, Action.EDIT) as change:
        project = load_resolved_entity(change.tx, project_id)
        if project.kind is not EntityKind.PROJECT:
            raise InvalidInputError(f"{project.name} is not a project, so it has no folders.")
        for other in change.tx.entities.with_folders():
            if other.id != project.id and (shared := set(other.folders).intersection(paths)):
                raise InvalidInputError(f"{min(shared)} already belongs to {other.name}.")
        if paths != project.folders:
            change.revise(project, folders=paths)
    return change.done()


def project_at(folder: str, projects: Iterable[Entity]) -> Entity | None:
    """By the whole path, never by its last part: work/site is not home/site. The nearest wins."""
    owners = {Path(path): project for project in projects for path in project.folders}
    if not owners:
        return None
    with suppress(OSError, ValueError, RuntimeError):
        start = Path(folder).resolve()
        for place in (start, *start.parents):
            if project := owners.get(place) or owners.get(_main_worktree(place) or place):
                return project
    return None


def _main_worktree(place: Path) -> Path | None:
    """A linked worktree's .git is a file that points to <main>/.git/worktrees/<name>."""
    marker = place / ".git"
    if not marker.is_file():
        return None
    with marker.open(encoding="utf-8", errors="replace") as file:
        target = (place / file.read(_LONGEST_GIT_FILE).removeprefix("gitdir:").strip()).resolve()
    return target.parents[2] if target.parent.name == "worktrees" else None

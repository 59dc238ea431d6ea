"""Which project a new conversation belongs to."""

from pathlib import Path

from app.agents.folder_names import free_name, holds_everything, namesake_of
from app.agents.folders import give_folders, project_at
from app.agents.repositories import repository_root
from app.beliefs.change import Change
from app.beliefs.lookup import match_entity
from app.beliefs.names import NameBook
from app.review.concerns import KeptOut
from app.review.gate import SecretRefusedError, has_secret
from app.review.limits import LONGEST_DETAIL, tidy_name
from app.review.proposal import EntityRef
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import EntityKind


class ProjectFinder:
    """Serves one import. `named` is the owner's choice for all of it."""

    def __init__(self, change: Change, named: str | None, *, by_folder: bool) -> None:
        self._change = change
        self._tx = change.tx
        self._kept_out = KeptOut(self._tx)
        self._by_folder = by_folder
        self._named = tidy_name(named) if named else None
        if has_secret(self._named):
            raise SecretRefusedError
        if self._named and self._kept_out.spans_in(self._named):
            raise InvalidInputError(tr("That project’s name names someone marked “never store”."))
        # Those that this import makes stay out, or ~/work would swallow every folder in it.
        self._with_folders = self._tx.entities.with_folders()
        self._made: dict[str, str] = {}

    def owner_of(self, folder: str | None) -> str | None:
        found = project_at(folder, self._with_folders) if folder else None
        return self._tx.entities.resolve([found.id])[found.id].id if found else None

    def differs(self, project_id: str | None) -> bool:
        """Whether the owner named a project other than this."""
        if not self._named:
            return False
        named = match_entity(self._tx, self._named, EntityKind.PROJECT)
        return named is None or project_id not in self._tx.entities.family_ids([named.id])

    def project_for(self, folder: str | None, source_id: str) -> str | None:
        """It is created if need be. None is personal."""
        if self._named:
            with self._change.part() as part:
                return NameBook(part, source_id).ensure(_project(self._named)).id
        if owner := self.owner_of(folder):
            return owner
        return self._made_for(folder, source_id) if folder and self._by_folder else None

    def _made_for(self, folder: str, source_id: str) -> str | None:
        if len(folder) > LONGEST_DETAIL or not Path(folder).is_absolute():
            return None
        root = str(repository_root(Path(folder)))
        if holds_everything(root) or has_secret(root) or self._kept_out.spans_in(root):
            return None
        if root not in self._made:
            with self._change.part() as part:
                project = namesake_of(self._tx, root, ()) or NameBook(part, source_id).create(
                    _project(free_name(self._tx, root, ()))
                )
                give_folders(part, project, [Path(root)])
            self._made[root] = project.id
        return self._made[root]


def _project(name: str) -> EntityRef:
    return EntityRef(name, EntityKind.PROJECT)

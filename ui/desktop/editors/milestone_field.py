"""A milestone of the form's project: one that it has, or a new one."""

from app.beliefs.directory import find_entity
from app.beliefs.stages import milestones_of
from app.errors import MemlensError
from app.translation import tr
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.desktop.editors.name_fields import NameBox
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session


class MilestoneField(NameBox):
    def __init__(self, name: str) -> None:
        super().__init__(tr("Choose one, or name a new one"), name)

    def text(self) -> str:
        return self.currentText()

    def setText(self, text: str) -> None:
        self.setEditText(text)

    def follow(self, session: Session, project: NameBox) -> None:
        self._vault, self._project = session.vault, project
        self._reader = LatestOnly(session.jobs, self)
        project.name_changed.connect(self._load)
        session.erased.connect(self._load)
        self._load()

    def _load(self) -> None:
        vault, project = self._vault, self._project.name()
        self.set_names(())
        self._reader.discard()
        if project:
            self._reader.run(lambda _: _open_milestones(vault, project), self.set_names)


def _open_milestones(vault: Vault, project: str) -> list[str]:
    """A memory that hung on a complete one would end at once."""
    try:
        found = milestones_of(vault, find_entity(vault, project, EntityKind.PROJECT).id)
    except MemlensError:
        # The name is new, or only half typed.
        return []
    return [one.name for one in found if not one.completed_at]

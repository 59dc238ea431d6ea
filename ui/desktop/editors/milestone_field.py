"""A milestone of the form's project: one that it has, or a new one."""

from app.beliefs.drafting import open_milestones
from app.translation import tr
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
            self._reader.run(lambda _: open_milestones(vault, project), self.set_names)

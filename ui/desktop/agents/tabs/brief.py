"""The brief that one agent would get, behind a link."""

from collections.abc import Callable

from app.agents.briefing import brief_as
from app.translation import tr
from ui.desktop.agents.text_box import Disclosure
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session


class AgentsBrief(Disclosure):
    """It is compiled only while it is unfolded."""

    def __init__(self, session: Session, agent_id: str, project: Callable[[], str]) -> None:
        super().__init__(tr("Its brief"), tr("Show its brief"), tr("Hide its brief"))
        self._vault, self._agent_id, self._project = session.vault, agent_id, project
        self._reader = LatestOnly(session.jobs, self)
        self.link.clicked.connect(self.reload)
        session.erased.connect(self._drop_text)

    def reload(self) -> None:
        if self.box.isHidden():
            self._drop_text()
            return
        vault, agent_id, project = self._vault, self._agent_id, self._project() or None
        self._reader.run(
            lambda _: brief_as(vault, agent_id, project).text,
            self._show,
            lambda error: self._show(str(error)),
        )

    def _show(self, text: str) -> None:
        if text != self.box.toPlainText():
            self.box.show_text(text)

    def _drop_text(self) -> None:
        self._reader.discard()
        self._show("")

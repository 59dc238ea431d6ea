"""Every agent."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.agents.registry import AgentView, list_agents
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Row, RowList


class AgentsScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self.list = RowList("Agents", roomy=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list)
        self.setFocusProxy(self.list)
        session.changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: list_agents(vault), self._show)

    def _show(self, agents: list[AgentView]) -> None:
        self.list.set_rows([Row(one.name, f"Reads {one.access.in_words()}") for one in agents])

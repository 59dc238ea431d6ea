"""What the tabs of an agent's page have in common."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from app.agents.registry import AgentView
from app.translation import tr
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Notice, Tone, column_in

T = TypeVar("T")


class Tab(QWidget):
    """Belongs to one agent. Subclasses put `failure` where it will be seen."""

    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__()
        self.session, self.agent = session, agent
        self.column = column_in(self, 0)
        self.failure = Notice()
        self._reader = LatestOnly(session.jobs, self)

    def reload(self) -> None:
        """Called when it comes into view, and while in view whenever something has changed."""
        raise NotImplementedError

    def read(self, work: Callable[[], T], show: Callable[[T], object]) -> None:
        def succeed(found: T) -> None:
            self.failure.say("")
            show(found)

        self._reader.run(
            lambda _: work(),
            succeed,
            lambda error: self.show_failure(str(error)),
        )

    def show_failure(self, message: str) -> None:
        self.failure.say(tr("This could not be read"), message, Tone.DANGER)

    def stop_reading(self) -> None:
        self._reader.discard()

"""Progress and Cancel at the foot of the window, for a change that takes a while."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.jobs import Job
from ui.desktop.session import Session
from ui.desktop.widgets import Divider, ProgressPanel

_QUICK_MILLISECONDS = 350


class WorkStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        self.panel = ProgressPanel()
        self.panel.setContentsMargins(20, 8, 20, 12)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(Divider())
        column.addWidget(self.panel)
        self._delay = QTimer(self, singleShot=True, interval=_QUICK_MILLISECONDS)
        self._delay.timeout.connect(self.show)
        session.working_changed.connect(self._follow)
        session.progressed.connect(self.panel.report)
        self.hide()

    def _follow(self) -> None:
        job = next(iter(self._session.working), None)
        if job is self._job:
            return
        self._job = job
        if job:
            self.panel.start(tr("Working…"), job)
            self._delay.start()
        else:
            self._delay.stop()
            self.panel.finish()
            self.hide()

"""The page that shows while the vault is closed to be restored, given a new key or destroyed."""

from PySide6.QtCore import Signal

from app.errors import CancelledError, MemlensError
from app.translation import tr
from ui.desktop.backups.closed_work import ClosedWork, Outcome
from ui.desktop.entrance.page import Page
from ui.desktop.jobs import Job, Jobs
from ui.desktop.widgets import Tone


class WorkPage(Page):
    # The `Outcome`, whichever way it went.
    ended = Signal(object)

    def __init__(self, work: ClosedWork) -> None:
        super().__init__(work.title, tr("Agents get no answers until this has ended."))
        self._work, self._heading = work, work.undone
        self.progress.start(tr("Closing the vault"))

    def start(self, jobs: Jobs) -> Job:
        job = jobs.run(
            self._work.work, self.ended.emit, self._fail, owner=self, on_progress=self._report
        )
        self.progress.start(tr("Starting"), job if self._work.last_stage else None)
        return job

    def _report(self, stage: str, done: int, total: int) -> None:
        if stage == self._work.last_stage:
            self.progress.start(stage)
            # A failure from here on may leave it done, or to be finished by unlocking.
            self._heading = tr("{work} was interrupted at its last step", work=self._work.title)
        self.progress.report(stage, done, total)

    def _fail(self, error: MemlensError) -> None:
        tone = Tone.NEUTRAL if isinstance(error, CancelledError) else Tone.DANGER
        self.ended.emit(Outcome(self._heading, [str(error)], tone))

"""Turns search by meaning on and off, and runs its worker. It outlives every screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtCore import QObject, Signal

from app.errors import CancelledError, MemlensError
from app.meaning.download import delete_download, download
from app.meaning.switching import turn_off, turn_on
from app.meaning.worker import Worker
from app.progress import Progress
from app.translation import tr
from app.vault import Vault
from ui.desktop.jobs import Job, Jobs


class MeaningSwitch(QObject):
    changed = Signal()
    # With a message for the toast.
    switched = Signal(str)
    failed = Signal()

    def __init__(self, jobs: Jobs) -> None:
        """Use `of`."""
        super().__init__(jobs)
        self._jobs = jobs
        # Its own, so that a slow connection holds up none of the owner's changes.
        self._downloads = Jobs(self)
        self._vault: Vault | None = None
        self._job: Job | None = None
        self._again: Callable[[], None] = lambda: None
        self.worker: Worker | None = None
        # Of `job`: its stage, done and total.
        self.progress = ("", 0, 0)
        self.failure: str | None = None

    @classmethod
    def of(cls, jobs: Jobs) -> Self:
        return jobs.findChild(cls) or cls(jobs)

    @property
    def job(self) -> Job | None:
        return self._job if self._job and not self._job.discarded else None

    def start(self, vault: Vault) -> Worker:
        self._vault, self.worker = vault, Worker(vault)
        self.worker.start()
        return self.worker

    def stop(self) -> None:
        if self.worker:
            self.worker.stop()
        if self._job:
            self._job.discard()
        self._vault = self.worker = self._job = self.failure = None
        self._again = lambda: None

    def use_standard(self) -> None:
        self._again = self.use_standard
        self._run(self._downloads, tr("Getting ready"), download, partial(self._turn_on, None))

    def use_folder(self, folder: Path) -> None:
        self._again = partial(self.use_folder, folder)
        self._turn_on(folder)

    def turn_off(self, *, delete: bool) -> None:
        def work(vault: Vault, progress: Progress) -> None:
            turn_off(vault, progress)
            if delete:
                delete_download()

        self._again = partial(self.turn_off, delete=delete)
        self._switch(
            tr("Turning it off"), work, tr("Search by meaning is off, and its index is erased.")
        )

    def try_again(self) -> None:
        self._again()

    def dismiss_failure(self) -> None:
        self.failure = None
        self.changed.emit()

    def _turn_on(self, folder: Path | None) -> None:
        self._switch(
            tr("Checking the model"),
            lambda vault, progress: turn_on(vault, folder, progress),
            tr("Search by meaning is on."),
        )

    def _switch(self, stage: str, work: Callable[[Vault, Progress], None], news: str) -> None:
        def finish() -> None:
            if self.worker:
                self.worker.pause(False)
                self.worker.try_again()
            self.switched.emit(news)
            self.changed.emit()

        if self._vault:
            self._run(self._jobs, stage, partial(work, self._vault), finish)

    def _run(
        self, jobs: Jobs, stage: str, work: Callable[[Progress], object], then: Callable[[], None]
    ) -> None:
        def succeed(_: object) -> None:
            self._job = None
            then()

        if self.job is None:
            self.failure, self.progress = None, (stage, 0, 0)
            self._job = jobs.run(work, succeed, self._fail, owner=self, on_progress=self._note)
            self.changed.emit()

    def _note(self, stage: str, done: int, total: int) -> None:
        self.progress = stage, done, total

    def _fail(self, error: MemlensError) -> None:
        self._job = None
        if not isinstance(error, CancelledError):
            self.failure = str(error)
            self.failed.emit()
        self.changed.emit()

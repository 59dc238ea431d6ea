"""Background work. It runs on other threads; every callback comes back on the GUI thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from app.errors import CancelledError, MemlensError
from app.progress import Progress
from app.translation import tr
from ui.desktop.damage import in_window_words
from ui.desktop.threads import collect_garbage_here, mailbox
from ui.faults import UnexpectedError

T = TypeVar("T")
OnError = Callable[[MemlensError], object]
OnProgress = Callable[[str, int, int], object]


class Lane(Enum):
    """Changes run one at a time, in order. Reads run beside them and each other, in any order."""

    CHANGE = "change"
    READ = "read"


_WIDTH = {Lane.CHANGE: 1, Lane.READ: 3}


@dataclass(eq=False, repr=False)
class Job:
    work: Callable[[Progress], Any]
    on_done: Callable[[Any], object]
    on_error: OnError | None
    owner: QObject
    lane: Lane
    series: object
    progress: Progress = field(default_factory=Progress)
    cancelled: bool = False
    discarded: bool = False

    def cancel(self) -> None:
        """Ends in `on_error(CancelledError)`, or in `on_done` if it was too late to stop."""
        self.cancelled = True
        self.progress.cancel()

    def discard(self) -> None:
        """Cancels, and drops whatever comes back."""
        self.discarded = True
        self.cancel()

    @property
    def wanted(self) -> bool:
        return not self.discarded and isValid(self.owner)


class Jobs(QObject):
    failed = Signal(str)
    """The message of an error that no callback was there to take."""
    faulted = Signal(str)
    """The report of a failure that nobody foresaw. The job's own callback is told as well."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._waiting: list[Job] = []
        self._running: dict[Job, threading.Thread] = {}
        self._mailbox = mailbox()
        collect_garbage_here()

    def run(
        self,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: OnError | None = None,
        *,
        owner: QObject,
        on_progress: OnProgress | None = None,
        lane: Lane = Lane.CHANGE,
        series: object = None,
    ) -> Job:
        """`work` must touch no widget. Jobs that share a `series` never run at the same time."""
        job = Job(work, on_done, on_error, owner, lane, series)
        if on_progress:

            def tell(stage: str, done: int, total: int) -> None:
                if job.wanted:
                    on_progress(stage, done, total)

            job.progress = Progress(lambda *report: self._post(partial(tell, *report)))
        self._waiting.append(job)
        self._start_what_can()
        return job

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._running)

    @property
    def changing(self) -> bool:
        return any(job.lane is Lane.CHANGE for job in (*self._waiting, *self._running))

    def discard_all(self) -> None:
        """For locking. Running work stops at its next report: `wait` before closing the vault."""
        for job in (*self._waiting, *self._running):
            job.discard()
        self._waiting.clear()

    def wait(self, seconds: float = 60) -> bool:
        """Blocks, delivering callbacks, until idle. False if the time ran out first."""
        deadline = time.monotonic() + seconds
        while True:
            self._mailbox.deliver()
            if self.idle or time.monotonic() >= deadline:
                return self.idle
            time.sleep(0.002)

    def _start_what_can(self) -> None:
        self._waiting = [job for job in self._waiting if not job.discarded]
        for job in list(self._waiting):
            beside = [other for other in self._running if other.lane is job.lane]
            has_room = len(beside) < _WIDTH[job.lane] and not any(
                job.series is not None and other.series is job.series for other in self._running
            )
            if has_room or job.cancelled:
                self._waiting.remove(job)
                thread = threading.Thread(target=self._work, args=(job,), name=job.lane.value)
                self._running[job] = thread
                thread.start()

    def _work(self, job: Job) -> None:
        result, error = None, None
        try:
            if job.cancelled:
                raise CancelledError(tr("Cancelled. Nothing was changed."))
            result = job.work(job.progress)
        except MemlensError as expected:
            error = in_window_words(expected)
        except BaseException as unexpected:
            error = UnexpectedError(unexpected)
        self._post(partial(self._finish, job, result, error))

    def _post(self, letter: Callable[[], None]) -> None:
        self._mailbox.post(partial(self._open, letter))

    def _open(self, letter: Callable[[], None]) -> None:
        if isValid(self):
            letter()

    def _finish(self, job: Job, result: object, error: MemlensError | None) -> None:
        self._running.pop(job).join()
        try:
            if isinstance(error, UnexpectedError) and not job.discarded:
                self._post(partial(self.faulted.emit, error.report))
            if error is None:
                if job.wanted:
                    job.on_done(result)
            elif job.wanted and job.on_error:
                job.on_error(error)
            elif not job.discarded and not isinstance(error, CancelledError):
                self.failed.emit(str(error))
        finally:
            self._start_what_can()


class LatestOnly:
    """Reads of which only the newest matters, such as searching as one types."""

    def __init__(self, jobs: Jobs, owner: QObject) -> None:
        self._jobs = jobs
        self._owner = owner
        self._job: Job | None = None

    def run(
        self,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: OnError | None = None,
    ) -> None:
        self.discard()
        self._job = self._jobs.run(
            work, on_done, on_error, owner=self._owner, lane=Lane.READ, series=self
        )

    def discard(self) -> None:
        if self._job:
            self._job.discard()
            self._job = None

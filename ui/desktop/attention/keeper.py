"""Keeps the list of what needs a look up to date, for the sidebar and for the screen."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.attention.comparing import Arrivals, compare_new
from app.attention.looking import needs_a_look
from app.errors import CancelledError, MemlensError
from app.progress import Progress
from app.translation import tr
from ui.desktop.attention.keys import key_of
from ui.desktop.jobs import Job, Lane
from ui.desktop.session import Session

# A longer list is read again only after a pause, once for all the changes made in it.
_LONG = 2000
_PAUSE_MILLISECONDS = 1000


class Found(NamedTuple):
    keys: list[str]
    uncompared: int


class Keeper(QObject):
    """One for a session, so that comparing goes on when the screen is left."""

    found = Signal(object)
    failed = Signal(str)
    # About `reading`: it began or ended; its stage, done and total; the owner cancelled it.
    reading_changed = Signal()
    reading_progressed = Signal(str, int, int)
    cancelled = Signal()
    comparing_changed = Signal()
    progressed = Signal(str, int, int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.reading: Job | None = None
        # Its last report, for a screen that opens meanwhile.
        self.stage: tuple[str, int, int] | None = None
        # A change does not stop a reading, whose work makes the next one quick.
        self._outdated = self._read_again = False
        # Then only `read` starts another.
        self._was_cancelled = False
        self._arrivals = Arrivals(session.vault)
        self._catching_up = self._changed_meanwhile = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._count = 0
        # The run that the owner asked for.
        self.comparing_all: Job | None = None
        self._pause.timeout.connect(self.read)
        session.changed.connect(self._follow_change)

    @classmethod
    def of(cls, session: Session) -> "Keeper":
        return session.findChild(cls) or cls(session)

    def start(self) -> None:
        self._follow_change()

    def stop(self) -> None:
        self._pause.stop()

    def read(self) -> None:
        self._pause.stop()
        self._was_cancelled = False
        if self.reading:
            self._outdated = self._read_again = True
            return
        vault = self._session.vault

        def work(progress: Progress) -> Found:
            look = needs_a_look(vault, progress)
            return Found([key_of(item) for item in look.items], look.uncompared)

        self._outdated = self._read_again = False
        self.stage = None
        self.reading = self._session.jobs.run(
            work, self._take, self._take, owner=self, on_progress=self._report, lane=Lane.READ
        )
        self.reading_changed.emit()

    def compare_all(self) -> None:
        if self.comparing_all:
            return
        vault = self._session.vault

        def end(outcome: int | MemlensError) -> None:
            self.comparing_all = None
            if isinstance(outcome, int):
                self._session.announced.emit(tr("Every memory has been compared."), None)
            elif not isinstance(outcome, CancelledError):
                self._session.announced.emit(str(outcome), None)
            self.comparing_changed.emit()
            self.read()

        self.comparing_all = self._compare(
            lambda progress: compare_new(vault, progress), end, shown=True
        )
        self.comparing_changed.emit()

    def _report(self, stage: str, done: int, total: int) -> None:
        self.stage = (stage, done, total)
        self.reading_progressed.emit(stage, done, total)

    def _take(self, outcome: Found | MemlensError) -> None:
        self.reading = None
        if isinstance(outcome, CancelledError):
            self._was_cancelled = True
            self._pause.stop()
            self.cancelled.emit()
        elif self._read_again:
            self.read()
        elif isinstance(outcome, MemlensError):
            self.failed.emit(str(outcome))
        elif not self._outdated:
            self._count = len(outcome.keys)
            self.found.emit(outcome)
        self.reading_changed.emit()

    def _follow_change(self) -> None:
        # A reading from before the change would bring back what was just settled.
        self._outdated = True
        self._read_soon()
        self._catch_up()

    def _read_soon(self) -> None:
        if self._was_cancelled:
            return
        if self._count <= _LONG:
            self.read()
        elif not self._pause.isActive():
            self._pause.start()

    def _catch_up(self) -> None:
        if self._catching_up:
            self._changed_meanwhile = True
            return

        def end(outcome: int | MemlensError) -> None:
            # A failure is passed over: what is left waits for the next change, and is counted.
            self._catching_up = False
            if isinstance(outcome, int) and outcome:
                self._read_soon()
            if self._changed_meanwhile:
                self._catch_up()

        self._catching_up, self._changed_meanwhile = True, False
        self._compare(self._arrivals.compare_few, end)

    def _compare(
        self,
        work: Callable[[Progress], int],
        end: Callable[[int | MemlensError], None],
        *,
        shown: bool = False,
    ) -> Job:
        """Among the reads, as it writes only in short bursts and no change should wait for it."""
        report = self.progressed.emit if shown else None
        return self._session.jobs.run(
            work, end, end, owner=self, on_progress=report, lane=Lane.READ, series=self
        )

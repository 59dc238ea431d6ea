"""Keeps an audit current. The counts follow each change; the slow checks run when they must."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from app.audit.auditing import Audit, Survey, take_survey
from app.audit.integrity import Integrity, check_integrity
from app.errors import CancelledError, MemlensError
from app.progress import Progress
from app.translation import tr
from app.vault import vault_version
from ui.desktop.jobs import Job, Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import ProgressPanel

# Counts alone, with the number of erasures before them, so that they can outlive the screen.
_CHECKED: WeakKeyDictionary[Session, tuple[int, Integrity]] = WeakKeyDictionary()


class Auditor(QObject):
    # `audit` is new, or None after an erasure.
    updated = Signal()
    failed = Signal(str)

    def __init__(self, session: Session, panel: ProgressPanel, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._panel = session, panel
        self._reader = LatestOnly(session.jobs, self)
        self._survey: Survey | None = None
        self._integrity: Integrity | None = None
        self._job: Job | None = None
        # The erasures that there had been when the slow checks were last started or taken over.
        self._generation: int | None = None
        session.changed.connect(self.count)
        session.erased.connect(self._drop)

    @property
    def audit(self) -> Audit | None:
        return Audit(self._survey, self._integrity) if self._survey else None

    def count(self) -> None:
        vault = self._session.vault
        self._reader.run(
            lambda progress: (vault_version(vault).generation, take_survey(vault, progress)),
            self._take_survey,
            self._fail,
        )

    def check_again(self) -> None:
        _CHECKED.pop(self._session, None)
        self._generation = None
        self.count()

    def stop(self) -> None:
        if self._job:
            self._job.discard()
            self._end()

    def _take_survey(self, found: tuple[int, Survey]) -> None:
        generation, self._survey = found
        if generation != self._generation:
            self._generation = generation
            then, known = _CHECKED.get(self._session, (None, None))
            self._integrity = known if then == generation else None
            if self._integrity is None:
                self._check(generation)
        self.updated.emit()

    def _check(self, generation: int) -> None:
        self.stop()
        session = self._session

        def work(progress: Progress) -> Integrity:
            return check_integrity(session.vault, progress)

        def take(integrity: Integrity) -> None:
            _CHECKED[session], self._integrity = (generation, integrity), integrity
            self._end()
            self.updated.emit()

        def fail(error: MemlensError) -> None:
            self._end()
            if not isinstance(error, CancelledError):
                self.failed.emit(str(error))

        self._job = session.jobs.run(
            work, take, fail, owner=self, on_progress=self._panel.report, lane=Lane.READ
        )
        self._panel.start(tr("Checking the indexes and the log"), self._job)

    def _end(self) -> None:
        self._job = None
        self._panel.finish()

    def _fail(self, error: MemlensError) -> None:
        self._survey = None
        self.updated.emit()
        self.failed.emit(str(error))

    def _drop(self) -> None:
        self._reader.discard()
        self.stop()
        self._survey = self._integrity = self._generation = None
        self.updated.emit()

"""Takes the automatic backups while the window or the tray has the vault open."""

from PySide6.QtCore import QObject, QTimer, Signal

from app.backups.making import back_up_if_due
from app.errors import CancelledError, MemlensError, VaultBusyError
from app.translation import tr
from app.vault import Vault
from ui.desktop.jobs import Job, Jobs, Lane

# Late enough to leave the first screens the processor.
_FIRST_MILLISECONDS = 15_000
_BUSY_MILLISECONDS = 5 * 60 * 1000
_HOUR_MILLISECONDS = 60 * 60 * 1000


class AutomaticBackups(QObject):
    """One for a window, so that a failure in the tray is still known when a screen opens."""

    # A backup was taken, or `problem` changed.
    changed = Signal()
    # Not again until one has worked.
    failed = Signal(str)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.problem = ""
        self.timer = QTimer(self, singleShot=True)
        self._jobs = jobs
        self._vault: Vault | None = None
        self._job: Job | None = None
        self.timer.timeout.connect(self._try)

    @classmethod
    def of(cls, jobs: Jobs) -> "AutomaticBackups":
        return jobs.findChild(cls) or cls(jobs)

    def start(self, vault: Vault) -> None:
        self._vault = vault
        self.look_soon()

    def stop(self) -> None:
        if self._job:
            self._job.discard()
        self._vault = self._job = None
        self.problem = ""
        self.timer.stop()

    def look_soon(self) -> None:
        if self._vault:
            self.timer.start(_FIRST_MILLISECONDS)

    def drop_problem(self) -> None:
        self.problem = ""
        self.changed.emit()

    def _try(self) -> None:
        if vault := self._vault:
            # Set now: going to the tray drops whatever is running, and so its callbacks.
            self.timer.start(_BUSY_MILLISECONDS)
            # Among the reads, so that neither the owner's changes nor quitting wait for it.
            self._job = self._jobs.run(
                lambda progress: back_up_if_due(vault, progress),
                self._succeed,
                self._fail,
                owner=self,
                lane=Lane.READ,
                series=self,
            )

    def _succeed(self, _: object) -> None:
        self.timer.start(_HOUR_MILLISECONDS)
        self.drop_problem()

    def _fail(self, error: MemlensError) -> None:
        if isinstance(error, CancelledError | VaultBusyError):
            return
        self.timer.start(_HOUR_MILLISECONDS)
        first, self.problem = not self.problem, str(error)
        self.changed.emit()
        if first:
            self.failed.emit(tr("The automatic backup failed. {error}", error=error))

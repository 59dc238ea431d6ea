"""The language model's setting and its one run at a time, for all widgets that show them."""

from PySide6.QtCore import QObject, Signal

from app.errors import MemlensError
from app.selection.synthesis.report import Report
from app.selection.synthesis.running import synthesise
from app.selection.synthesis.setting import LanguageModel, language_model, turn_off
from app.translation import tr
from ui.desktop.jobs import Job, Jobs, LatestOnly
from ui.desktop.session import Session


class ModelRunner(QObject):
    changed = Signal()
    progressed = Signal(int, int)

    def __init__(self, session: Session) -> None:
        """Use `runner_of`."""
        super().__init__(session)
        self._session = session
        # Its own, so that a slow model takes none of the window's workers. Locking ends a run.
        self._jobs = Jobs(self)
        self._reader = LatestOnly(session.jobs, self)
        self.model: LanguageModel | None = None
        self.loaded = False
        self.job: Job | None = None
        self.last: Report | None = None
        session.changed.connect(self._reload)
        session.erased.connect(self._drop_report)
        self._reload()

    def start(self, conversation_id: str | None) -> None:
        if self.job:
            return
        vault = self._session.vault
        self.last = None
        self.job = self._jobs.run(
            lambda progress: synthesise(vault, conversation_id, progress),
            self._finish,
            self._fail,
            owner=self,
            on_progress=lambda _, done, total: self.progressed.emit(done, total),
        )
        # With the window gone, nobody could stop it.
        stop = self.job.progress.cancel
        self.destroyed.connect(lambda: stop())
        self.changed.emit()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.changed.emit()

    def turn_off(self) -> None:
        session = self._session
        self.cancel()
        session.work(
            lambda _: turn_off(session.vault),
            lambda _: session.report_change(tr("The language model is off.")),
        )

    def _reload(self) -> None:
        vault = self._session.vault
        # Trouble with the vault is for the screens to report.
        self._reader.run(lambda _: language_model(vault), self._take, lambda _: None)

    def _drop_report(self) -> None:
        """A server's error may quote a passage."""
        self.last = None
        self.changed.emit()

    def _take(self, model: LanguageModel | None) -> None:
        self.model, self.loaded = model, True
        self.changed.emit()

    def _fail(self, error: MemlensError) -> None:
        self._finish(Report(stopped_by=error))

    def _finish(self, report: Report) -> None:
        self.job, self.last = None, report
        self.changed.emit()
        said = str(report.failure or report.why_nothing())
        self._session.report_change(f"{report.headline()} {said}".strip(), report.undo_step)


def runner_of(session: Session) -> ModelRunner:
    return session.findChild(ModelRunner) or ModelRunner(session)

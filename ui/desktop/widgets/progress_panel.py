"""The stage, a bar and Cancel, shown in place while a job runs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.jobs import Job
from ui.desktop.widgets.announcing import announce
from ui.desktop.widgets.button import Button
from ui.desktop.widgets.label import ElidedLabel, Text

# Totals can be byte counts, which overflow the bar's own integers.
_STEPS = 1000


class ProgressPanel(QWidget):
    """Pass `report` as the job's `on_progress`, and call `finish` from both of its endings."""

    running_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.running = False
        self._job: Job | None = None
        self.stage = ElidedLabel("", Text.KEY)
        self.bar = QProgressBar(textVisible=False)
        self.cancel_button = Button(tr("Cancel"))
        self.cancel_button.clicked.connect(self.cancel)
        column = QVBoxLayout()
        column.setSpacing(6)
        column.addWidget(self.stage)
        column.addWidget(self.bar)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(16)
        row.addLayout(column, 1)
        row.addWidget(self.cancel_button)
        self.hide()

    def start(self, stage: str, job: Job | None = None) -> None:
        """Cancel is offered only when there is a job to cancel."""
        self._job, self.running = job, True
        self.cancel_button.setVisible(job is not None)
        self.cancel_button.setEnabled(True)
        self.report(stage, 0, 0)
        self.show()
        self.running_changed.emit(True)

    def report(self, stage: str, done: int, total: int) -> None:
        if not (self._job and self._job.cancelled):
            self._show_stage(stage)
        self.bar.setRange(0, _STEPS if total else 0)
        self.bar.setValue(min(done, total) * _STEPS // total if total else 0)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._show_stage(tr("Stopping…"))
            self.cancel_button.setEnabled(False)

    def finish(self) -> None:
        self._job, self.running = None, False
        self._show_stage("")
        self.hide()
        self.running_changed.emit(False)

    def _show_stage(self, stage: str) -> None:
        if stage != self.stage.text():
            self.stage.setText(stage)
            self.bar.setAccessibleName(stage)
            announce(self, stage)

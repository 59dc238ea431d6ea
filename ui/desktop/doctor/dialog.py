"""Looks for damage, shows each finding with its fix, and repairs when asked to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.doctor.findings import Finding, Remedy, Report
from app.doctor.lost_writes import acknowledge_lost_writes
from app.errors import MemlensError
from app.progress import Progress
from app.translation import tr
from app.wording import listed
from ui.desktop.doctor.finding_card import FindingCard
from ui.desktop.jobs import Jobs
from ui.desktop.widgets import (
    Button,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    Tone,
    choose_file_to_open,
    clear_layout,
)

# It is given None when no backup in the vault checks out.
OnRestore = Callable[[Path | None], object]
# Given the progress, whether to repair, and a saved backup.
Examine = Callable[[Progress, bool, Path | None], Report]

_REPAIRS = (Remedy.REPAIR, Remedy.REPAIR_CLOSED)


class DoctorDialog(Dialog):
    def __init__(self, parent: QWidget, jobs: Jobs, path: Path, on_restore: OnRestore) -> None:
        super().__init__(parent, tr("Check for damage"), width=620)
        self._jobs, self._path, self._on_restore = jobs, path, on_restore
        self._saved_backup: Path | None = None
        self.report: Report | None = None
        self.verdict = Notice()
        self._about = Label(
            tr(
                "Memlens reads every page of the vault and of its backups, and checks its keys, "
                "its indexes and its record of what was forgotten. Checking changes nothing."
            ),
            Text.KEY,
        )
        self._findings = QVBoxLayout()
        self._findings.setSpacing(8)
        self.body.addWidget(self._about)
        self.body.addWidget(self.verdict)
        self.body.addLayout(self._findings)
        self.check_button = self.add_button(tr("Check again"), self.check)
        self.close_button = self.add_button(tr("Close"), self.reject)
        self.repair_button = self.add_button(tr("Repair"), self.repair, Kind.PRIMARY)
        self.repair_button.hide()

    def check(self) -> None:
        self._run(tr("Checking…"), repair=False)

    def repair(self) -> None:
        self._run(tr("Repairing…"), repair=True)

    def _examiner(self) -> Examine:
        """What it returns runs on another thread, and holds no widget."""
        raise NotImplementedError

    def _run(self, stage: str, *, repair: bool) -> None:
        examiner, saved = self._examiner(), self._saved_backup
        # An earlier verdict must not stand while it is in question.
        self.report = None
        self.verdict.say("")
        clear_layout(self._findings)
        self.repair_button.hide()
        self._about.setVisible(not repair)
        self.run_job(
            self._jobs,
            stage,
            lambda progress: examiner(progress, repair, saved),
            self._show,
            self._fail,
        )

    def _fail(self, error: MemlensError) -> None:
        self._saved_backup = None

    def _show(self, report: Report) -> None:
        self.report = report
        self._about.hide()
        tone = Tone.GOOD if report.ok else Tone.DANGER
        self.verdict.say(report.headline, tone=tone)
        for finding in report.findings:
            self._findings.addWidget(FindingCard(finding, self._button_for(finding)))
        self._findings.addWidget(
            Label(tr("Checked: {names}.", names=listed(list(report.checked))), Text.MUTED)
        )
        repairable = any(finding.remedy in _REPAIRS for finding in report.findings)
        self.repair_button.setVisible(repairable)
        first = self.repair_button if repairable else self.close_button
        first.setDefault(True)
        first.setFocus()
        self.centre()

    def _button_for(self, finding: Finding) -> Button | None:
        if finding.remedy is Remedy.RESTORE:
            label = tr("Restore this backup…") if finding.backup else tr("Restore a saved backup…")
            restore = partial(self._on_restore, finding.backup)
            return Button(label, on_click=partial(self._leave_for, restore))
        if finding.remedy is Remedy.FIND_SAVED_BACKUP:
            return Button(tr("Choose a saved backup…"), on_click=self._choose_saved_backup)
        if finding.remedy is Remedy.ACKNOWLEDGE:
            return Button(tr("Don’t tell me again"), on_click=self._acknowledge)
        return None

    def _leave_for(self, step: Callable[[], object]) -> None:
        self.accept()
        step()

    def _choose_saved_backup(self) -> None:
        choose_file_to_open(self, tr("Choose a saved backup"), self.use_saved_backup)

    def use_saved_backup(self, path: Path) -> None:
        self._saved_backup = path
        self.check()

    def _acknowledge(self) -> None:
        path = self._path
        self.run_job(
            self._jobs,
            tr("Checking…"),
            lambda _: acknowledge_lost_writes(path),
            lambda _: self.check(),
        )

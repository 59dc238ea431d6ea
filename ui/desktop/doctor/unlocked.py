"""The check of the open vault."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.doctor.examining import examine_open, with_keys_of
from app.doctor.findings import Finding, Remedy, Report, State
from app.doctor.key_files import Unlock
from app.translation import tr
from ui.desktop.backups.restore_dialog import open_restore, open_restore_locked
from ui.desktop.doctor.dialog import DoctorDialog, Examine
from ui.desktop.doctor.locked import open_doctor_locked
from ui.desktop.jobs import Jobs
from ui.desktop.session import Session
from ui.desktop.widgets import Button

if TYPE_CHECKING:
    from ui.desktop.entrance.entrance import Entrance


class OpenDoctorDialog(DoctorDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        restore = partial(open_restore, parent, session)
        super().__init__(parent, session.jobs, session.vault.folder.path, restore)
        self._session = session
        # It shows no text of the owner's, and a repair counts as an erasure.
        session.spare(self)

    def repair(self) -> None:
        if not self._needs_closing():
            super().repair()
            return
        session, path, saved = self._session, self._path, self._saved_backup
        jobs, unlock = session.jobs, with_keys_of(session.vault)
        self.accept()
        session.closing_requested.emit(
            lambda entrance: _repair_closed(entrance, jobs, path, unlock, saved)
        )

    def _examiner(self) -> Examine:
        vault = self._session.vault
        return lambda progress, repair, saved: examine_open(
            vault, progress, repair=repair, saved_backup=saved
        )

    def _needs_closing(self) -> bool:
        findings = self.report.findings if self.report else ()
        return any(finding.remedy is Remedy.REPAIR_CLOSED for finding in findings)

    def _show(self, report: Report) -> None:
        super()._show(report)
        self.repair_button.setText(tr("Lock and repair") if self._needs_closing() else tr("Repair"))
        if report.count(State.REPAIRED):
            self._session.changed.emit()

    def _button_for(self, finding: Finding) -> Button | None:
        if finding.remedy is Remedy.MANAGE_BACKUPS:
            show = partial(self._leave_for, self._session.backups_requested.emit)
            return Button(tr("Go to Backups"), on_click=show)
        return super()._button_for(finding)


def open_doctor(parent: QWidget, session: Session) -> OpenDoctorDialog:
    dialog = OpenDoctorDialog(parent, session)
    dialog.open()
    dialog.check()
    return dialog


def _repair_closed(
    entrance: "Entrance", jobs: Jobs, path: Path, unlock: Unlock, saved_backup: Path | None
) -> None:
    window = entrance.window()
    restore = partial(open_restore_locked, window, jobs, path, entrance.carry_out)
    open_doctor_locked(window, jobs, path, restore).repair_with(unlock, saved_backup)

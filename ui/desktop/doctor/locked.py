"""The check of a vault that is locked, or will not unlock."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.doctor.examining import examine, with_secret
from app.doctor.findings import Report
from app.doctor.key_files import Unlock
from app.errors import MemlensError, WrongPassphraseError
from app.translation import tr
from ui.desktop.doctor.dialog import DoctorDialog, Examine, OnRestore
from ui.desktop.jobs import Jobs
from ui.desktop.widgets import Kind, PassphraseField


class LockedDoctorDialog(DoctorDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, path: Path, on_restore: OnRestore) -> None:
        super().__init__(parent, jobs, path, on_restore)
        self._unlock: Unlock | None = None
        self.secret = PassphraseField(tr("Passphrase or recovery key"))
        self.body.insertWidget(1, self.secret)
        self.check_button.hide()
        self.start_button = self.add_button(tr("Check"), self.check, Kind.PRIMARY, default=True)
        self.start_button.setEnabled(False)
        self.secret.textChanged.connect(lambda text: self.start_button.setEnabled(bool(text)))
        self.finished.connect(self._drop_secret)
        self.secret.setFocus()

    def repair_with(self, unlock: Unlock, saved_backup: Path | None) -> None:
        self._unlock, self._saved_backup = unlock, saved_backup
        self._ask(asking=False)
        self.repair()

    def _examiner(self) -> Examine:
        if self.secret.text():
            self._unlock = with_secret(self.secret.text())
        path, unlock = self._path, self._unlock
        assert unlock
        return lambda progress, repair, saved: examine(
            path, unlock, progress, repair=repair, saved_backup=saved
        )

    def _show(self, report: Report) -> None:
        self._ask(asking=False)
        super()._show(report)

    def _fail(self, error: MemlensError) -> None:
        # A saved backup may have an earlier passphrase, so it stays chosen.
        if isinstance(error, WrongPassphraseError):
            self._ask(asking=True)
        else:
            super()._fail(error)

    def _ask(self, *, asking: bool) -> None:
        self.secret.clear()
        for widget in (self.secret, self.start_button):
            widget.setVisible(asking)
        self.check_button.setVisible(not asking)
        if asking:
            self.start_button.setDefault(True)
            self.secret.setFocus()

    def _drop_secret(self) -> None:
        self._unlock = None
        self.secret.clear()


def open_doctor_locked(
    parent: QWidget, jobs: Jobs, vault_path: Path, on_restore: OnRestore
) -> LockedDoctorDialog:
    dialog = LockedDoctorDialog(parent, jobs, vault_path, on_restore)
    dialog.open()
    return dialog

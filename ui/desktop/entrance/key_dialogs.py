"""Changing the passphrase, and replacing the recovery key."""

from PySide6.QtWidgets import QWidget

from app.errors import InvalidInputError
from app.translation import tr
from app.vault import change_passphrase, replace_recovery_key
from ui.desktop.entrance.recovery_key import RecoveryKeyPanel
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Notice, PassphraseField, clear_layout, labelled
from ui.desktop.widgets.new_passphrase import NewPassphrase


class ChangePassphraseDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Change passphrase"), width=500)
        self._session = session
        self.current = PassphraseField()
        self.passphrase = NewPassphrase()
        self.body.addWidget(labelled(tr("Current passphrase"), self.current))
        self.body.addWidget(self.passphrase)
        self.body.addSpacing(4)
        self.body.addWidget(
            Notice(
                tr("Older copies still open with the old passphrase"),
                tr(
                    "That goes for any copy of the vault made before now, such as one in a backup. "
                    "Your recovery key stays the same."
                ),
            )
        )
        self.add_button(tr("Cancel"), self.reject)
        # Not the default: Enter moves on from field to field, and saves from the last.
        self.add_button(tr("Change passphrase"), self._submit, Kind.PRIMARY)
        self.current.returnPressed.connect(self.passphrase.setFocus)
        self.passphrase.entered.connect(self._submit)
        self.finished.connect(self.current.clear)
        self.finished.connect(self.passphrase.clear)
        self.current.setFocus()

    def _submit(self) -> None:
        try:
            if not self.current.text():
                self.current.setFocus()
                raise InvalidInputError(tr("Type your current passphrase first."))
            new = self.passphrase.checked()
        except InvalidInputError as error:
            self.show_error(str(error))
            return
        path, current = self._session.vault.folder.path, self.current.text()
        self.current.clear()
        self.run_job(
            self._session.jobs,
            tr("Changing the passphrase…"),
            lambda _: change_passphrase(path, current, new),
            lambda _: self._changed(),
            lambda _: self.current.setFocus(),
            cancellable=False,
        )

    def _changed(self) -> None:
        self.accept()
        self._session.report_change(tr("Your passphrase is changed."))


class NewRecoveryKeyDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Make a new recovery key"), width=500)
        self._session = session
        self.panel: RecoveryKeyPanel | None = None
        self.passphrase = PassphraseField()
        self.body.addWidget(
            Label(
                tr(
                    "The key that you have now will stop opening this vault. It will still open "
                    "copies of the vault made before now."
                )
            )
        )
        self.body.addWidget(labelled(tr("Your passphrase"), self.passphrase))
        self._cancel = self.add_button(tr("Cancel"), self.reject)
        self._make = self.add_button(tr("Make a new key"), self._submit, Kind.PRIMARY, default=True)
        self.passphrase.setFocus()

    def reject(self) -> None:
        if not self.panel:
            super().reject()
        elif self.panel.lets_close(self):
            self._finish()

    def _submit(self) -> None:
        path, passphrase = self._session.vault.folder.path, self.passphrase.text()
        self.passphrase.clear()
        self.run_job(
            self._session.jobs,
            tr("Making a new key…"),
            lambda _: replace_recovery_key(path, passphrase),
            self._show_key,
            lambda _: self.passphrase.setFocus(),
            cancellable=False,
        )

    def _show_key(self, key: str) -> None:
        clear_layout(self.body)
        self.title.setText(tr("Keep your new recovery key"))
        self.panel = RecoveryKeyPanel(self._session.jobs, self._session.vault, key)
        self.body.addWidget(Label(tr("It replaces the old one, and is shown only this once.")))
        self.body.addWidget(self.panel)
        self._cancel.hide()
        self._make.hide()
        self.panel.add_done_button(self, self._finish)

    def _finish(self) -> None:
        self.accept()
        self._session.report_change(tr("Your recovery key is replaced."))


def open_change_passphrase(parent: QWidget, session: Session) -> ChangePassphraseDialog:
    dialog = ChangePassphraseDialog(parent, session)
    dialog.open()
    return dialog


def open_new_recovery_key(parent: QWidget, session: Session) -> NewRecoveryKeyDialog:
    dialog = NewRecoveryKeyDialog(parent, session)
    dialog.open()
    return dialog

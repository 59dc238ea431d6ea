"""Replacing the key that the database is encrypted with."""

from PySide6.QtWidgets import QWidget

from app.keys.replacing import FINISHING, replace_database_key
from app.keys.unlocking import check_passphrase
from app.progress import Progress
from ui.desktop.backups.closed_work import OTHERS_LOCK, ClosedWork, Outcome
from ui.desktop.backups.points import points
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, PassphraseField, labelled


class ReplaceKeyDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Replace the database key?", width=540)
        self._session = session
        self.passphrase = PassphraseField()
        self.body.addWidget(
            Label("Do this if the key may have got out, such as after giving it to an auditor.")
        )
        self.body.addWidget(
            points(
                "The vault and the backups that it keeps are encrypted again under a new key. "
                "The old one stops opening them.",
                "Your memories, passphrase and recovery key stay the same.",
                "Backups that you saved elsewhere keep the old key.",
                OTHERS_LOCK,
            )
        )
        self.body.addWidget(labelled("Your passphrase", self.passphrase))
        self.add_button("Cancel", self.reject)
        self.add_button("Replace the key", self._check, Kind.PRIMARY, default=True)
        self.finished.connect(self.passphrase.clear)
        self.passphrase.setFocus()

    def _check(self) -> None:
        session = self._session
        path, passphrase = session.vault.folder.path, self.passphrase.text()
        self.passphrase.clear()
        if not passphrase:
            self.show_error("Type your passphrase first.")
            return

        def replace(progress: Progress) -> Outcome:
            replaced = replace_database_key(path, passphrase, progress)
            return Outcome("Your vault has a new key", replaced.sentences)

        def begin(_: None) -> None:
            self.accept()
            work = ClosedWork(
                title="Replacing the database key",
                work=replace,
                undone="The key was not replaced",
                passphrase=passphrase,
                last_stage=FINISHING,
            )
            session.closing_requested.emit(work)

        self.run_job(
            session.jobs,
            "Checking the passphrase…",
            lambda _: check_passphrase(path, passphrase),
            begin,
            lambda _: self.passphrase.setFocus(),
            cancellable=False,
        )

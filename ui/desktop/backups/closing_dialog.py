"""A dialog that asks for the passphrase, and then closes the vault for some work."""

from PySide6.QtWidgets import QWidget

from app.keys.unlocking import check_passphrase
from app.translation import tr
from ui.desktop.backups.closed_work import ClosedWork
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, PassphraseField


class ClosingDialog(Dialog):
    """Put `passphrase` in the body."""

    def __init__(self, parent: QWidget, session: Session, title: str, *, width: int) -> None:
        super().__init__(parent, title, width=width)
        self._session, self._path = session, session.vault.folder.path
        self.passphrase = PassphraseField()
        self.finished.connect(self.passphrase.clear)

    def close_vault_for(self, work: ClosedWork) -> None:
        """Checks the passphrase first, so that a mistyped one locks nobody out."""
        session, path = self._session, self._path
        self.passphrase.clear()

        def begin(_: None) -> None:
            self.accept()
            session.closing_requested.emit(work)

        self.run_job(
            session.jobs,
            tr("Checking the passphrase…"),
            lambda _: check_passphrase(path, work.passphrase),
            begin,
            lambda _: self.passphrase.setFocus(),
            cancellable=False,
        )

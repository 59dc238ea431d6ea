"""Saving a backup elsewhere, and deleting one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.backups.keeping import delete_backup
from app.backups.listing import BackupView
from app.backups.making import save_backup, suggested_name
from app.translation import tr
from ui.desktop.backups import words
from ui.desktop.backups.source_picker import SAVED_FILES
from ui.desktop.session import Session
from ui.desktop.widgets import Confirmation, Dialog, Kind, Label, Notice, choose_file_to_save
from ui.desktop.wording import today_in


class SaveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Save a backup elsewhere"), width=540)
        self._session = session
        self.body.addWidget(
            Label(
                tr(
                    "One encrypted file with your whole vault, for another disk or a cloud folder. "
                    "It opens on any computer with today’s passphrase or your recovery key, also "
                    "after you change them."
                )
            )
        )
        self.body.addWidget(
            Notice(
                tr("Forgetting cannot reach this file"),
                tr(
                    "What you forget later stays in it until you delete the file. Memlens notes "
                    "where you saved it, and names it on each receipt."
                ),
            )
        )
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Choose where…"), self._choose, Kind.PRIMARY, default=True).setFocus()

    def _choose(self) -> None:
        name = suggested_name(self._session.vault)
        choose_file_to_save(self, tr("Save the backup"), name, self._save, SAVED_FILES)

    def _save(self, path: Path) -> None:
        session = self._session

        def saved(written: Path) -> None:
            self.accept()
            session.report_change(tr("Saved an encrypted backup as {name}.", name=written.name))

        self.run_job(
            session.jobs,
            tr("Backing up…"),
            lambda progress: save_backup(session.vault, path, progress),
            saved,
        )


class DeleteDialog(Confirmation):
    def __init__(
        self, parent: QWidget, session: Session, backup: BackupView, *, last: bool
    ) -> None:
        text = tr(
            "The backup from {when} is deleted for good. What is in your vault now stays as it is.",
            when=words.moment(backup.taken_at, today_in(session.vault)),
        )
        super().__init__(parent, tr("Delete this backup?"), text, tr("Delete backup"), self._delete)
        self._session, self._path = session, backup.path
        if last:
            self.body.addWidget(
                Notice(
                    tr("It is the only backup here"),
                    tr("Until the next, there is none to go back to."),
                )
            )

    def _delete(self) -> None:
        session, path = self._session, self._path

        def deleted(_: None) -> None:
            self.accept()
            session.report_change(tr("The backup is deleted."))

        self.run_job(
            session.jobs,
            tr("Deleting…"),
            lambda _: delete_backup(session.vault, path),
            deleted,
            cancellable=False,
        )

"""Destroying the vault."""

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from app.backups.listing import list_backups
from app.errors import MemlensError
from app.keys.destroying import destroy_vault, what_destroying_leaves
from app.keys.unlocking import check_passphrase
from app.progress import Progress
from app.translation import tr
from app.wording import counted
from ui.desktop.backups.closed_work import ClosedWork, Outcome
from ui.desktop.backups.points import points
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Dialog,
    Kind,
    Label,
    PassphraseField,
    Text,
    Tone,
    labelled,
    side_by_side,
)

_WORD = "destroy"


class DestroyDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Destroy this vault?"), width=600)
        self._session, vault = session, session.vault
        self._listed = False
        self.passphrase, self.word = PassphraseField(), QLineEdit()
        self._lists = QVBoxLayout()
        self.body.addWidget(
            Label(
                tr(
                    "The vault in {path} will be gone for good. Neither your passphrase nor your "
                    "recovery key can bring it back.",
                    path=vault.folder.path,
                )
            )
        )
        self.body.addLayout(self._lists)
        self.body.addSpacing(4)
        self.body.addWidget(
            side_by_side(
                labelled(tr("Your passphrase"), self.passphrase),
                labelled(tr("Type “{word}” to confirm", word=_WORD), self.word),
            )
        )
        self.add_button(tr("Cancel"), self.reject, default=True).setFocus()
        self.destroy_button = self.add_button(tr("Destroy the vault"), self._check, Kind.DANGER)
        self.passphrase.textChanged.connect(self._arm)
        self.word.textChanged.connect(self._arm)
        self.finished.connect(self.passphrase.clear)
        self._arm()

        def read(_: Progress) -> tuple[int, list[str]]:
            try:
                leaves = what_destroying_leaves(vault)
            except MemlensError as error:
                leaves = [
                    tr("Every file outside the vault. They cannot be listed. {error}", error=error)
                ]
            return len(list_backups(vault.folder.path)), leaves

        LatestOnly(session.jobs, self).run(read, lambda found: self._show(*found))

    def _show(self, backups: int, leaves: list[str]) -> None:
        goes = [
            tr("Every memory, conversation, rule, receipt and agent’s access, and the keys."),
            *(
                [tr("The {backups} that the vault keeps.", backups=counted(backups, "backup"))]
                if backups
                else []
            ),
        ]
        for heading, sentences in ((tr("What goes"), goes), (tr("What stays"), leaves)):
            self._lists.addWidget(Label(heading, Text.SECTION))
            self._lists.addWidget(points(*sentences))
        self._listed = True
        self._arm()
        self.centre()

    def _arm(self) -> None:
        typed = bool(self.passphrase.text()) and self.word.text().strip().casefold() == _WORD
        self.destroy_button.setEnabled(self._listed and typed)

    def _check(self) -> None:
        session = self._session
        path, passphrase = session.vault.folder.path, self.passphrase.text()
        self.passphrase.clear()

        def destroy(progress: Progress) -> Outcome:
            gone = destroy_vault(path, passphrase, progress)
            tone = Tone.WARNING if gone.problems else Tone.GOOD
            return Outcome(tr("Your vault is destroyed"), gone.sentences, tone)

        def begin(_: None) -> None:
            self.accept()
            work = ClosedWork(
                title=tr("Destroying your vault"),
                work=destroy,
                undone=tr("The vault was not destroyed"),
                passphrase=passphrase,
            )
            session.closing_requested.emit(work)

        self.run_job(
            session.jobs,
            tr("Checking the passphrase…"),
            lambda _: check_passphrase(path, passphrase),
            begin,
            lambda _: self.passphrase.setFocus(),
            cancellable=False,
        )

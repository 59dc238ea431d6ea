"""Destroying the vault."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from app.backups.listing import list_backups
from app.errors import MemlensError
from app.keys.destroying import destroy_vault, what_destroying_leaves
from app.progress import Progress
from app.translation import tr, trn
from ui.desktop.backups.closed_work import ClosedWork, Outcome
from ui.desktop.backups.closing_dialog import ClosingDialog
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Kind,
    Label,
    Text,
    Tone,
    labelled,
    side_by_side,
)
from ui.desktop.widgets.points import points

_WORD = tr("destroy")


class DestroyDialog(ClosingDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Destroy this vault?"), width=600)
        vault = session.vault
        self._listed = False
        self.word = QLineEdit()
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
        goes = [tr("Every memory, conversation, rule, receipt and agent’s access, and the keys.")]
        if backups:
            goes.append(
                trn(
                    "The {count} backup that the vault keeps.",
                    "The {count} backups that the vault keeps.",
                    backups,
                )
            )
        for heading, sentences in ((tr("What goes"), goes), (tr("What stays"), leaves)):
            self._lists.addWidget(Label(heading, Text.SECTION))
            self._lists.addWidget(points(*sentences))
        self._listed = True
        self._arm()
        self.centre()

    def _arm(self) -> None:
        typed = (
            bool(self.passphrase.text()) and self.word.text().strip().casefold() == _WORD.casefold()
        )
        self.destroy_button.setEnabled(self._listed and typed)

    def _check(self) -> None:
        passphrase = self.passphrase.text()
        self.close_vault_for(
            ClosedWork(
                title=tr("Destroying your vault"),
                work=partial(_destroy, self._path, passphrase),
                undone=tr("The vault was not destroyed"),
                passphrase=passphrase,
            )
        )


def _destroy(path: Path, passphrase: str, progress: Progress) -> Outcome:
    gone = destroy_vault(path, passphrase, progress)
    tone = Tone.WARNING if gone.problems else Tone.GOOD
    return Outcome(tr("Your vault is destroyed"), gone.sentences, tone)

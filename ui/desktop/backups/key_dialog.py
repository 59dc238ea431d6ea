"""Replacing the key that the database is encrypted with, and if need be every key above it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from app.doctor.visit import cause
from app.errors import InvalidInputError, MemlensError
from app.keys.every_key import check_passphrase_differs, replace_every_key
from app.keys.replacing import FINISHING, replace_database_key
from app.progress import Progress
from app.translation import tr
from ui.desktop.backups.closed_work import OTHERS_LOCK, ClosedWork, Outcome
from ui.desktop.backups.closing_dialog import ClosingDialog
from ui.desktop.session import Session
from ui.desktop.widgets import Kind, Label, Text, labelled, stacked
from ui.desktop.widgets.new_passphrase import NewPassphrase
from ui.desktop.widgets.points import points

_SAME = tr("Your passphrase and recovery key stay the same.")
_NOT_ENOUGH = tr(
    "A new database key alone does not stop someone who has an old copy of the vault, such as a "
    "saved backup, and also its passphrase or recovery key. If that may be so, tick this."
)
_OLD_COPIES = tr(
    "Backups saved elsewhere, and other copies made before now, still open with the old passphrase "
    "and recovery key."
)


class ReplaceKeyDialog(ClosingDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Replace the database key?"), width=560)
        self.new_passphrase = NewPassphrase()
        self.everything = QCheckBox(tr("Replace my passphrase and recovery key too"))
        self.body.addWidget(
            Label(tr("Do this if the key may have got out, such as after giving it to an auditor."))
        )
        self.body.addWidget(
            points(
                tr(
                    "The vault and the backups that it keeps are encrypted again under a new key. "
                    "The old one stops opening them. Your memories stay the same."
                ),
                tr("Backups that you saved elsewhere keep the old key."),
                OTHERS_LOCK,
            )
        )
        self.body.addWidget(stacked(Label(_NOT_ENOUGH, Text.KEY), self.everything, spacing=6))
        self.body.addWidget(labelled(tr("Your passphrase"), self.passphrase))
        self.body.addWidget(self.new_passphrase)
        self.new_passphrase.hide()
        self.add_button(tr("Cancel"), self.reject)
        # Not the default: Enter moves on from field to field, and starts from the last.
        self._replace = self.add_button(tr("Replace the key"), self._check, Kind.PRIMARY)
        self.passphrase.returnPressed.connect(self._move_on)
        self.new_passphrase.entered.connect(self._check)
        self.everything.toggled.connect(self._ask_for_new)
        self.finished.connect(self.new_passphrase.clear)
        self.passphrase.setFocus()

    def _ask_for_new(self, asking: bool) -> None:
        self.new_passphrase.setVisible(asking)
        self._replace.setText(tr("Replace them all") if asking else tr("Replace the key"))
        self.passphrase.setFocus()
        self.centre()

    def _move_on(self) -> None:
        if self.everything.isChecked():
            self.new_passphrase.setFocus()
        else:
            self._check()

    def _check(self) -> None:
        passphrase = self.passphrase.text()
        try:
            work = self._work(self._path, passphrase)
        except InvalidInputError as error:
            self.show_error(str(error))
            return
        self.close_vault_for(
            ClosedWork(
                title=tr("Replacing the database key"),
                work=work,
                undone=tr("The key was not replaced"),
                passphrase=passphrase,
                last_stage=FINISHING,
            )
        )

    def _work(self, path: Path, passphrase: str) -> Callable[[Progress], Outcome]:
        if not passphrase:
            raise InvalidInputError(tr("Type your passphrase first."))
        if not self.everything.isChecked():
            return partial(_replace_one, path, passphrase)
        new = self.new_passphrase.checked()
        check_passphrase_differs(passphrase, new)
        return partial(_replace_all, path, passphrase, new)


def _replace_one(path: Path, passphrase: str, progress: Progress) -> Outcome:
    replaced = replace_database_key(path, passphrase, progress)
    kept = tr("Backups saved elsewhere, and other copies made before now, still open as they did.")
    return Outcome(tr("Your vault has a new key"), [*replaced.what_was_done, _SAME, kept])


def _replace_all(path: Path, passphrase: str, new: str, progress: Progress) -> Outcome:
    replaced = replace_every_key(path, passphrase, new, progress)
    said, warnings = [tr("Your passphrase and recovery key were replaced.")], []
    if problem := replaced.master.keychain_problem:
        warnings.append(tr("The keychain still has the old key. {problem}", problem=problem))
    if isinstance(replaced.database, MemlensError):
        heading = tr("The database key still needs replacing")
        advice = tr(
            "Old copies may still hold the database key: choose “Replace the database key” again. "
            "You need not tick the box."
        )
        warnings.append(f"{cause(replaced.database)} {advice}")
    else:
        heading = tr("Your vault has new keys")
        said += replaced.database.what_was_done
    return Outcome(
        heading,
        [*said, _OLD_COPIES],
        warnings=warnings,
        new_passphrase=new,
        recovery_key=replaced.master.recovery_key,
    )

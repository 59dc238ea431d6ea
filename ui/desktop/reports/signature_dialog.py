"""Checks the signature of a saved receipt or report. It needs no vault."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from app.reports.signature_check import DOES_NOT_PROVE, PROVES, SignatureCheck, check_signature
from app.reports.signing import vault_fingerprint
from app.translation import tr
from ui.desktop.jobs import Jobs, Lane
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Card,
    DetailsGrid,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    Tone,
    choose_file_to_open,
    clear_layout,
    labelled,
    stacked,
)
from ui.desktop.widgets.points import points

_FORMATS = ";;".join((tr("Receipts and reports (*.html *.htm *.json *.txt)"), tr("All files (*)")))


class SignatureDialog(Dialog):
    def __init__(self, parent: QWidget, jobs: Jobs, own_key: str | None = None) -> None:
        """`own_key` is the fingerprint of the open vault, if there is one."""
        super().__init__(parent, tr("Check a signature"), width=640)
        self._jobs, self._own_key = jobs, own_key
        self._path: Path | None = None
        self.key = QLineEdit(placeholderText=tr("Optional: as the vault’s owner gave it to you"))
        self.verdict = Notice()
        self._result = QVBoxLayout()
        explanation = Label(
            tr(
                "Find out whether a saved receipt or name check has changed since it was signed. "
                "This needs no vault and no passphrase."
            ),
            Text.KEY,
        )
        self._introduction = stacked(explanation)
        if own_key:
            own = Card(
                Label(tr("This vault’s fingerprint"), Text.SECTION),
                Label(own_key, Text.LARGE, selectable=True),
                Label(tr("It is no secret. Give it to whoever checks your reports."), Text.MUTED),
            )
            self._introduction = stacked(explanation, own)
        self.body.addWidget(self._introduction)
        self.body.addWidget(labelled(tr("Fingerprint to expect"), self.key))
        self.body.addWidget(self.verdict)
        self.body.addLayout(self._result)
        self.add_button(tr("Close"), self.reject)
        self.again_button = self.add_button(tr("Check again"), self._check_again)
        self.choose_button = self.add_button(tr("Choose a file…"), self._choose_file, Kind.PRIMARY)
        self.key.textChanged.connect(self._clear_result)
        self._clear_result()
        self.choose_button.setFocus()

    def check(self, path: Path) -> None:
        self._path, expected = path, self.key.text().strip() or None
        self._clear_result()
        self.run_job(
            self._jobs,
            tr("Checking…"),
            lambda _: check_signature(path, expected),
            self._show_result,
            lane=Lane.READ,
            cancellable=False,
        )

    def _choose_file(self) -> None:
        choose_file_to_open(self, tr("Choose a receipt or a report"), self.check, _FORMATS)

    def _check_again(self) -> None:
        if self._path:
            self.check(self._path)

    def _clear_result(self) -> None:
        """A verdict must never stand beside another file or fingerprint than its own."""
        self.verdict.say("")
        clear_layout(self._result)
        self.again_button.setVisible(self._path is not None)
        (self.again_button if self._path else self.choose_button).setDefault(True)

    def _show_result(self, result: SignatureCheck) -> None:
        self._introduction.hide()
        own = self._own_key is not None and result.fingerprint == self._own_key
        self.verdict.say(result.headline, *self._explained(result, own=own))
        facts = DetailsGrid()
        for label, value in ((tr("File"), self._path.name if self._path else ""), *result.facts):
            facts.add_row(label, value)
        self._result.addWidget(facts)
        if result.ok:
            card = Card(Label(tr("This proves"), Text.SECTION), Label(PROVES))
            card.body.addSpacing(6)
            for line in (Label(tr("It does not prove"), Text.SECTION), points(*DOES_NOT_PROVE)):
                card.body.addWidget(line)
            self._result.addWidget(card)
        self.centre()

    def _explained(self, result: SignatureCheck, *, own: bool) -> tuple[str, Tone]:
        if not (result.ok and result.claim):
            return result.explanation, Tone.DANGER
        if own:
            sentences = [tr("The key is this vault’s."), result.about_unsigned]
        else:
            sentences = [
                tr("The key is not this vault’s.") if self._own_key else "",
                result.explanation,
            ]
        if not result.claim.passed:
            sentences.append(tr("But the check that it reports did not pass."))
        trusted = result.claim.passed and (own or result.key_matches)
        return " ".join(filter(None, sentences)), Tone.GOOD if trusted else Tone.WARNING


def open_signature_check(parent: QWidget, session: Session) -> SignatureDialog:
    dialog = SignatureDialog(parent, session.jobs, vault_fingerprint(session.vault))
    dialog.open()
    return dialog


def open_signature_check_locked(parent: QWidget, jobs: Jobs) -> SignatureDialog:
    dialog = SignatureDialog(parent, jobs)
    dialog.open()
    return dialog

"""Looks for any text in every part of the vault."""

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from app.forgetting.verify import Inspection, Place, find_phrase
from app.translation import tr, translated
from app.wording import counted, memories
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Chip,
    CountTable,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    Tone,
    clear_layout,
)
from ui.desktop.wording import QUOTATION_MARKS

# A longer paste must reach the vault's own limit and be refused, not be cut short unseen.
_UNLIMITED = 2**31 - 1


class PhraseDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Is this phrase anywhere in my vault?"), width=600)
        self._session = session
        self.phrase = QLineEdit(placeholderText=tr("A word, a name, a number or a sentence"))
        self.phrase.setAccessibleName(tr("Phrase"))
        self.phrase.setMaxLength(_UNLIMITED)
        self.answer = Notice()
        self._explanation = Label(
            tr(
                "Memlens reads every record, the search index, the decrypted files and its "
                "backups. Capitals, accents and punctuation don’t matter, and what you type is not "
                "stored."
            ),
            Text.KEY,
        )
        self._places = QVBoxLayout()
        for widget in (self.phrase, self._explanation, self.answer):
            self.body.addWidget(widget)
        self.body.addLayout(self._places)
        self.add_button(tr("Close"), self.reject)
        self.show_button = self.add_button(tr("Show the memories"), self._show_memories)
        self.backups_button = self.add_button(tr("Show the backups"), self._show_backups)
        self.search_button = self.add_button(
            tr("Look everywhere"), self._search, Kind.PRIMARY, default=True
        )
        self.phrase.textChanged.connect(self._clear_answer)
        self._clear_answer()
        self.phrase.setFocus()

    def _clear_answer(self) -> None:
        """An answer must never stand beside another phrase than its own."""
        self.search_button.setEnabled(bool(self.phrase.text().strip()))
        self.answer.say("")
        self.show_button.hide()
        self.backups_button.hide()
        self._explanation.show()
        clear_layout(self._places)

    def _search(self) -> None:
        vault, phrase = self._session.vault, self.phrase.text()
        self._clear_answer()
        self.run_job(
            self._session.jobs,
            tr("Searching…"),
            lambda progress: find_phrase(vault, phrase, progress),
            self._show_answer,
        )

    def _show_answer(self, inspection: Inspection) -> None:
        table = CountTable((tr("Where we looked"), tr("Found")), compact=True)
        for check in inspection.checks:
            verdict = Chip(tr("Found"), Tone.WARNING) if check.after else Chip(tr("None there"))
            table.add_row(translated(check.label), check.after, verdict)
        self._places.addWidget(table)
        self._explanation.hide()
        aside = " ".join(filter(None, (inspection.problem, inspection.remark)))
        holding = sum(check.after for check in inspection.checks if check.place is Place.SEARCH)
        self.show_button.setVisible(holding > 0)
        only_in_backups = 0 < len(inspection.backups) == inspection.found
        self.backups_button.setVisible(only_in_backups)
        if only_in_backups:
            self.answer.say(
                tr("Yes, but only in {backups}.", backups=counted(inspection.found, "backup")),
                aside,
            )
        elif holding:
            self.answer.say(tr("Yes. It is in {memories}.", memories=memories(holding)), aside)
        elif inspection.found:
            self.answer.say(tr("Yes. A search does not show it, but it is in this vault."), aside)
        elif inspection.problem:
            self.answer.say(tr("Not found, but not everything could be read."), aside)
        else:
            self.answer.say(tr("No. It is nowhere in this vault."), aside, Tone.GOOD)

    def _show_memories(self) -> None:
        phrase = " ".join(QUOTATION_MARKS.sub(" ", self.phrase.text()).split())
        self.accept()
        self._session.search_requested.emit(f'"{phrase}"')

    def _show_backups(self) -> None:
        self.accept()
        self._session.backups_requested.emit()


def open_phrase_check(parent: QWidget, session: Session) -> PhraseDialog:
    dialog = PhraseDialog(parent, session)
    dialog.open()
    return dialog

"""Checks the log's chain, shows its head, and checks a head that was noted earlier."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from app.activity.chain import WHAT_IT_SHOWS, ChainCheck, check_chain, in_groups, read_head
from app.errors import InvalidInputError
from app.translation import tr
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    Tone,
    copy_for_a_minute,
    labelled,
)


class ChainDialog(Dialog):
    break_requested = Signal(int)

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Check the chain"), width=640)
        self._session = session
        self.found: ChainCheck | None = None
        self.verdict = Notice()
        self.break_button = Button(tr("Show where it breaks"), Kind.LINK, on_click=self._show_break)
        self.verdict.body.addWidget(self.break_button)
        self.head = Label("", Text.STRONG, selectable=True)
        self.head.setAccessibleName(tr("Head"))
        self.copy_button = Button(tr("Copy"), icon="copy", on_click=self._copy)
        self.copied = Label(tr("Copied. Paste it within a minute."), Text.MUTED)
        self.noted = QLineEdit(placeholderText=tr("All of it, or its first 16 characters"))
        self.noted.setMaxLength(200)
        card, row = Card(), QHBoxLayout()
        row.addWidget(self.head, 1)
        row.addWidget(self.copy_button)
        card.body.addLayout(row)
        card.body.addWidget(self.copied)
        self._head_part = labelled(
            tr("The head: one code that stands for the whole log so far"), card
        )
        self.body.addWidget(self.verdict)
        self.body.addWidget(self._head_part)
        self.body.addWidget(
            labelled(tr("A head that you noted earlier, if you have one"), self.noted)
        )
        self.body.addWidget(Label(WHAT_IT_SHOWS, Text.MUTED))
        self._head_part.hide()
        self.add_button(tr("Close"), self.accept)
        self.add_button(tr("Check again"), self.check, Kind.PRIMARY, default=True)

    def check(self) -> None:
        vault, typed = self._session.vault, self.noted.text().strip()
        self.found = None
        self.verdict.say("")
        try:
            noted = read_head(typed) if typed else None
        except InvalidInputError as error:
            self.show_error(str(error))
            self.noted.setFocus()
            return
        self.run_job(
            self._session.jobs,
            tr("Checking the chain"),
            lambda progress: check_chain(vault, progress, noted_head=noted),
            self._show,
            lane=Lane.READ,
        )

    def _show(self, found: ChainCheck) -> None:
        self.found = found
        trouble = (
            tr("The log was altered")
            if found.broken_at
            else tr("This is not the log that you noted")
        )
        heading, tone = (tr("Intact"), Tone.GOOD) if found.ok else (trouble, Tone.DANGER)
        self.verdict.say(heading, found.sentence, tone)
        self.break_button.setVisible(found.broken_at is not None)
        self.head.setText(f"{in_groups(found.head[:32])}\n{in_groups(found.head[32:64])}")
        self.copied.hide()
        self._head_part.setVisible(bool(found.head) and found.broken_at is None)
        self.centre()

    def _copy(self) -> None:
        copy_for_a_minute(" ".join(self.head.text().split()))
        self.copied.show()

    def _show_break(self) -> None:
        if self.found and self.found.broken_at:
            self.break_requested.emit(self.found.broken_at)
        self.accept()


def open_chain_check(parent: QWidget, session: Session) -> ChainDialog:
    dialog = ChainDialog(parent, session)
    session.spare(dialog)
    dialog.open()
    dialog.check()
    return dialog

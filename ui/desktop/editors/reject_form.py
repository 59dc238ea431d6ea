"""Turning down what waits in the inbox, with or without a reason."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.change import Done
from app.review.episodes import MOST_EPISODES_AT_ONCE
from app.review.inbox import reject
from app.review.requests import decline_requests
from app.translation import tr, trn
from ui.desktop.editors.form import Form, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Button, FlowLayout, Label, Option, Text, labelled
from ui.desktop.wording import sentences

# With whether there is anything in it for agents to learn.
_REASONS = {
    tr("Not true"): True,
    tr("Out of date"): True,
    tr("Too private"): False,
    tr("Not worth keeping"): False,
}
_LESSON = tr(
    "When they ask about similar work, they are told what you rejected, and why. This needs a "
    "reason, and is not done for what is marked sensitive or when your reason speaks of privacy."
)
_REASONS_TO_DECLINE = (tr("It is right as it is"), tr("Still needed"), tr("Not done yet"))


class _ReasonForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, title: str, reasons: Sequence[str], note: str
    ) -> None:
        super().__init__(parent, session, title, width=520)
        self.reason = QLineEdit(
            placeholderText=tr("Pick one below, write your own, or leave it empty")
        )
        choices = FlowLayout(reason_box := QWidget())
        for reason in reasons:
            choices.addWidget(Button(reason, on_click=partial(self._pick, reason)))
        self.body.addWidget(labelled(tr("Reason (optional)"), self.reason))
        self.body.addWidget(reason_box)
        self.body.addWidget(Label(note, Text.MUTED))
        self.reason.setFocus()

    def _pick(self, reason: str) -> None:
        self.reason.setText(reason)
        self.reason.setFocus()


class RejectForm(_ReasonForm):
    def __init__(self, parent: QWidget, session: Session, memory_ids: Sequence[str]) -> None:
        title = trn("Reject this memory?", "Reject {count} memories?", len(memory_ids))
        note = tr(
            "If an agent proposed it, that agent can look up your reason.\nWhat you reject stays "
            "stored, so that it is not suggested again. To erase it, forget it."
        )
        super().__init__(parent, session, title, tuple(_REASONS), note)
        self._ids = tuple(memory_ids)
        self._wants_lesson = True
        offer = Option(tr("Let agents learn from this"), _LESSON)
        self.lesson = offer.box
        self.body.insertWidget(self.body.count() - 1, offer)
        offer.setVisible(len(self._ids) <= MOST_EPISODES_AT_ONCE)
        self.lesson.clicked.connect(self._want_lesson)
        self.reason.textChanged.connect(self._show_lesson)
        self._show_lesson()
        self.save_button = self.add_save_button(tr("Reject"), self._reject_memories)

    def _pick(self, reason: str) -> None:
        super()._pick(reason)
        self._want_lesson(_REASONS[reason])

    def _want_lesson(self, wanted: bool) -> None:
        self._wants_lesson = wanted
        self._show_lesson()

    def _show_lesson(self) -> None:
        """Typing never ticks it again once it was turned off."""
        has_reason = bool(self.reason.text().strip())
        self.lesson.setEnabled(has_reason)
        self.lesson.setChecked(has_reason and self._wants_lesson)

    def _reject_memories(self) -> None:
        vault, reason, lesson = self.session.vault, self.reason.text(), self.lesson.isChecked()
        work = partial(reject, vault, self._ids, reason=reason, lesson=lesson)
        self.commit(work, _message, cancellable=True)


class DeclineForm(_ReasonForm):
    def __init__(self, parent: QWidget, session: Session, request_ids: Sequence[str]) -> None:
        self._ids = tuple(request_ids)
        title = trn("Decline this request?", "Decline {count} requests?", len(request_ids))
        note = tr("No memory is changed. The agent that asked will be told your reason.")
        super().__init__(parent, session, title, _REASONS_TO_DECLINE, note)
        self.save_button = self.add_save_button(tr("Decline"), self._decline)

    def _decline(self) -> None:
        vault, ids, reason = self.session.vault, self._ids, self.reason.text()
        message = trn("Declined.", "Declined {count} requests.", len(ids))
        self.commit(lambda _: decline_requests(vault, ids, reason=reason), lambda _: message)


def _message(done: Done) -> str:
    rejected = trn("Rejected {count} memory.", "Rejected {count} memories.", len(done.memory_ids))
    return sentences(rejected, done.notice)


def open_reject(parent: QWidget, session: Session, memory_ids: Sequence[str]) -> RejectForm:
    return opened(RejectForm(parent, session, memory_ids))


def open_decline(parent: QWidget, session: Session, request_ids: Sequence[str]) -> DeclineForm:
    return opened(DeclineForm(parent, session, request_ids))

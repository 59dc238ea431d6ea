"""Turning down what waits in the inbox, with or without a reason."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.change import Done
from app.review.inbox import reject
from app.review.requests import decline_requests
from app.wording import counted, memories
from ui.desktop.editors.form import Form
from ui.desktop.session import Session
from ui.desktop.widgets import Button, FlowLayout, Label, Text, labelled

_REASONS = ("Not true", "Out of date", "Too private", "Not worth keeping")
_REASONS_TO_DECLINE = ("It is right as it is", "Still needed", "Not done yet")


class _ReasonForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, title: str, reasons: Sequence[str], note: str
    ) -> None:
        super().__init__(parent, session, title, width=520)
        self.reason = QLineEdit(placeholderText="Pick one below, write your own, or leave it empty")
        choices = FlowLayout(reason_box := QWidget())
        for reason in reasons:
            choices.addWidget(Button(reason, on_click=partial(self._pick, reason)))
        self.body.addWidget(labelled("Reason (optional)", self.reason))
        self.body.addWidget(reason_box)
        self.body.addWidget(Label(note, Text.MUTED))
        self.reason.setFocus()

    def _pick(self, reason: str) -> None:
        self.reason.setText(reason)
        self.reason.setFocus()


class RejectForm(_ReasonForm):
    def __init__(self, parent: QWidget, session: Session, memory_ids: Sequence[str]) -> None:
        what = "this memory" if len(memory_ids) == 1 else memories(len(memory_ids))
        note = (
            "Agents will be told your reason, so that they can do better.\n"
            "What you reject stays stored, so that it is not suggested again. "
            "To erase it, forget it."
        )
        super().__init__(parent, session, f"Reject {what}?", _REASONS, note)
        self._ids = tuple(memory_ids)
        self.save_button = self.add_save_button("Reject", self._reject_memories)

    def _reject_memories(self) -> None:
        vault, ids, reason = self.session.vault, self._ids, self.reason.text()
        self.commit(
            lambda progress: reject(vault, ids, progress, reason=reason), _message, cancellable=True
        )


class DeclineForm(_ReasonForm):
    def __init__(self, parent: QWidget, session: Session, request_ids: Sequence[str]) -> None:
        self._ids = tuple(request_ids)
        self._what = "this request" if len(self._ids) == 1 else counted(len(self._ids), "request")
        note = "No memory is changed. The agent that asked will be told your reason."
        super().__init__(parent, session, f"Decline {self._what}?", _REASONS_TO_DECLINE, note)
        self.save_button = self.add_save_button("Decline", self._decline)

    def _decline(self) -> None:
        vault, ids, reason = self.session.vault, self._ids, self.reason.text()
        message = "Declined." if len(ids) == 1 else f"Declined {self._what}."
        self.commit(lambda _: decline_requests(vault, ids, reason=reason), lambda _: message)


def _message(done: Done) -> str:
    return f"Rejected {memories(len(done.memory_ids))}. {done.notice or ''}".strip()


def open_reject(parent: QWidget, session: Session, memory_ids: Sequence[str]) -> RejectForm:
    form = RejectForm(parent, session, memory_ids)
    form.open()
    return form


def open_decline(parent: QWidget, session: Session, request_ids: Sequence[str]) -> DeclineForm:
    form = DeclineForm(parent, session, request_ids)
    form.open()
    return form

"""Rejecting what waits in the inbox, with or without a reason."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.change import Done
from app.review.inbox import reject
from app.wording import memories
from ui.desktop.editors.form import Form
from ui.desktop.session import Session
from ui.desktop.widgets import Button, FlowLayout, Label, Text, labelled

_REASONS = ("Not true", "Out of date", "Too private", "Not worth keeping")


class RejectForm(Form):
    def __init__(self, parent: QWidget, session: Session, memory_ids: Sequence[str]) -> None:
        what = "this memory" if len(memory_ids) == 1 else memories(len(memory_ids))
        super().__init__(parent, session, f"Reject {what}?", width=520)
        self._ids = tuple(memory_ids)
        self.reason = QLineEdit(placeholderText="Pick one below, write your own, or leave it empty")
        reasons = FlowLayout(reason_box := QWidget())
        for reason in _REASONS:
            reasons.addWidget(Button(reason, on_click=partial(self._pick, reason)))
        note = "It stays stored, so that it is not suggested again. To erase it, forget it."
        self.body.addWidget(labelled("Reason (optional)", self.reason))
        self.body.addWidget(reason_box)
        self.body.addWidget(Label(note, Text.MUTED))
        self.save_button = self.add_save_button("Reject", self._reject_memories)
        self.reason.setFocus()

    def _pick(self, reason: str) -> None:
        self.reason.setText(reason)
        self.reason.setFocus()

    def _reject_memories(self) -> None:
        vault, ids, reason = self.session.vault, self._ids, self.reason.text()
        self.commit(
            lambda progress: reject(vault, ids, progress, reason=reason), _message, cancellable=True
        )


def _message(done: Done) -> str:
    return f"Rejected {memories(len(done.memory_ids))}. {done.notice or ''}".strip()


def open_reject(parent: QWidget, session: Session, memory_ids: Sequence[str]) -> RejectForm:
    form = RejectForm(parent, session, memory_ids)
    form.open()
    return form

"""Undo, from the menu or from a toast."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from app.beliefs.undo import Removal, Undone, next_removal, next_step_number, next_undo, undo
from app.conversations.views import messages_of_step
from app.progress import Progress
from app.translation import tr
from app.vocabulary import Action
from app.wording import counted, listed, memories
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Dialog, Kind, Label
from ui.desktop.wording import sentences, shortened

_NAMES = {
    Action.ADD: tr("adding"),
    Action.IMPORT: tr("the import"),
    Action.PROPOSE: tr("suggesting more"),
    Action.EDIT: tr("the edit"),
    Action.CONFIRM: tr("“still true”"),
    Action.APPROVE: tr("approving"),
    Action.REJECT: tr("rejecting"),
    Action.SNOOZE: tr("snoozing"),
    Action.WAKE: tr("ending the snooze"),
    Action.RETIRE: tr("retiring"),
    Action.RETIRE_ENTITY: tr("retiring"),
    Action.REINSTATE: tr("reinstating"),
    Action.PIN: tr("pinning"),
    Action.UNPIN: tr("unpinning"),
    Action.COMPLETE: tr("completing"),
    Action.CLOSE: tr("closing the project"),
    Action.REOPEN: tr("reopening"),
    Action.SETTLE: tr("settling"),
    Action.JOIN: tr("joining"),
    Action.RENAME: tr("renaming"),
    Action.CHANGE_KIND: tr("the change of kind"),
    Action.DISMISS_NAME: tr("“not a name”"),
    Action.MERGE: tr("the merge"),
    Action.UNMERGE: tr("the split"),
    Action.CONSENT: tr("the choice about a person"),
}
# Nothing brings back what undoing these takes away.
_REMOVES = {Action.ADD: tr("what was added"), Action.IMPORT: tr("its memories")}
_LONGEST_STATEMENT = 300


class _Question(NamedTuple):
    """The answer holds only for this step, and for what it would remove now."""

    action: Action
    removal: Removal
    step: int | None
    messages: int = 0


def _name(action: Action) -> str:
    return _NAMES.get(action, tr("the last change"))


def _removed(memory_count: int, messages: int) -> str:
    parts = [counted(messages, "message")] if messages else []
    return listed([*parts, memories(memory_count)] if memory_count else parts)


def _warning(question: _Question) -> str:
    count, file_name = question.removal.memories, question.removal.file_name
    what = _removed(count, question.messages) or tr("the names that it added")
    if file_name and not question.messages:
        what = tr("{what} that came from {file}", what=what, file=file_name)
    if question.removal.replaced_one:
        return tr(
            "This removes it, and brings back the memory that it replaced. It cannot be redone."
        )
    return tr("This removes {what}. It cannot be redone.", what=what)


class Undoing(QObject):
    # The one memory that an undo has put back as it was.
    restored = Signal(str)

    def __init__(self, session: Session, action: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._action, self._widget = session, action, parent
        self._reader = LatestOnly(session.jobs, self)
        action.setEnabled(False)
        action.triggered.connect(self._on_action)
        session.changed.connect(self._read)
        self._read()

    def undo_step(self, step: int) -> None:
        vault = self._session.vault

        def work(progress: Progress) -> tuple[Undone, int]:
            messages = messages_of_step(vault, step)
            return undo(vault, step, progress), messages

        self._session.work(work, lambda outcome: self._report(*outcome))

    def _read(self) -> None:
        vault = self._session.vault

        def read(_: Progress) -> tuple[Action | None, bool]:
            action = next_undo(vault)
            return action, action is Action.IMPORT and messages_of_step(vault) > 0

        self._reader.run(read, lambda found: self._name_action(*found))

    def _name_action(self, action: Action | None, has_messages: bool) -> None:
        text = tr("&Undo {change}", change=_name(action)) if action else tr("&Undo")
        if action in _REMOVES:
            what = tr("its messages") if has_messages else _REMOVES[action]
            text = tr("&Undo {change} (removes {what})…", change=_name(action), what=what)
        self._action.setText(text)
        self._action.setEnabled(action is not None)

    def _on_action(self) -> None:
        self._undo_latest(None)

    def _undo_latest(self, agreed: _Question | None) -> None:
        vault = self._session.vault

        def work(progress: Progress) -> _Question | Undone:
            # Looked up again here: earlier presses may still have been waiting their turn.
            action = next_undo(vault)
            if action in _REMOVES:
                step = next_step_number(vault)
                question = _Question(action, next_removal(vault), step, messages_of_step(vault))
                if question != agreed:
                    return question
            return undo(vault, None, progress)

        self._session.work(work, lambda outcome: self._ask_or_report(outcome, agreed))

    def _ask_or_report(self, outcome: _Question | Undone, agreed: _Question | None) -> None:
        if isinstance(outcome, Undone):
            self._report(
                outcome, agreed.messages if agreed and outcome.action is agreed.action else 0
            )
            return
        window = self._widget.window()
        if any(dialog.isVisible() for dialog in window.findChildren(Dialog)):
            return
        dialog = Dialog(window, tr("Undo {change}?", change=_name(outcome.action)), width=460)
        if statement := outcome.removal.statement:
            dialog.body.addWidget(Card(Label(shortened(statement, _LONGEST_STATEMENT))))
        dialog.body.addWidget(Label(_warning(outcome)))
        dialog.add_button(tr("Cancel"), dialog.reject, default=True)
        dialog.add_button(tr("Undo and remove"), dialog.accept, Kind.DANGER)
        dialog.accepted.connect(lambda: self._undo_latest(outcome))
        dialog.open()

    def _report(self, undone: Undone, messages: int) -> None:
        change = _name(undone.action)
        message = tr("Undid {change}.", change=change)
        if undone.rejections:
            rejections = counted(undone.rejections, "rejection")
            message = tr("Undid {change}, and {rejections}.", change=change, rejections=rejections)
        if undone.action in _REMOVES or undone.removed:
            self._session.erased.emit()
        if removed := _removed(undone.removed, messages):
            message = sentences(message, tr("Removed {what}.", what=removed))
        self._session.report_change(message)
        if len(undone.restored_ids) == 1:
            self.restored.emit(undone.restored_ids[0])

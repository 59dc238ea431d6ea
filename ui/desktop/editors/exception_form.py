"""The form that adds one exception to a memory."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.editing import edit_memory
from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import ExceptionCase
from ui.desktop.editors.exceptions import PassedNote
from ui.desktop.editors.fields import OptionalDay
from ui.desktop.editors.form import Form, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Text, labelled
from ui.desktop.wording import sentences, shortened, today_in

_LONGEST_SHOWN = 300
_EFFECT = tr("Agents are always given the two together. With a last day, it ends by itself.")


class ExceptionForm(Form):
    def __init__(self, parent: QWidget, session: Session, memory: MemoryView) -> None:
        super().__init__(parent, session, tr("Add an exception"))
        self._memory = memory
        self.text = QLineEdit(placeholderText=tr("When it does not hold, and what does"))
        self.until = OptionalDay(tr("Until"), None, today_in(session.vault))
        self.body.addWidget(Card(Label(shortened(memory.statement, _LONGEST_SHOWN))))
        self.body.addWidget(labelled(tr("Exception"), self.text))
        self.body.addWidget(self.until)
        self.passed = PassedNote(self.until, today_in(session.vault))
        self.body.addWidget(self.passed)
        self.body.addWidget(Label(_EFFECT, Text.KEY))
        self.say_what_stays(memory)
        self.save_button = self.add_save_button(tr("Add exception"), self._save)
        self.save_button.setEnabled(False)
        self.text.textChanged.connect(lambda text: self.save_button.setEnabled(bool(text.strip())))
        self.text.setFocus()

    def _save(self) -> None:
        vault, memory = self.session.vault, self._memory
        cases = (*memory.exceptions, ExceptionCase(self.text.text(), self.until.moment()))
        proposal = replace(memory.as_proposal(), exceptions=cases)
        over = not self.passed.isHidden()
        added = (
            tr("Added the exception, which is already over.")
            if over
            else tr("Added the exception.")
        )
        self.commit(
            lambda _: edit_memory(vault, memory.id, proposal, seen_revision=memory.revision),
            lambda done: (
                tr("It has that exception already.")
                if done.undo_step is None
                else sentences(added, done.notice)
            ),
        )


def open_add_exception(parent: QWidget, session: Session, memory: MemoryView) -> ExceptionForm:
    return opened(ExceptionForm(parent, session, memory))

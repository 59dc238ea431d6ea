"""The memory form, for a passage that the owner selected."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.review.proposal import Proposal
from app.translation import tr
from ui.desktop.editors.memory_form import MemoryForm
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Text
from ui.desktop.wording import quoted, shortened

_LONGEST_SHOWN = 300


class PassageForm(MemoryForm):
    """The quote is a record of what was said, and so cannot be edited."""

    def __init__(self, parent: QWidget, session: Session, draft: Proposal) -> None:
        super().__init__(parent, session, draft)
        self.title.setText(tr("Keep as a memory"))
        self.setAccessibleName(self.title.text())
        passage = Label(quoted(shortened(draft.quote or "", _LONGEST_SHOWN)))
        who = draft.speaker
        said = tr("{speaker} said this", speaker=who) if who else tr("The assistant said this")
        self.body.insertWidget(0, Card(passage, Label(said, Text.MUTED)))
        if self.more.quote and (field := self.more.quote.parentWidget()):
            field.hide()

    def proposal(self) -> Proposal:
        return replace(super().proposal(), quote=self.start.quote)

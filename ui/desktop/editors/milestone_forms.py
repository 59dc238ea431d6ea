"""Adding a milestone, and looking at what ended with one."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.beliefs.stages import MilestoneView, ended_with
from app.errors import MemlensError
from app.review.proposal import Proposal
from app.translation import tr, trn
from app.vocabulary import Kind
from ui.desktop.editors.fields import TextBox
from ui.desktop.editors.form import in_title, opened
from ui.desktop.editors.memory_rows import MemoryRows
from ui.desktop.editors.proposal_form import ProposalForm
from ui.desktop.editors.proposal_words import MILESTONE
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Label, Text, labelled
from ui.desktop.wording import sentences

_PURPOSE = tr(
    "A milestone is a stage of a project, and starts with one memory that ends when it is "
    "complete. To give it others, edit them and choose it under “More…”."
)
_STILL_STORED = tr(
    "Agents no longer get what ended. It is still stored, and reopening brings it back."
)


class MilestoneForm(ProposalForm):
    def __init__(self, parent: QWidget, session: Session, project: str) -> None:
        start = Proposal("", project=project, kind=Kind.OPEN_LOOP)
        super().__init__(parent, session, MILESTONE, start, None, approve=False)
        self.statement = TextBox("", tr("Such as “Check the figures in section 4”"), 2)
        self.body.addWidget(Label(_PURPOSE, Text.KEY))
        self.more.ends_with.hide()
        self.body.addWidget(labelled(tr("Milestone"), self.more.milestone))
        self.body.addWidget(labelled(tr("A memory that ends with it"), self.statement))
        self.body.addWidget(labelled(tr("Project"), self.project))
        self.add_more(self.qualities, self.more)
        self.more.milestone.name_changed.connect(self._follow)
        self.statement.textChanged.connect(self._follow)
        self._follow()
        self.more.milestone.setFocus()
        self.load_entities(self.project.offer)

    def own_fields(self) -> Proposal:
        return replace(self.start, statement=self.statement.text())

    def _follow(self) -> None:
        typed = self.more.milestone.text(), self.statement.text()
        self.save_button.setEnabled(all(text.strip() for text in typed))


class EndedDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, milestone: MilestoneView) -> None:
        name = in_title(milestone.name)
        super().__init__(parent, tr("What ended with {name}", name=name), width=620)
        self.lead = Label(tr("Looking for what ended…"))
        self.ended = MemoryRows(session, tr("Memories that ended"), self._show_failure)
        self.body.addWidget(self.lead)
        self.body.addWidget(self.ended)
        self.add_button(tr("Close"), self.reject, default=True)
        session.erased.connect(self._drop_erased_text)
        vault, self._reader = session.vault, LatestOnly(session.jobs, self)
        self._reader.run(lambda _: ended_with(vault, milestone.id), self._show, self._show_failure)

    def _show(self, ids: Sequence[str]) -> None:
        ended = trn("{count} memory ended with it.", "{count} memories ended with it.", len(ids))
        some = sentences(ended, _STILL_STORED)
        self.lead.setText(some if ids else tr("No memory that ended with it is still expired."))
        self.ended.show_memories(ids, 6.5 if self.cramped else 8.5)
        self.centre()

    def _drop_erased_text(self) -> None:
        self.done(0)

    def _show_failure(self, error: MemlensError) -> None:
        self.show_error(str(error))


def open_add_milestone(parent: QWidget, session: Session, project: str) -> MilestoneForm:
    return opened(MilestoneForm(parent, session, project))


def open_ended_with(parent: QWidget, session: Session, milestone: MilestoneView) -> EndedDialog:
    return opened(EndedDialog(parent, session, milestone))

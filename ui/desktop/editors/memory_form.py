"""The form for adding a memory, correcting one and replacing one."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.beliefs.directory import EntityView
from app.beliefs.drafting import successor_of
from app.beliefs.rewording import value_in
from app.beliefs.views import EntityLabel, MemoryView
from app.review.proposal import Proposal
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.editors.fields import TextBox
from ui.desktop.editors.form import opened
from ui.desktop.editors.name_fields import EntityField
from ui.desktop.editors.proposal_form import ProposalForm
from ui.desktop.editors.proposal_words import MEMORY
from ui.desktop.editors.relation_form import RelationForm
from ui.desktop.session import Session
from ui.desktop.widgets import labelled


class MemoryForm(ProposalForm):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        start: Proposal,
        memory: MemoryView | None = None,
        *,
        approve: bool = False,
        replacing: MemoryView | None = None,
    ) -> None:
        super().__init__(
            parent, session, MEMORY, start, memory, approve=approve, replacing=replacing
        )
        self.statement = TextBox(
            start.statement, tr("One thing to remember, in a full sentence"), 3
        )
        self.about = EntityField(
            tr("About"), tr("A name, “You”, or nobody in particular"), start.subject
        )
        self.body.addWidget(
            labelled(tr("What holds now") if replacing else tr("Statement"), self.statement)
        )
        self.add_what_changed()
        self.body.addWidget(labelled(tr("About"), self.about))
        self.body.addWidget(labelled(tr("Project"), self.project))
        self.body.addWidget(self.qualities)
        self.add_more(self.more)
        # The value follows the statement only until the owner types one.
        self._found_value = ""
        self.statement.textChanged.connect(self._follow_statement)
        if replacing and start.statement != replacing.statement:
            self._follow_statement()
        self.statement.setFocus()
        self.load_entities(self._offer)

    def own_fields(self) -> Proposal:
        return replace(self.start, statement=self.statement.text(), subject=self.about.ref())

    def objection(self) -> str | None:
        if not self.statement.text().strip():
            # The use case refuses it, in its own words.
            self.statement.setFocus()
        return super().objection()

    def _follow_statement(self) -> None:
        old, more = self._replacing, self.more
        if old and old.value and more.attribute.text() and more.value.text() == self._found_value:
            self._found_value = value_in(self.statement.text(), old.statement, old.value) or ""
            more.value.setText(self._found_value)

    def _offer(self, entities: Sequence[EntityView]) -> None:
        self.about.offer(entities)
        self.project.offer(entities)


def open_add_memory(
    parent: QWidget, session: Session, about: EntityLabel | None = None
) -> MemoryForm:
    if about and about.kind is EntityKind.PROJECT:
        start = Proposal("", project=about.name)
    else:
        start = Proposal("", subject=about.as_ref() if about else None)
    return opened(MemoryForm(parent, session, start))


def open_replace_memory(parent: QWidget, session: Session, old: MemoryView) -> ProposalForm:
    form_type = RelationForm if old.relation else MemoryForm
    return opened(form_type(parent, session, successor_of(old), replacing=old))


def open_edit_memory(
    parent: QWidget, session: Session, memory: MemoryView, *, approve: bool = False
) -> ProposalForm:
    form_type = RelationForm if memory.relation else MemoryForm
    form = form_type(parent, session, memory.as_proposal(), memory, approve=approve)

    def replace_instead() -> None:
        start = successor_of(memory, form.proposal())
        form.reject()
        session.spare(opened(form_type(parent, session, start, replacing=memory)), memory)

    form.replacement_wanted.connect(replace_instead)
    return opened(form)

"""The form for a relation, such as “Mira leads Cedar”."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.directory import EntityView
from app.beliefs.rewording import with_parts
from app.beliefs.views import EntityLabel, MemoryView
from app.review.limits import relation_sentence
from app.review.proposal import Proposal
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.editors.fields import TextBox
from ui.desktop.editors.form import opened
from ui.desktop.editors.name_fields import EntityField
from ui.desktop.editors.proposal_form import ProposalForm
from ui.desktop.editors.proposal_words import RELATION
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Label, Text, in_a_row, labelled

_LONGEST_SHOWN = 400
_EXAMPLE = tr("Such as “Mira leads Cedar”")
_FOLLOWED = tr("These words have followed your change. Check that they still read well.")
_LEFT_BEHIND = tr(
    "Your own words still tell of the relation as it was, and agents are given those. Change them "
    "or empty them, or save again to keep them."
)


class RelationForm(ProposalForm):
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
            parent, session, RELATION, start, memory, approve=approve, replacing=replacing
        )
        self.sentence = Label("", Text.LARGE)
        self.subject = EntityField(tr("From"), tr("Who or what"), start.subject)
        self.label = QLineEdit(
            start.relation or "", placeholderText=tr("leads, works at, reports to…")
        )
        self.label.setAccessibleName(tr("Relation"))
        self.object = EntityField(tr("To"), tr("Whom or what"), start.object)
        has_own_words = start.statement not in ("", self._spelt_out())
        self.wording = TextBox(
            start.statement if has_own_words else "", tr("Leave empty to use the sentence above"), 2
        )
        wording = labelled(tr("In your own words"), self.wording)
        self.wording_note = Label(_FOLLOWED, Text.KEY)
        self._first_parts = self._warned_of = self._parts()
        # The words follow the relation only until the owner changes them.
        self._followed = start.statement if has_own_words else None
        label_box = in_a_row(self.label, Button(tr("Swap ends"), on_click=self._swap))
        for widget in (
            Card(self.sentence),
            labelled(tr("From"), self.subject),
            labelled(tr("Relation"), label_box),
            labelled(tr("To"), self.object),
            labelled(tr("Project"), self.project),
        ):
            self.body.addWidget(widget)
        self.add_what_changed()
        if has_own_words:
            self.body.addWidget(wording)
            self.body.addWidget(self.wording_note)
            self.add_more(self.qualities, self.more)
        else:
            self.add_more(wording, self.qualities, self.more)
        # The project follows the two ends only until the owner chooses one, and never in an edit.
        self._suggested: str | None = None if memory or replacing else ""
        for signal in (self.subject.changed, self.object.changed, self.label.textChanged):
            signal.connect(self._follow)
        self._follow()
        (self.label if start.subject else self.subject).setFocus()
        self.load_entities(self._offer)

    def own_fields(self) -> Proposal:
        typed = replace(
            self.start,
            subject=self.subject.ref(),
            relation=self.label.text(),
            object=self.object.ref(),
        )
        return replace(typed, statement=self.wording.text() or self._spelt_out())

    def objection(self) -> str | None:
        parts = self._parts()
        unchanged = self._followed is not None and self.wording.text() == self.start.statement
        if unchanged and parts not in (self._first_parts, self._warned_of):
            self._warned_of = parts
            self.wording.setFocus()
            return _LEFT_BEHIND
        return super().objection()

    def _parts(self) -> tuple[str, str, str]:
        return (
            self.subject.box.name(),
            " ".join(self.label.text().split()),
            self.object.box.name(),
        )

    def _spelt_out(self) -> str:
        return relation_sentence(*(part or "…" for part in self._parts()))

    def _bring_words_along(self) -> None:
        if self._followed is None or self.wording.text() != self._followed:
            return
        words = self.start.statement
        self._followed = with_parts(words, self._first_parts, self._parts()) or words
        if self._followed != self.wording.text():
            self.wording.setPlainText(self._followed)
            # Qt may have rewritten its line ends.
            self._followed = self.wording.text()
        self.wording_note.setVisible(self._followed != words)

    def _follow(self) -> None:
        self._bring_words_along()
        ends = [ref for ref in (self.subject.ref(), self.object.ref()) if ref]
        self.sentence.setText(
            self._spelt_out()[:_LONGEST_SHOWN] if any(self._parts()) else _EXAMPLE
        )
        self.save_button.setEnabled(len(ends) == 2 and bool(self.label.text().strip()))
        if self.project.name() == self._suggested:
            self._suggested = next((e.name for e in ends if e.kind is EntityKind.PROJECT), "")
            self.project.setEditText(self._suggested)
        else:
            self._suggested = None

    def _swap(self) -> None:
        first, second = self.subject.ref(), self.object.ref()
        self.subject.set_ref(second)
        self.object.set_ref(first)

    def _offer(self, entities: Sequence[EntityView]) -> None:
        for field in (self.subject, self.object, self.project):
            field.offer(entities)


def open_add_relation(
    parent: QWidget, session: Session, about: EntityLabel | None = None
) -> RelationForm:
    """A project is more often what is led or worked on, so it starts at the far end."""
    ref = about.as_ref() if about else None
    at_far_end = ref is not None and ref.kind is EntityKind.PROJECT
    start = Proposal("", object=ref) if at_far_end else Proposal("", subject=ref)
    return opened(RelationForm(parent, session, start))

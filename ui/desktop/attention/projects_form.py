"""Settling a conflict by giving each side a project of its own."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.attention.settling import Sides, keep_both_in
from app.beliefs.directory import EntityView
from app.translation import tr
from ui.desktop.editors.form import Form
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Text, labelled, side_by_side
from ui.desktop.wording import shortened

_LONGEST_STATEMENT = 240
_EFFECT = tr(
    "Choose a project, type a new name, or leave it empty for Personal. This also decides which "
    "agents may read each."
)


class ProjectsForm(Form):
    def __init__(self, parent: QWidget, session: Session, sides: Sides) -> None:
        super().__init__(parent, session, tr("Where does each hold?"), width=600)
        both = sides.one, sides.other
        self._ids = sides.one.id, sides.other.id
        self.fields = [
            ProjectField(tr("Personal"), memory.project.name if memory.project else "")
            for memory in both
        ]
        cards = [Card(Label(shortened(memory.statement, _LONGEST_STATEMENT))) for memory in both]
        for card, field in zip(cards, self.fields, strict=True):
            field.line.setClearButtonEnabled(True)
            card.body.addStretch()
        self.body.addWidget(side_by_side(*cards))
        names = (tr("The first holds in"), tr("The second holds in"))
        self.body.addWidget(side_by_side(*map(labelled, names, self.fields)))
        self.body.addWidget(Label(_EFFECT, Text.MUTED))
        self.add_save_button(tr("Keep both"), self._save)
        self.fields[1].setFocus()
        self.load_entities(self._offer)

    def _offer(self, entities: Sequence[EntityView]) -> None:
        for field in self.fields:
            field.offer(entities)
        if not (line := self.fields[1].line).isModified():
            line.selectAll()

    def _save(self) -> None:
        vault, ids = self.session.vault, self._ids
        first, second = (field.name() or None for field in self.fields)
        self.commit(
            lambda _: keep_both_in(vault, *ids, (first, second)),
            lambda _: tr("Kept both, each in its own place."),
        )

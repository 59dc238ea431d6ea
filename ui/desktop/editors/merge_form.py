"""Choosing who or what a duplicate is merged into."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.directory import EntityView
from app.beliefs.entities import can_merge, merge_entities
from app.beliefs.name_filter import named_like
from app.translation import tr
from app.wording import memories
from ui.desktop.editors.form import Form, in_title, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Row, RowList, Text
from ui.desktop.wording import ENTITY_KINDS, ENTITY_WORDS, dotted

_ROWS_IN_VIEW = 5.5


class MergeForm(Form):
    def __init__(self, parent: QWidget, session: Session, entity: EntityView) -> None:
        super().__init__(parent, session, ENTITY_WORDS[entity.kind].merge_title, width=520)
        self._entity = entity
        self._candidates: list[EntityView] = []
        self._listed: list[EntityView] = []
        self.filter = QLineEdit(placeholderText=tr("Find by name"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Find by name"))
        self.list = RowList(tr("Merge into"))
        self.list.show_rows(_ROWS_IN_VIEW)
        self.outcome = Label()
        reversible = tr("No memory is reworded, and you can split it off again at any time.")
        for widget in (self.filter, self.list, self.outcome, Label(reversible, Text.MUTED)):
            self.body.addWidget(widget)
        self.save_button = self.add_save_button(tr("Merge"), self._merge)
        self.save_button.setEnabled(False)
        self.filter.textChanged.connect(self._narrow)
        self.list.selectionModel().selectionChanged.connect(self._describe)
        self.filter.setFocus()
        self.load_entities(self._offer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.focusWidget() is self.filter:
            self.list.setFocus()
            self.list.select_row(0)
        else:
            super().keyPressEvent(event)

    def _offer(self, entities: Sequence[EntityView]) -> None:
        own = self._entity
        others = [one for one in entities if one.id != own.id and can_merge(own.kind, one.kind)]
        self._candidates = sorted(others, key=lambda one: one.kind is not own.kind)
        self._narrow()

    def _narrow(self) -> None:
        typed = self.filter.text().strip()
        self._listed = named_like(self._candidates, typed)
        self.list.set_rows([_row(one) for one in self._listed])
        if typed and len(self._listed) == 1:
            self.list.select_row(0)
        self._describe()

    def _chosen(self) -> EntityView | None:
        selected = self.list.selectedIndexes()
        return self._listed[selected[0].row()] if selected else None

    def _describe(self) -> None:
        name, into = in_title(self._entity.name), self._chosen()
        self.save_button.setEnabled(into is not None)
        if into:
            self.outcome.setText(
                tr("Everything about {name} will show under {other}.", name=name, other=into.name)
            )
        elif self._listed:
            self.outcome.setText(tr("Choose the one that {name} is the same as.", name=name))
        elif self._candidates:
            self.outcome.setText(tr("No name matches."))
        else:
            self.outcome.setText(
                tr("There is nothing that {name} could be merged into.", name=name)
            )

    def _merge(self) -> None:
        session, entity = self.session, self._entity
        if into := self._chosen():
            self.commit(
                lambda _: merge_entities(session.vault, entity.id, into.id),
                lambda _: tr("Merged {name} into {other}.", name=entity.name, other=into.name),
            )


def _row(entity: EntityView) -> Row:
    facts = [ENTITY_KINDS[entity.kind], memories(entity.current)]
    if entity.aliases:
        facts.append(tr("also {names}", names=", ".join(entity.aliases)))
    return Row(entity.name, dotted(*facts), tr("Retired") if entity.retired else "")


def open_merge_entity(parent: QWidget, session: Session, entity: EntityView) -> MergeForm:
    return opened(MergeForm(parent, session, entity))

"""Adding or renaming a person, project, organisation or thing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.beliefs.change import Done
from app.beliefs.directory import EntityView
from app.beliefs.entities import add_entity, can_merge, rename_entity
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.editors.fields import Choice, TextBox
from ui.desktop.editors.form import NOTHING_CHANGED, Form, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Text, labelled
from ui.desktop.wording import ENTITY_KINDS, ENTITY_WORDS


class EntityForm(Form):
    # With the id of the new one.
    added = Signal(str)

    def __init__(
        self, parent: QWidget, session: Session, kind: EntityKind, entity: EntityView | None = None
    ) -> None:
        title = ENTITY_WORDS[kind].rename_title if entity else ENTITY_WORDS[kind].add_title
        super().__init__(parent, session, title, width=480)
        self._entity = entity
        self.name = QLineEdit(entity.name if entity else "")
        self.aliases = TextBox(
            "\n".join(entity.aliases if entity else ()),
            tr("Nicknames or short forms, one a line"),
            3,
            is_list=True,
        )
        # What it could be merged with is also what it can turn into.
        kinds = {other: words for other, words in ENTITY_KINDS.items() if can_merge(kind, other)}
        self.kind = Choice(kinds, kind)
        self.body.addWidget(labelled(tr("Name"), self.name))
        if len(kinds) > 1:
            self.body.addWidget(labelled(tr("Kind"), self.kind))
        self.body.addWidget(labelled(tr("Other names"), self.aliases))
        if entity:
            note = tr("The old name stays as another name. No memory is reworded.")
            self.body.addWidget(Label(note, Text.MUTED))
        self.save_button = self.add_save_button(tr("Save") if entity else tr("Add"), self._save)
        self.name.setFocus()
        self.name.selectAll()

    def saved(self, done: Done) -> None:
        if self._entity is None and done.entity_ids:
            self.added.emit(done.entity_ids[0])

    def _save(self) -> None:
        vault, entity = self.session.vault, self._entity
        name, kind = self.name.text(), self.kind.chosen()
        aliases = [line for line in self.aliases.text().splitlines() if line.strip()]
        if entity is None:
            self.commit(
                lambda _: add_entity(vault, name, kind, aliases),
                lambda _: tr("Added {name}.", name=name.strip()),
            )
        else:
            self.commit(
                lambda _: rename_entity(vault, entity.id, name, aliases, kind),
                lambda done: (
                    tr("Saved {name}.", name=name.strip()) if done.undo_step else NOTHING_CHANGED
                ),
            )


def open_add_entity(parent: QWidget, session: Session, kind: EntityKind) -> EntityForm:
    return opened(EntityForm(parent, session, kind))


def open_rename_entity(parent: QWidget, session: Session, entity: EntityView) -> EntityForm:
    return opened(EntityForm(parent, session, entity.kind, entity))

"""Answering a card about someone new with “never”."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.views import EntityLabel
from app.review.newcomers import reject_and_never_store
from app.translation import tr
from app.wording import memories
from ui.desktop.editors.form import Form, in_title, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Text


class NeverStoreForm(Form):
    def __init__(self, parent: QWidget, session: Session, person: EntityLabel) -> None:
        super().__init__(
            parent,
            session,
            tr("Never store anything about {name}?", name=in_title(person.name)),
            width=520,
        )
        self._person = person
        effect = tr(
            "Everything about them that waits in the inbox is rejected. From now on, whatever "
            "names them is refused before it is stored."
        )
        note = tr(
            "Their name and what you reject stay stored until you forget them. You can change your "
            "mind on their page."
        )
        self.body.addWidget(Label(effect))
        self.body.addWidget(Label(note, Text.MUTED))
        self.save_button = self.add_save_button(tr("Reject, and never store"), self._save)
        self.save_button.setFocus()

    def _save(self) -> None:
        vault, person = self.session.vault, self._person
        self.commit(
            partial(reject_and_never_store, vault, person.id),
            lambda done: tr(
                "Rejected {memories}. Nothing new that names {name} will be stored.",
                memories=memories(len(done.memory_ids)),
                name=person.name,
            ),
        )


def open_never_store(parent: QWidget, session: Session, person: EntityLabel) -> NeverStoreForm:
    return opened(NeverStoreForm(parent, session, person))

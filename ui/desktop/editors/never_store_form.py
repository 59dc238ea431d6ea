"""Answering a card about someone new with “never”."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.views import EntityLabel
from app.progress import Progress
from app.review.consent import set_consent
from app.review.inbox import reject
from app.search.browse import Selection, browse
from app.translation import tr
from app.vocabulary import Consent, Status
from app.wording import memories
from ui.desktop.editors.form import Form
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Text


class NeverStoreForm(Form):
    def __init__(self, parent: QWidget, session: Session, person: EntityLabel) -> None:
        super().__init__(
            parent, session, tr("Never store anything about {name}?", name=person.name), width=520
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

        def work(progress: Progress) -> Done:
            done = set_consent(vault, person.id, Consent.NEVER_STORE)
            waiting = browse(vault, Selection(entity_ids=(person.id,), status=Status.PENDING)).ids
            # These are two changes, of which the toast's Undo would take back only one.
            return replace(reject(vault, waiting, progress) if waiting else done, undo_step=None)

        self.commit(
            work,
            lambda done: tr(
                "Rejected {memories}. Nothing new that names {name} will be stored.",
                memories=memories(len(done.memory_ids)),
                name=person.name,
            ),
        )


def open_never_store(parent: QWidget, session: Session, person: EntityLabel) -> NeverStoreForm:
    form = NeverStoreForm(parent, session, person)
    form.open()
    return form

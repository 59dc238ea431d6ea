"""The line on a page that shows and changes a person's consent, or a project's folders."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from app.beliefs.directory import EntityView
from app.review.consent import CONSENT_WORDS, set_consent
from app.translation import tr
from app.vocabulary import Consent, EntityKind
from ui.desktop import editors
from ui.desktop.session import Session
from ui.desktop.widgets import Button, ElidedLabel, Kind, Text

_EFFECTS = {
    Consent.AGREED: tr("May be remembered: proposals about them are reviewed like any other"),
    Consent.NOT_ASKED: tr("Not asked: nothing about them is approved yet"),
    Consent.NEVER_STORE: tr("Never store: anything new that names them is refused"),
}
_MARKED = {
    Consent.AGREED: tr("Marked as “may be remembered”."),
    Consent.NOT_ASKED: tr("Marked as “not asked”."),
    Consent.NEVER_STORE: tr("Marked as “never store”."),
}
_NO_FOLDERS = tr("None. Add one, and agents working there use this project.")


def _consent(person: EntityView) -> str:
    approved_before = person.consent is Consent.NOT_ASKED and (person.current or person.retired)
    return (CONSENT_WORDS if approved_before else _EFFECTS)[person.consent]


class EntitySetting(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._entity: EntityView | None = None
        self.name = ElidedLabel("", Text.KEY)
        self.value = ElidedLabel()
        self.change_button = Button(tr("Change…"), Kind.LINK, on_click=self._change)
        self.consent_menu = QMenu(self)
        self.consent_menu.setAccessibleName(tr("Consent"))
        group = QActionGroup(self)
        self.consents = {one: self.consent_menu.addAction(CONSENT_WORDS[one]) for one in Consent}
        for consent, action in self.consents.items():
            action.setCheckable(True)
            group.addAction(action)
            action.triggered.connect(partial(self._set_consent, consent))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 6, 0, 0)
        row.setSpacing(10)
        for widget in (self.name, self.value, self.change_button):
            row.addWidget(widget)
        row.addStretch()
        self.hide()

    def show_entity(self, entity: EntityView | None) -> None:
        self._entity = entity
        if entity and entity.kind is EntityKind.PROJECT:
            self._say(tr("Folders"), ", ".join(entity.folders) or _NO_FOLDERS, tr("Change folders"))
        elif entity and entity.kind is EntityKind.PERSON and not entity.is_owner:
            self._say(tr("Consent"), _consent(entity), tr("Change consent"))
            self.consents[entity.consent].setChecked(True)
        else:
            self.value.clear()
            self.hide()

    def _say(self, name: str, value: str, change: str) -> None:
        self.name.setText(name)
        self.name.setFixedWidth(self.name.sizeHint().width())
        self.value.setText(value)
        self.change_button.setAccessibleName(change)
        self.change_button.setFixedWidth(self.change_button.sizeHint().width())
        self.show()

    def _change(self) -> None:
        entity, button = self._entity, self.change_button
        if entity and entity.kind is EntityKind.PROJECT:
            dialog = editors.open_folders(self.window(), self._session, entity)
            self._session.spare(dialog, entity.id)
        else:
            self.consent_menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _set_consent(self, consent: Consent) -> None:
        if (person := self._entity) and consent is not person.consent:
            vault, told = self._session.vault, _MARKED[consent]
            self._session.change(lambda _: set_consent(vault, person.id, consent), lambda _: told)

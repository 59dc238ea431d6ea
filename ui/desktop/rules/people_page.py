"""Who may be remembered, and who must never be."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.directory import EntityView, directory
from app.review.consent import CONSENT_WORDS, set_consent, set_consent_by_name
from app.translation import tr
from app.vocabulary import Consent, EntityKind
from ui.desktop.editors.name_fields import NameBox
from ui.desktop.rules.parts import Loader, Page, Rows, line, rule_off, switch
from ui.desktop.session import Session
from ui.desktop.widgets import Button, ElidedLabel, Label, Text

MOST_SHOWN = 50
_PURPOSE = tr(
    "Mark someone “Never store”, and anything new that names them is refused. A first or last name "
    "alone counts too, unless another known person shares it. Their name is kept, so that it can "
    "be recognised. What is stored already stays until you forget it."
)


def _said(consent: Consent, name: str) -> str:
    return {
        Consent.AGREED: tr("{name} may be remembered.", name=name),
        Consent.NOT_ASKED: tr("{name} now counts as someone new.", name=name),
        Consent.NEVER_STORE: tr("Nothing new that names {name} will be stored.", name=name),
    }[consent]


class PersonRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = ElidedLabel()
        self.switch = switch("", CONSENT_WORDS, Consent.NOT_ASKED)
        rule_off(self, line(self.name, self.switch))

    def show_person(self, person: EntityView) -> None:
        self.name.setText(person.name)
        self.switch.setAccessibleName(person.name)
        self.switch.choose(person.consent)


class PeoplePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._vault = vault = session.vault
        self._people: dict[str, EntityView] = {}
        self.name = NameBox(tr("A name, known or new"))
        self.name.setAccessibleName(tr("A person’s name"))
        self.buttons = [
            Button(CONSENT_WORDS[consent], on_click=partial(self._mark_typed, consent))
            for consent in (Consent.NEVER_STORE, Consent.AGREED)
        ]
        self.rows: Rows[PersonRow] = Rows(self.buttons[-1])
        self.footnote = Label("", Text.KEY)
        self.body.addWidget(Label(_PURPOSE))
        self.body.addLayout(line(self.name, *self.buttons))
        self.body.addWidget(self.rows)
        self.body.addWidget(self.footnote)
        self._enable_buttons()
        self._loader = Loader(session, self, lambda: directory(vault).entities, self._take)
        self.name.name_changed.connect(self._enable_buttons)
        self.name.name_changed.connect(self._show)
        session.erased.connect(self._drop_text)

    def _take(self, entities: Sequence[EntityView]) -> None:
        people = [one for one in entities if one.kind is EntityKind.PERSON and not one.is_owner]
        people.sort(key=lambda one: one.name.casefold())
        names = [one.name for one in people]
        if names != [one.name for one in self._people.values()]:
            self.name.set_names(names)
        self._people = {one.id: one for one in people}
        self._show()

    def _show(self) -> None:
        typed = self.name.name().casefold()
        # One who is on show stays, so that a slip of the switch can be taken back.
        listed = [
            one
            for one in self._people.values()
            if typed in one.name.casefold()
            and (one.consent is not Consent.NOT_ASKED or one.id in self.rows.by_id)
        ]
        listed.sort(key=lambda one: one.consent is not Consent.NEVER_STORE)
        self.rows.keep([one.id for one in listed[:MOST_SHOWN]], self._make_row)
        for person in listed[:MOST_SHOWN]:
            self.rows.by_id[person.id].show_person(person)
        if len(listed) > MOST_SHOWN:
            self.footnote.setText(
                tr("And {count:,} more. Type a name to find it.", count=len(listed) - MOST_SHOWN)
            )
        else:
            self.footnote.setText("" if listed or typed else tr("You have marked nobody yet."))

    def _enable_buttons(self) -> None:
        for button in self.buttons:
            button.setEnabled(bool(self.name.name()))

    def _drop_text(self) -> None:
        self._take(())
        self.name.line.setText("")
        self.footnote.clear()

    def _make_row(self, person_id: str) -> PersonRow:
        row = PersonRow()
        row.switch.activated.connect(lambda _: self._mark_listed(person_id))
        return row

    def _mark_listed(self, person_id: str) -> None:
        consent = self.rows.by_id[person_id].switch.chosen()
        work = partial(set_consent, self._vault, person_id, consent)
        self._save(work, self._people[person_id].name, consent)

    def _mark_typed(self, consent: Consent) -> None:
        name = self.name.name()
        self._save(partial(set_consent_by_name, self._vault, name, consent), name, consent)
        self.name.setFocus()
        self.name.line.setText("")

    def _save(self, mark: Callable[[], Done], name: str, consent: Consent) -> None:
        def work() -> tuple[str, int | None]:
            done = mark()
            return done.notice or _said(consent, name), done.undo_step

        self._loader.save(work)

"""Above the transcript: what the conversation is, how long it stays, and what can be done."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QVBoxLayout, QWidget

from app.beliefs.directory import EntityView
from app.conversations.filing import move_to_project, set_kept
from app.conversations.views import ConversationView
from app.dates import local_time
from app.forgetting.target import Target
from app.translation import tr
from app.vault import Vault
from app.wording import counted
from ui.desktop.conversations.model_button import ModelButton
from ui.desktop.conversations.suggesting import SuggestMore
from ui.desktop.forgetting import open_forget
from ui.desktop.session import Session
from ui.desktop.widgets import Button, ElidedLabel, FlowLayout, Kind, Label, Text, no_mnemonic
from ui.desktop.wording import PROGRAMS, dotted, sentence_case, shortened, when

_LONGEST_IN_A_MENU = 60


def menu_text(name: str) -> str:
    return no_mnemonic(shortened(name, _LONGEST_IN_A_MENU))


def facts_of(view: ConversationView, today: date) -> str:
    return dotted(
        PROGRAMS.get(view.format),
        view.project.name if view.project else tr("Personal"),
        sentence_case(when(local_time(view.dated_at), today)),
    )


def lifetime_of(view: ConversationView, today: date) -> str:
    if view.kept:
        return tr("It is kept whole until you forget it.")
    if view.expires_at is None:
        return tr("A memory rests on each of its messages, so they all stay.")
    due = view.expires_at.astimezone()
    if due.date() < today:
        return tr("Messages that no memory rests on are erased shortly.")
    return tr("Messages that no memory rests on are erased {day}.", day=when(due, today, on=True))


def _move(vault: Vault, view: ConversationView, project: EntityView | None) -> str:
    """Says what went along, and what did not."""
    moved = move_to_project(vault, [view.id], project.id if project else None)
    cards = counted(moved, "waiting suggestion")
    if project and moved:
        said = tr("Moved it to {name}, with {suggestions}.", name=project.name, suggestions=cards)
    elif project:
        said = tr("Moved it to {name}.", name=project.name)
    elif moved:
        said = tr("It is personal now, with {suggestions}.", suggestions=cards)
    else:
        said = tr("It is personal now.")
    others = tr("Its other memories stay where they are.")
    stay = others if moved else tr("Its memories stay where they are.")
    return f"{said} {stay}" if view.memories > moved else said


class Header(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._view: ConversationView | None = None
        self._projects: Sequence[EntityView] = ()
        self.title = ElidedLabel("", Text.HEADING)
        self.facts = ElidedLabel("", Text.MUTED)
        self.lifetime = Label("", Text.MUTED)
        self.keep = QCheckBox(tr("Keep whole conversation"))
        self.move_button = Button(tr("Move to"))
        self.move_menu = QMenu(self.move_button)
        self.move_menu.setAccessibleName(tr("Projects"))
        self.move_button.setMenu(self.move_menu)
        self.forget_button = Button(tr("Forget…"), Kind.DANGER_TEXT, on_click=self._forget)
        self.inbox_button = Button("", Kind.LINK, on_click=self._show_cards)
        self.suggest_button = SuggestMore(session, Kind.LINK)
        self.model_button = ModelButton(session, quiet=True)
        self._lay_out()
        self.keep.clicked.connect(self._set_kept)
        self.move_menu.aboutToShow.connect(self._offer_projects)

    def show_view(
        self, view: ConversationView, projects: Sequence[EntityView], today: date
    ) -> None:
        self._view, self._projects = view, projects
        self.title.setText(view.title)
        self.facts.setText(dotted(facts_of(view, today), counted(view.messages, "message")))
        self.lifetime.setText(lifetime_of(view, today))
        self.keep.setChecked(view.kept)
        self.move_button.setVisible(bool(projects))
        self.inbox_button.setText(tr("{count:,} in the inbox", count=view.waiting))
        self.inbox_button.setVisible(view.waiting > 0)
        self.suggest_button.conversation_id = view.id
        self.suggest_button.setVisible(view.held_back > 0)
        self.model_button.set_conversation(view.id)

    def clear(self) -> None:
        self._view, self._projects = None, ()
        self.move_menu.close()
        self.move_menu.clear()
        for label in (self.title, self.facts, self.lifetime):
            label.clear()

    def _lay_out(self) -> None:
        names = QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(self.title)
        names.addWidget(self.facts)
        top = QHBoxLayout()
        top.setSpacing(8)
        top.addLayout(names, 1)
        top.addWidget(self.move_button)
        top.addWidget(self.forget_button)
        offers = FlowLayout(spacing=8)
        for offer in (self.keep, self.inbox_button, self.suggest_button, self.model_button):
            offer.setMinimumHeight(self.keep.sizeHint().height())
            offers.addWidget(offer)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 14, 20, 8)
        column.setSpacing(4)
        column.addLayout(top)
        column.addSpacing(2)
        column.addWidget(self.lifetime)
        column.addLayout(offers)

    def _show_cards(self) -> None:
        if self._view:
            self._session.cards_requested.emit(self._view.id)

    def _set_kept(self, kept: bool) -> None:
        if view := self._view:
            session = self._session
            session.work(
                lambda _: set_kept(session.vault, [view.id], kept=kept),
                lambda _: session.changed.emit(),
            )

    def _offer_projects(self) -> None:
        self.move_menu.clear()
        here = self._view.project.id if self._view and self._view.project else None
        for project in (None, *self._projects):
            name = project.name if project else tr("No project: personal")
            action = self.move_menu.addAction(menu_text(name))
            action.setEnabled((project and project.id) != here)
            action.triggered.connect(lambda _=False, chosen=project: self._move(chosen))

    def _move(self, project: EntityView | None) -> None:
        if view := self._view:
            session = self._session
            session.work(lambda _: _move(session.vault, view, project), session.report_change)

    def _forget(self) -> None:
        if self._view:
            open_forget(self.window(), self._session, Target(conversation_ids=(self._view.id,)))

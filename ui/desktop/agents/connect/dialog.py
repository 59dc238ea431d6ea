"""Leads from choosing a program to a tested connection."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.agents import setting_up
from app.agents.availability.keychain import keychain_problem
from app.agents.availability.restart import Availability, availability
from app.agents.clients.catalogue import find_program
from app.agents.clients.settings_file import SettingsError
from app.agents.clients.status import ClientStatus, client_statuses
from app.agents.connecting import Connection, ManualConnection, connect
from app.agents.registry import Access, AgentView
from app.agents.setting_up import Outlook, Wish
from app.beliefs.directory import EntityView
from app.errors import MemlensError
from app.progress import Progress
from app.translation import tr
from app.vocabulary import Client
from ui.desktop.agents.access_form import read_projects
from ui.desktop.agents.connect.result import Result
from ui.desktop.agents.connect.steps import AccessStep, ChangeStep, OffersStep, ProgramStep
from ui.desktop.agents.words import NOT_IN_DEMO
from ui.desktop.brief.copying import copy_brief_offer, open_copy_brief
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Dialog, Kind, Label, Text, clear_layout

T = TypeVar("T")


def open_connect(
    parent: QWidget,
    session: Session,
    again: AgentView | None = None,
    *,
    client: Client | None = None,
) -> Dialog:
    """`again` is an agent that the vault knows already, and `client` a program to begin with."""
    if session.demo:
        dialog = Dialog(parent, tr("Connect a program in your own vault"))
        dialog.body.addWidget(Label(NOT_IN_DEMO))
        dialog.add_button(tr("Close"), dialog.reject, default=True)
    else:
        dialog = ConnectDialog(parent, session, again, client)
    dialog.open()
    return dialog


class ConnectDialog(Dialog):
    # With the agent's id, before the session hears of the change.
    connected = Signal(str)

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        again: AgentView | None,
        client: Client | None = None,
    ) -> None:
        super().__init__(parent, tr("Connect a program"), width=760)
        self._session, self._again, self._client = session, again, client
        self._wish: Wish | None = None
        self._outlook = Outlook()
        self.agent_id: str | None = None
        self.program, self.access = ProgramStep(), AccessStep()
        self.offers, self.change = OffersStep(), ChangeStep()
        self._steps: list[QWidget] = [self.program, self.access, self.offers, self.change]
        self._at = 0
        self._counter = Label("", Text.MUTED)
        self.add_above_title(self._counter)
        for step in self._steps:
            self.body.addWidget(step)
        instead = Button(tr("Copy my brief…"), Kind.LINK, icon="copy", on_click=self._copy_brief)
        self.program.column.addWidget(copy_brief_offer(instead))
        self.cancel_button = self.add_button(tr("Cancel"), self.reject)
        self.back_button = self.add_button(tr("Back"), lambda: self._go(self._at - 1))
        self.retry_button = self.add_button(tr("Try again"), self._retry)
        self.next_button = self.add_button(tr("Next"), self._next, Kind.PRIMARY, default=True)
        self.program.list.doubleClicked.connect(self._next)
        self._go(0)
        vault = session.vault
        self.run_job(
            session.jobs,
            tr("Looking for programs"),
            lambda _: (client_statuses(vault.folder.path), read_projects(vault)),
            lambda found: self._begin(*found),
            lambda _: self.next_button.setEnabled(False),
            lane=Lane.READ,
            cancellable=False,
        )

    def _begin(self, statuses: list[ClientStatus], projects: list[EntityView]) -> None:
        self.program.offer(statuses)
        self.access.form.offer(projects)
        self.program.setFocus()
        if again := self._again:
            alike = (one.client for one in statuses if one.label == again.name)
            self.program.choose(again.client or next(alike, None))
            if again.client:
                self._next()
        elif self._client:
            self.program.choose(self._client)

    def _go(self, position: int) -> None:
        self._at = position
        step, wish = self._steps[position], self._wish
        self.title.setText(self._title_of(step))
        self._counter.setText(
            tr("Step {position} of {count}", position=position + 1, count=len(self._steps))
        )
        for other in self._steps:
            other.setVisible(other is step)
        last, outlook = step is self.change, self._outlook
        verb = tr("Connect") if outlook.plan else tr("Set it up by hand")
        self.next_button.setText(verb if last else tr("Next"))
        self.back_button.setVisible(position > 0)
        self.retry_button.setVisible(last and outlook.problem is not None)
        self.show_error("")
        field = self.access.form if wish and wish.name else self.access.name
        (self.program, field, self.next_button, self.next_button)[position].setFocus()
        self.centre()

    def _title_of(self, step: QWidget) -> str:
        wish = self._wished()
        if step is self.program:
            return tr("Which program do you want to connect?")
        if step is self.access and wish.client:
            return tr("What may {program} read?", program=find_program(wish.client).label)
        if step is self.access:
            return tr("What may the program read?")
        if step is self.offers and self.offers.offers_hooks:
            return tr("Three things that can save you effort")
        if step is self.offers:
            return tr("Two things that can save you effort")
        return tr("Connect {name}", name=wish.name)

    def _copy_brief(self) -> None:
        if window := self.parentWidget():
            self.reject()
            open_copy_brief(window, self._session)

    def _read(self, stage: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.run_job(self._session.jobs, stage, lambda _: work(), then, lane=Lane.READ)

    def _next(self) -> None:
        if self.agent_id:
            self.accept()
        elif not self.progress.running:
            (self._take_program, self._take_access, self._look_ahead, self._connect)[self._at]()

    def _retry(self) -> None:
        if self.agent_id:
            self.outcome.test()
        else:
            self._look_ahead()

    def _wished(self) -> Wish:
        wish = self._wish or Wish(None, "", Access())
        name, access = self.access.name.text().strip(), self.access.form.access()
        return replace(wish, name=name, access=access, hooks=self.offers.hooks.box.isChecked())

    def _take_program(self) -> None:
        vault, client = self._session.vault, self.program.client()
        name = self._again.name if self._again else ""

        def show(wish: Wish) -> None:
            self._wish = wish
            self.access.show_wish(wish)
            self._go(1)

        if self._wish and self._wish.client is client:
            self._go(1)
        else:
            self._read(tr("Reading"), lambda: setting_up.usual_wish(vault, client, name), show)

    def _take_access(self) -> None:
        vault, wish = self._session.vault, self._wished()
        if not wish.name:
            self.show_error(tr("Give it a name, by which you will know it in the inbox."))
            self.access.ask_for_name()
            return

        def look() -> tuple[Outlook, str | None, Availability]:
            outlook = setting_up.look_ahead(vault, wish)
            return outlook, keychain_problem(), availability(vault.folder.path)

        def show(outlook: Outlook, problem: str | None, state: Availability) -> None:
            self._wish = wish
            possible = bool(outlook.plan and outlook.plan.hooks)
            self.offers.offer_hooks(possible=possible, may_propose=wish.access.may_propose)
            self.offers.offer_availability(state, problem)
            self.offers.offer_promotion(
                may_propose=wish.access.may_propose, promoted=outlook.promoted
            )
            self._go(2)

        self.run_job(
            self._session.jobs,
            tr("Looking for a keychain"),
            lambda _: look(),
            lambda found: show(*found),
            lambda _: self.access.ask_for_name(),
            lane=Lane.READ,
        )

    def _look_ahead(self) -> None:
        """Read anew and late, as a running program keeps writing to its settings."""
        vault, wish = self._session.vault, self._wished()
        self._read(
            tr("Reading its settings"), lambda: setting_up.look_ahead(vault, wish), self._review
        )

    def _review(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self.change.show_outlook(self._wished(), outlook, self.offers.accepted())
        self._go(3)

    def _connect(self) -> None:
        vault, wish = self._session.vault, self._wished()
        plan, accepted = self._outlook.plan, self.offers.accepted()

        def work(progress: Progress) -> tuple[Connection | ManualConnection, list[str]]:
            done = connect(vault, plan) if plan else setting_up.set_up_by_hand(vault, wish)
            return done, setting_up.keep_offers(vault, done.agent_id, accepted, progress)

        def fail(error: MemlensError) -> None:
            if isinstance(error, SettingsError):
                problem = str(error)
                self._read(
                    tr("Reading"),
                    lambda: setting_up.by_hand_outlook(vault, wish, problem),
                    self._review,
                )

        self.run_job(
            self._session.jobs,
            tr("Connecting"),
            work,
            lambda found: self._finish(*found),
            fail,
            cancellable=False,
        )

    def _finish(self, done: Connection | ManualConnection, problems: list[str]) -> None:
        plan, self.agent_id = self._outlook.plan, done.agent_id
        # With the steps gone it shows no project's name, and an erasure need not cost the token.
        clear_layout(self.body)
        self._session.spare(self)
        self.outcome = Result(self._session, problems)
        self.body.addWidget(self.outcome)
        for widget in (self._counter, self.cancel_button, self.back_button):
            widget.hide()
        self.retry_button.setText(tr("Test again"))
        self.retry_button.show()
        self.next_button.setText(tr("Done"))
        if isinstance(done, ManualConnection):
            self.title.setText(tr("Paste this into {name}", name=done.name))
            self.outcome.show_snippet(done)
            self.outcome.snippet.copy_button.setFocus()
        elif plan:
            self.title.setText(tr("{name} is set up", name=done.name))
            self.outcome.show_connection(done, plan.program, plan.hooks)
            self.next_button.setFocus()
        self.centre()
        self.connected.emit(done.agent_id)
        self._session.changed.emit()

"""Whether memory stays available after a restart, and the switches for it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.agents.availability import restart
from app.agents.availability.keychain import keychain_problem
from app.agents.availability.restart import Availability
from app.translation import tr
from ui.desktop.agents.words import NOT_IN_DEMO
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Dialog, Kind, Label, Option, Text, column_in, in_a_row

LOGIN = tr("Start Memlens when I log in")
_OFF = tr("Agents cannot recall until you open Memlens and unlock it.")


class AvailabilityNote(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self.text = Label(NOT_IN_DEMO if session.demo else "", Text.MUTED)
        column = column_in(self, 2)
        column.setContentsMargins(20, 10, 20, 14)
        if not session.demo:
            link = Button(tr("Change…"), Kind.LINK, on_click=self._change)
            link.setAccessibleName(tr("Change what happens after a restart"))
            column.addWidget(in_a_row(Label(tr("After a restart"), Text.SECTION), link))
            session.changed.connect(self._reload)
            self._reload()
        column.addWidget(self.text)

    def _reload(self) -> None:
        path = self._session.vault.folder.path
        self._reader.run(lambda _: restart.availability(path), self._show)

    def _show(self, state: Availability) -> None:
        self.text.setText(state.description if state.keychain or state.login else _OFF)

    def _change(self) -> None:
        dialog = AvailabilityDialog(self.window(), self._session)
        self._session.spare(dialog)
        dialog.open()


class AvailabilityDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, restart.OFFER)
        self._session = session
        self.login = Option(LOGIN)
        self.keychain = Option(tr("Unlock it with a key kept in my keychain"), restart.RISK)
        self.effect = Label()
        for widget in (self.login, self.keychain, self.effect):
            self.body.addWidget(widget)
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Save"), self._save, Kind.PRIMARY, default=True)
        for option in (self.login, self.keychain):
            option.box.toggled.connect(self._say_effect)
        path = session.vault.folder.path
        self.run_job(
            session.jobs,
            tr("Looking for a keychain"),
            lambda _: (restart.availability(path), keychain_problem()),
            lambda found: self._show(*found),
            lambda _: self.done(0),
            lane=Lane.READ,
        )

    def _show(self, state: Availability, problem: str | None) -> None:
        self.login.box.setChecked(state.login)
        self.login.explain(tr("Through {place}", place=state.login_entry))
        self.keychain.box.setChecked(state.keychain)
        if problem:
            self.keychain.explain(problem)
            # Switching it off must stay possible.
            self.keychain.box.setEnabled(state.keychain)
        self._say_effect()
        self.login.box.setFocus()

    def _wanted(self) -> Availability:
        return Availability(self.keychain.box.isChecked(), self.login.box.isChecked(), "")

    def _say_effect(self) -> None:
        self.effect.setText(self._wanted().description)

    def _save(self) -> None:
        session, wanted = self._session, self._wanted()
        switch = partial(
            restart.set_availability, session.vault, keychain=wanted.keychain, login=wanted.login
        )

        def finish(state: Availability) -> None:
            self.accept()
            session.report_change(tr("Saved. {description}", description=state.description))

        # One of the two may have been switched before the other failed.
        self.run_job(session.jobs, tr("Saving"), switch, finish, lambda _: session.changed.emit())

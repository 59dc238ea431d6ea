"""Asking for an agent's new name, and before it loses its access or its token."""

from PySide6.QtWidgets import QLineEdit, QWidget

from app import wording
from app.agents.connecting import ManualConnection
from app.agents.disconnecting import (
    Disconnection,
    DisconnectionPlan,
    disconnect,
    plan_disconnection,
)
from app.agents.registry import AgentView, rename_agent, revoke_agent
from app.agents.setting_up import renew_by_hand
from app.translation import tr
from app.vocabulary import Client
from ui.desktop.agents.text_box import TextBox
from ui.desktop.agents.verdict import Snippet
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Confirmation as Confirmation
from ui.desktop.widgets import Dialog, Kind, Label, Notice, Text, labelled

_WHAT_STAYS = tr(
    "Its log and what it proposed stay. What it has already read is beyond the reach of Memlens."
)


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, agent: AgentView) -> None:
        super().__init__(parent, tr("Rename this agent"), width=440)
        self._session, self._agent = session, agent
        self.name = QLineEdit(agent.name)
        self.body.addWidget(labelled(tr("Name"), self.name))
        self.body.addWidget(
            Label(tr("Its token, its access and its log stay as they are."), Text.MUTED)
        )
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Rename"), self._rename, Kind.PRIMARY, default=True)
        self.name.selectAll()
        self.name.setFocus()

    def _rename(self) -> None:
        session, agent, name = self._session, self._agent, self.name.text()

        def finish(_: None) -> None:
            self.accept()
            session.report_change(tr("Renamed the agent."))

        self.run_job(
            session.jobs,
            tr("Renaming"),
            lambda _: rename_agent(session.vault, agent.id, name),
            finish,
            cancellable=False,
        )


class RevokeDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, agent: AgentView) -> None:
        text = tr(
            "This takes effect on its next call: its token never works again, and its access and "
            "its rules are removed. To stop it only for a while, pause it instead."
        )
        super().__init__(
            parent, tr("Revoke {name}?", name=agent.name), text, tr("Revoke"), self._revoke
        )
        self._session, self._agent = session, agent
        self.body.addWidget(Label(_WHAT_STAYS, Text.KEY))

    def _revoke(self) -> None:
        session, agent = self._session, self._agent

        def finish(_: None) -> None:
            self.accept()
            session.report_change(
                tr("Revoked {name}. Its next call is turned away.", name=agent.name)
            )

        self.run_job(
            session.jobs,
            tr("Revoking"),
            lambda _: revoke_agent(session.vault, agent.id),
            finish,
            cancellable=False,
        )


class NewTokenDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, agent: AgentView) -> None:
        text = tr(
            "Its old token stops working at once, so it has no access until you paste the new one "
            "into its settings. What it may read stays the same."
        )
        title = tr("Give {name} a new token?", name=agent.name)
        super().__init__(parent, title, text, tr("Replace the token"), self._renew)
        self._session, self._agent = session, agent
        session.spare(self)

    def _renew(self) -> None:
        session, agent = self._session, self._agent
        self.run_job(
            session.jobs,
            tr("Making a token"),
            lambda _: renew_by_hand(session.vault, agent),
            self._show,
            cancellable=False,
        )

    def _show(self, made: ManualConnection) -> None:
        self.snippet = Snippet(made)
        self.conclude(tr("The new token of {name}", name=made.name), self.snippet)
        self.snippet.copy_button.setFocus()
        self._session.changed.emit()


class DisconnectDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, name: str, client: Client) -> None:
        super().__init__(
            parent, tr("Disconnect {name}?", name=name), "", tr("Disconnect"), self._disconnect
        )
        self._session = session
        self._plan: DisconnectionPlan | None = None
        self.confirm_button.setEnabled(False)
        self.run_job(
            session.jobs,
            tr("Reading its settings"),
            lambda _: plan_disconnection(session.vault, client),
            self._show,
            lane=Lane.READ,
        )

    def _show(self, plan: DisconnectionPlan) -> None:
        self._plan = plan
        names = wording.listed([agent.name for agent in plan.revokes])
        revoked = tr("{names} will be revoked, which takes effect on its next call.", names=names)
        self.text.setText(f"{revoked} {_WHAT_STAYS}" if names else _WHAT_STAYS)
        if plan.change:
            self.change = TextBox(tr("The change to its settings"))
            self.change.show_change(plan.change.diff)
            self.body.addWidget(
                Label(tr("Taken out of {file}", file=plan.program.file), Text.SECTION)
            )
            self.body.addWidget(self.change)
            self.body.addWidget(Label(plan.change.summary, Text.MUTED))
        if plan.hooks:
            self.hooks_change = TextBox(tr("The change to its hooks"), most_lines=7)
            self.hooks_change.show_change(plan.hooks.diff)
            self.body.addWidget(
                Label(tr("Hooks taken out of {path}", path=plan.hooks.file.path), Text.SECTION)
            )
            self.body.addWidget(self.hooks_change)
        if plan.problem:
            self.body.addWidget(Notice(tr("Its settings cannot be changed"), plan.problem))
        self.confirm_button.setEnabled(True)
        self.cancel_button.setFocus()
        self.centre()

    def _disconnect(self) -> None:
        if plan := self._plan:
            vault = self._session.vault
            self.run_job(
                self._session.jobs,
                tr("Disconnecting"),
                lambda _: disconnect(vault, plan),
                lambda done: self._finish(plan, done),
                cancellable=False,
            )

    def _finish(self, plan: DisconnectionPlan, done: Disconnection) -> None:
        program = plan.program
        if done.problem:
            self.conclude(
                tr("Its access has ended"), Notice(tr("Its settings are as before"), done.problem)
            )
            self._session.changed.emit()
        else:
            self.accept()
            self._session.report_change(
                tr(
                    "Disconnected {program}. {advice}",
                    program=program.label,
                    advice=program.restart,
                )
            )

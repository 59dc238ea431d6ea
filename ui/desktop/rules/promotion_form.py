"""Adds a rule that keeps proposals without asking."""

from PySide6.QtWidgets import QComboBox, QWidget

from app.agents.registry import AgentView, list_agents
from app.beliefs.directory import Directory, directory
from app.review.promotion import WHAT_STILL_WAITS, PromotionView, add_promotion_rule
from app.translation import tr
from app.vocabulary import EntityKind, Kind
from ui.desktop.editors.fields import Choice
from ui.desktop.editors.form import Form
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Notice, Text, labelled, side_by_side
from ui.desktop.wording import KINDS

_KINDS: dict[Kind | None, str] = {None: tr("Any kind")}
_KINDS.update(KINDS.items())


class PromotionForm(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Keep without asking"))
        self._agent_ids: list[str] = []
        self.agent, self.project = QComboBox(), QComboBox()
        for box in (self.agent, self.project):
            # A long name must not widen the dialog.
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.kind = Choice(_KINDS, None)
        self.no_agent = Notice()
        self.body.addWidget(self.no_agent)
        self.body.addWidget(labelled(tr("From this agent"), self.agent))
        self.body.addWidget(
            side_by_side(labelled(tr("Kind"), self.kind), labelled(tr("Project"), self.project))
        )
        self.body.addWidget(Label(WHAT_STILL_WAITS, Text.KEY))
        self.save_button = self.add_save_button(tr("Add the rule"), self._save)
        self.save_button.setEnabled(False)
        vault = session.vault
        session.jobs.run(
            lambda _: (list_agents(vault), directory(vault)),
            self._offer,
            owner=self,
            lane=Lane.READ,
        )

    def _offer(self, found: tuple[list[AgentView], Directory]) -> None:
        agents = [one for one in found[0] if one.state.can_call]
        self._agent_ids = [one.id for one in agents]
        self.agent.addItems([one.name for one in agents])
        projects = [one for one in found[1].entities if one.kind is EntityKind.PROJECT]
        self.project.addItems(
            [tr("Any project, or none"), *(p.name for p in projects if not p.retired)]
        )
        for control in (self.agent, self.kind, self.project, self.save_button):
            control.setEnabled(bool(agents))
        if not agents:
            self.no_agent.say(
                tr("No agent is connected yet"), tr("Connect one under Agents first.")
            )

    def _save(self) -> None:
        session, kind = self.session, self.kind.chosen()
        agent_id = self._agent_ids[self.agent.currentIndex()]
        project = self.project.currentText() if self.project.currentIndex() else None

        def report(rule: PromotionView) -> None:
            self.accept()
            session.report_change(tr("Added the rule “{sentence}”.", sentence=rule.sentence))

        self.run_job(
            session.jobs,
            tr("Saving…"),
            lambda _: add_promotion_rule(session.vault, agent_id, kind, project),
            report,
            cancellable=False,
        )

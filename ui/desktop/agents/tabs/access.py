"""An agent's grant, and the rules that keep its proposals without asking."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from app.agents.connecting import access_in_words
from app.agents.registry import AgentState, AgentView, set_access
from app.beliefs.directory import EntityView
from app.review import promotion
from app.review.promotion import PromotionView
from ui.desktop.agents.access_form import AccessForm, read_projects
from ui.desktop.agents.parts import MARGIN, LiveColumn, Option, Sheet, in_a_row
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, Kind, Label, Text, stacked

_REVOKED = "It was revoked, so it may read nothing. Connect it again to give it access."


class _Switch(NamedTuple):
    # None for the rule that is offered while there is none.
    rule_id: str | None
    sentence: str


class AccessTab(Tab):
    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__(session, agent)
        self._saved = agent.access
        self.form = AccessForm()
        self.form.show_access(agent.access)
        self.rules = LiveColumn[_Switch](self._rule_switch, spacing=2)
        self._settings = stacked(
            Label("What it may read and do", Text.SECTION),
            self.form,
            Divider(faint=True),
            Label("Its rules", Text.SECTION),
            self.rules,
            Label(
                f"{promotion.WHAT_STILL_WAITS} A rule is switched at once, without saving.",
                Text.MUTED,
            ),
        )
        self._revoked = Label(_REVOKED, Text.KEY)
        self.status = Label("", Text.STRONG)
        self.discard_button = Button("Discard", on_click=self._discard)
        self.save_button = Button("Save", Kind.PRIMARY, on_click=self._save)
        row = in_a_row(self.status, self.discard_button, self.save_button)
        row.setContentsMargins(MARGIN, 10, MARGIN, 10)
        self._bar = stacked(Divider(), row, spacing=0)
        self.column.addWidget(Sheet("Access", self.failure, self._revoked, self._settings), 1)
        self.column.addWidget(self._bar)
        self.form.edited.connect(self._show_state)
        self._show_state()

    @property
    def unsaved(self) -> bool:
        return self.agent.state is not AgentState.REVOKED and self.form.access() != self._saved

    def reload(self) -> None:
        if self.agent.access != self._saved:
            if not self.unsaved:
                self.form.show_access(self.agent.access)
            self._saved = self.agent.access
        self._show_state()
        vault = self.session.vault
        self.read(
            lambda: (read_projects(vault), promotion.promotion_rules(vault)),
            lambda found: self._show(*found),
        )

    def _show(self, projects: list[EntityView], rules: list[PromotionView]) -> None:
        self.form.offer(projects)
        own = {
            _Switch(rule.id, rule.sentence): rule.enabled
            for rule in rules
            if rule.agent_id == self.agent.id
        } or {_Switch(None, promotion.SUGGESTED): False}
        had_focus = self.rules.isAncestorOf(self.window().focusWidget() or self)
        self.rules.show_items(list(own))
        for option, enabled in zip(self.rules.widgets.values(), own.values(), strict=True):
            if isinstance(option, Option):
                with QSignalBlocker(option.box):
                    option.box.setChecked(enabled)
        if had_focus and not self.rules.isAncestorOf(self.window().focusWidget() or self):
            next(iter(self.rules.widgets.values())).setFocus()

    def _show_state(self) -> None:
        revoked, unsaved = self.agent.state is AgentState.REVOKED, self.unsaved
        self._revoked.setVisible(revoked)
        self._settings.setVisible(not revoked)
        self.status.setText(f"Not saved yet. {access_in_words(self.form.access())}" * unsaved)
        if not unsaved and self._bar.isAncestorOf(self.window().focusWidget() or self):
            self.form.setFocus()
        self._bar.setVisible(unsaved)

    def _discard(self) -> None:
        self.form.show_access(self._saved)
        self._show_state()

    def _save(self) -> None:
        session, agent, access = self.session, self.agent, self.form.access()
        said = f"Saved. From its next call, {agent.name} may read {access.in_words()}."

        def finish(_: None) -> None:
            # The vault may spell or order the projects otherwise, and the form then follows it.
            if isValid(self):
                self._saved = access
            session.report_change(said)

        session.work(lambda _: set_access(session.vault, agent.id, access), finish)

    def _rule_switch(self, switch: _Switch) -> QWidget:
        option = Option(switch.sentence)
        option.box.toggled.connect(lambda on: self._switch(switch.rule_id, on))
        return option

    def _switch(self, rule_id: str | None, on: bool) -> None:
        session, agent = self.session, self.agent
        vault = session.vault

        def switch() -> None:
            id_ = rule_id or promotion.add_promotion_rule(vault, agent.id).id
            promotion.switch_promotion_rule(vault, id_, enabled=on)

        said = "The rule is on." if on else "The rule is off. What it kept so far stays."
        session.work(lambda _: switch(), lambda _: session.report_change(said))

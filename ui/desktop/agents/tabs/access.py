"""An agent's grant, and the rules that keep its proposals without asking."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QSignalBlocker
from PySide6.QtWidgets import QWidget

from app.agents.connecting import access_in_words
from app.agents.registry import AgentState, AgentView, set_access
from app.beliefs.directory import EntityView
from app.review import promotion
from app.review.promotion import PromotionView
from app.translation import tr
from ui.desktop.agents.access_form import AccessForm, read_projects
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.session import Session
from ui.desktop.widgets import Divider, Label, LiveColumn, Option, Sheet, Text, stacked

_REVOKED = tr("It was revoked, so it may read nothing. Connect it again to give it access.")


class _Switch(NamedTuple):
    # None for the rule that is offered while there is none.
    rule_id: str | None
    sentence: str


class AccessTab(Tab):
    """Every tick applies at once, so the boxes never show what is not so."""

    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__(session, agent)
        self._changes_under_way = 0
        self.form = AccessForm(every_row=True)
        self.form.show_access(agent.access)
        self.rules = LiveColumn[_Switch](self._rule_switch, spacing=2)
        self._settings = stacked(
            Label(tr("What it may read and do"), Text.SECTION),
            self.form,
            Divider(faint=True),
            Label(tr("Its rules"), Text.SECTION),
            self.rules,
            Label(promotion.WHAT_STILL_WAITS, Text.MUTED),
        )
        self._revoked = Label(_REVOKED, Text.KEY)
        self.sheet = Sheet(tr("Access"), self.failure, self._revoked, self._settings)
        self.column.addWidget(self.sheet, 1)
        self.form.edited.connect(self._apply)
        self.form.projects.selectionModel().currentChanged.connect(self._follow_cursor)
        self._show_state()

    def reload(self) -> None:
        # Otherwise a box would spring back, and the next tick would store it that way.
        if not self._changes_under_way and self.form.access() != self.agent.access:
            self.form.show_access(self.agent.access)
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
        revoked = self.agent.state is AgentState.REVOKED
        self._revoked.setVisible(revoked)
        self._settings.setVisible(not revoked)

    def _follow_cursor(self, index: QModelIndex) -> None:
        view, content = self.form.projects, self.sheet.widget()
        if content and index.isValid() and view.hasFocus():
            row = view.visualRect(index)
            self.sheet.ensureVisible(0, view.mapTo(content, row.center()).y(), 0, row.height() // 2)

    def _apply(self) -> None:
        session, agent, access = self.session, self.agent, self.form.access()

        def end() -> None:
            self._changes_under_way -= 1

        def report(_: None) -> None:
            self.agent = replace(self.agent, access=access)
            said = tr("Changed for {name}.", name=agent.name)
            session.report_change(f"{said} {access_in_words(access)}")

        self._changes_under_way += 1
        session.work(lambda _: set_access(session.vault, agent.id, access), report, end)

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

        said = tr("The rule is on.") if on else tr("The rule is off. What it kept so far stays.")
        session.work(lambda _: switch(), lambda _: session.report_change(said))

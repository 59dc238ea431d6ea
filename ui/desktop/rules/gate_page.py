"""Each rule in plain words with its switch, under a sentence to try."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.review.inbox import inbox_counts
from app.review.lapses import SET_ASIDE_DAYS
from app.review.rules import (
    PASSING_RULES,
    RULES,
    SETTING_WORDS,
    RuleView,
    list_rules,
    refusals_in_words,
    set_rule,
)
from app.translation import tr
from app.vocabulary import Action, Rule
from app.wording import counted
from ui.desktop.rules.parts import Loader, Page, line, rule_off, switch
from ui.desktop.rules.trying import SentenceTrial
from ui.desktop.session import Session
from ui.desktop.theme import colour
from ui.desktop.widgets import Card, Chip, Divider, Label, Text, Tone, stacked

_PASSING = list(PASSING_RULES.values())
_GROUPS = (
    (
        tr("Privacy"),
        tr(
            "What is refused is never stored. “Ask me” puts it in your inbox, flagged. “Allow” "
            "treats it like any other proposal. In an import of memories, such things wait for you "
            "rather than being refused. In conversations they are blanked."
        ),
        [rule for rule in RULES if rule not in _PASSING],
    ),
    (
        tr("Passing things"),
        tr(
            "What is set aside stays out of your way, and can be brought back from the inbox for "
            "{days}.",
            days=counted(SET_ASIDE_DAYS, "day"),
        ),
        _PASSING,
    ),
)
_INSET = 10


class RuleRow(QWidget):
    def __init__(self, rule: Rule) -> None:
        super().__init__()
        text = RULES[rule]
        words = {setting: SETTING_WORDS[setting] for setting in text.choices}
        self.switch = switch(text.title, words, text.default)
        self.switch.setAccessibleDescription(text.explanation)
        # Until the owner's own setting has been read.
        self.switch.setEnabled(False)
        self.mark = Chip(tr("Matches your sentence"), Tone.ACCENT)
        labels = [Label(text.title, Text.STRONG), Label(text.explanation)]
        if text.example:
            labels.append(
                Label(tr("Such as “{example}”", example=text.example), Text.MUTED, selectable=True)
            )
        content = line(stacked(*labels, spacing=1), self.mark, self.switch)
        rule_off(self, content)
        content.setContentsMargins(_INSET, 8, _INSET, 8)
        self.mark.hide()

    @property
    def marked(self) -> bool:
        return not self.mark.isHidden()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.marked:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), colour("selected_row"))
                painter.fillRect(QRect(0, 0, 3, self.height()), colour("accent"))


class GatePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._vault = vault = session.vault
        self.trial = SentenceTrial(session)
        self.refusals = Label(" ")
        self.rows = {rule: RuleRow(rule) for rule in RULES}
        self._page = Page()
        self._page.body.addWidget(Card(Label(tr("Refused this week"), Text.SECTION), self.refusals))
        for heading, sentence, rules in _GROUPS:
            self._page.body.addSpacing(6)
            self._page.body.addWidget(
                stacked(Label(heading, Text.HEADING), Label(sentence, Text.MUTED), spacing=2)
            )
            self._page.body.addWidget(stacked(*(self.rows[rule] for rule in rules), spacing=0))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.trial)
        column.addWidget(Divider())
        column.addWidget(self._page, 1)
        self.setFocusProxy(self.trial)
        self._loader = Loader(
            session,
            self,
            lambda: (list_rules(vault), inbox_counts(vault).refused_this_week),
            self._show,
        )
        self.trial.matched.connect(self._mark)
        for rule, row in self.rows.items():
            row.switch.activated.connect(partial(self._save, rule))

    def _show(self, found: tuple[list[RuleView], dict[Action, int]]) -> None:
        for view in found[0]:
            self.rows[view.rule].switch.choose(view.setting)
            self.rows[view.rule].switch.setEnabled(True)
        refused = refusals_in_words(found[1])
        self.refusals.setText(
            tr("{refusals}. Only the count is kept.", refusals=refused)
            if refused
            else tr("Nothing.")
        )

    def _mark(self, rules: tuple[Rule, ...]) -> None:
        newly = [rule for rule in rules if not self.rows[rule].marked]
        for rule, row in self.rows.items():
            row.mark.setVisible(rule in rules)
            row.update()
        if newly:
            self._page.ensureWidgetVisible(self.rows[newly[0]], 0, 24)

    def _save(self, rule: Rule, _index: int) -> None:
        vault, setting = self._vault, self.rows[rule].switch.chosen()

        def work() -> tuple[str, None]:
            set_rule(vault, rule, setting)
            said = tr(
                "{rule}: {setting}. It applies to what arrives from now on.",
                rule=RULES[rule].title,
                setting=SETTING_WORDS[setting],
            )
            return said, None

        self._loader.save(work)

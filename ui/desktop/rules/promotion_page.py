"""The rules that keep an agent's proposals without asking."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from app.review.promotion import (
    IF_DECLINED,
    MOST_PROMOTIONS_A_DAY,
    WHAT_STILL_WAITS,
    PromotionView,
    promotion_rules,
    remove_promotion_rule,
    switch_promotion_rule,
)
from app.translation import tr
from ui.desktop.rules.parts import Loader, Page, Rows, line, rule_off
from ui.desktop.rules.promotion_form import PromotionForm
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Chip, Kind, Label, Text, Tone

_PURPOSE = tr(
    "A rule approves an agent’s proposals for you. {if_declined}", if_declined=IF_DECLINED
)
_LIMIT = tr(
    "Everything beyond {count} a day from one agent waits too.", count=MOST_PROMOTIONS_A_DAY
)


class PromotionRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.switch = QCheckBox()
        self.sentence = Label()
        self.state = Chip()
        self.remove_button = Button(tr("Remove"), Kind.LINK)
        widgets = (self.switch, self.sentence, self.state, self.remove_button)
        rule_off(self, line(*widgets, stretched=1))

    def show_rule(self, rule: PromotionView) -> None:
        self.switch.setChecked(rule.enabled)
        self.switch.setAccessibleName(rule.sentence)
        self.sentence.setText(rule.sentence)
        self.state.set_chip(*((tr("On"), Tone.GOOD) if rule.enabled else (tr("Off"), Tone.NEUTRAL)))
        self.remove_button.setAccessibleName(tr("Remove: {sentence}", sentence=rule.sentence))


class PromotionPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, vault = session, session.vault
        self.add_button = Button(tr("Add a rule…"), icon="add", on_click=self._add)
        self.rows: Rows[PromotionRow] = Rows(self.add_button)
        self.empty = Label(tr("You have no such rule, so everything waits for you."), Text.KEY)
        self.body.addLayout(line(Label(_PURPOSE), self.add_button))
        self.body.addWidget(self.rows)
        self.body.addWidget(self.empty)
        self.body.addWidget(
            Card(Label(tr("What still waits"), Text.SECTION), Label(f"{WHAT_STILL_WAITS} {_LIMIT}"))
        )
        self.empty.hide()
        self._loader = Loader(session, self, lambda: promotion_rules(vault), self._show)
        session.erased.connect(self._drop_text)

    def _show(self, rules: list[PromotionView]) -> None:
        self.rows.keep([rule.id for rule in rules], self._make_row)
        for rule in rules:
            self.rows.by_id[rule.id].show_rule(rule)
        self.empty.setVisible(not rules)

    def _drop_text(self) -> None:
        self.rows.keep([], self._make_row)

    def _make_row(self, rule_id: str) -> PromotionRow:
        row = PromotionRow()
        row.switch.clicked.connect(partial(self._switch, rule_id, row.switch))
        row.remove_button.clicked.connect(lambda: self._remove(rule_id))
        return row

    def _switch(self, rule_id: str, box: QCheckBox) -> None:
        vault, enabled = self._session.vault, box.isChecked()

        def work() -> tuple[str, None]:
            switch_promotion_rule(vault, rule_id, enabled=enabled)
            off = tr("The rule is off. What it kept stays.")
            return tr("The rule is on.") if enabled else off, None

        self._loader.save(work)

    def _remove(self, rule_id: str) -> None:
        vault = self._session.vault

        def work() -> tuple[str, None]:
            remove_promotion_rule(vault, rule_id)
            return tr("Removed the rule. What it kept stays."), None

        self._loader.save(work)

    def _add(self) -> None:
        PromotionForm(self.window(), self._session).open()

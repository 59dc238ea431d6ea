"""How long memories that have ended are kept."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from app.forgetting.retention import ENDED, MOST_MONTHS, retention, set_retention
from app.translation import tr, trn
from app.vocabulary import Status
from app.wording import counted
from ui.desktop.rules.parts import Loader, Page, line, rule_off, switch
from ui.desktop.rules.retention_dialog import BY_ITSELF, RetentionDialog
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Kind, Label, Text, stacked

_PURPOSE = tr(
    "Agents no longer get a memory that has ended, but it stays stored, so that you can look back "
    "or reinstate it. A limit counts from the day on which it last changed."
)
_NAMES = {
    Status.EXPIRED: tr("Expired memories"),
    Status.RETIRED: tr("Retired memories"),
    Status.SUPERSEDED: tr("Replaced memories"),
}
_MEANINGS = {
    Status.EXPIRED: tr("Done, past their end date, or ended with a milestone or project."),
    Status.RETIRED: tr("Those that you took out of use."),
    Status.SUPERSEDED: tr("Those whose place a newer memory took."),
}
_FIRST_OFFER = 12


class _Months(QSpinBox):
    def __init__(self) -> None:
        super().__init__(minimum=1, maximum=MOST_MONTHS)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(counted(MOST_MONTHS, "month")) + 28)
        self.valueChanged.connect(self._name_unit)
        self.setValue(_FIRST_OFFER)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _name_unit(self, number: int) -> None:
        self.setSuffix(" " + trn("month", "months", number))


class RetentionRow(QWidget):
    changed = Signal()

    def __init__(self, status: Status) -> None:
        super().__init__()
        name = _NAMES[status]
        self.switch = switch(name, {False: tr("Keep for ever"), True: tr("Erase after")}, False)
        self.months = _Months()
        self.months.setAccessibleName(tr("{name}: months until they are erased", name=name))
        policy = self.months.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.months.setSizePolicy(policy)
        words = stacked(Label(name, Text.STRONG), Label(_MEANINGS[status]), spacing=1)
        rule_off(self, line(words, self.switch, self.months))
        self.months.hide()
        self.switch.currentIndexChanged.connect(self._follow_switch)
        self.months.valueChanged.connect(self.changed)

    def limit(self) -> int | None:
        return self.months.value() if self.switch.chosen() else None

    def set_limit(self, months: int | None) -> None:
        self.months.setValue(months or _FIRST_OFFER)
        self.switch.choose(months is not None)

    def _follow_switch(self) -> None:
        self.months.setVisible(self.switch.chosen())
        self.changed.emit()


class RetentionPage(Page):
    """Unlike the other rules it waits for Save, as a slip here would erase."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, vault = session, session.vault
        self._stored: Mapping[Status, int | None] = dict.fromkeys(ENDED)
        self.rows = {status: RetentionRow(status) for status in ENDED}
        self.state = Label("", Text.KEY)
        self.discard_button = Button(tr("Discard changes"), on_click=self._discard)
        self.save_button = Button(tr("Save…"), Kind.PRIMARY, on_click=self._save)
        self.body.addWidget(Label(_PURPOSE))
        self.body.addWidget(stacked(*self.rows.values(), spacing=0))
        self.body.addLayout(line(self.state, self.discard_button, self.save_button))
        self.body.addWidget(Card(Label(tr("What a limit does"), Text.SECTION), Label(BY_ITSELF)))
        for row in self.rows.values():
            row.changed.connect(self._compare)
        self._compare()
        self._loader = Loader(session, self, lambda: retention(vault), self._show)

    def _typed(self) -> dict[Status, int | None]:
        return {status: row.limit() for status, row in self.rows.items()}

    def _show(self, stored: Mapping[Status, int | None]) -> None:
        before, self._stored = self._stored, stored
        for status, row in self.rows.items():
            if row.limit() == before[status] != stored[status]:
                row.set_limit(stored[status])
        self._compare()

    def _discard(self) -> None:
        for status, row in self.rows.items():
            row.set_limit(self._stored[status])

    def _compare(self) -> None:
        typed = self._typed()
        unsaved = typed != self._stored
        self.state.setText(tr("Not saved yet.") if unsaved else "")
        self.save_button.setText(tr("Save…") if any(typed.values()) else tr("Save"))
        self.save_button.setEnabled(unsaved)
        self.discard_button.setEnabled(unsaved)

    def _save(self) -> None:
        vault, typed = self._session.vault, self._typed()

        def keep_all() -> tuple[str, None]:
            set_retention(vault, typed)
            return tr("Saved. Memories that have ended are kept for ever."), None

        if any(typed.values()):
            RetentionDialog(self.window(), self._session, typed).open()
        else:
            self._loader.save(keep_all)

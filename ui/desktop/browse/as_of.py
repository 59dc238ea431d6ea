"""Looking at another day than today: the button that chooses it, and the notice while it lasts."""

from dataclasses import replace
from datetime import date
from functools import partial

from dateutil.relativedelta import relativedelta
from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from app.beliefs.then import Then
from app.translation import tr
from app.vault import Clock
from ui.desktop.browse.listing_words import day_heading
from ui.desktop.browse.listing_words import in_words as in_words
from ui.desktop.detail.parts import flowing, link
from ui.desktop.editors.fields import Choice
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, DateField, Dialog, Kind, Label, Notice, Text, Tone, labelled
from ui.desktop.wording import short_day

_SHORTCUTS = {
    tr("Today"): relativedelta(),
    tr("A week ago"): relativedelta(weeks=1),
    tr("A month ago"): relativedelta(months=1),
    tr("A year ago"): relativedelta(years=1),
}
# By `Then.believed`.
_MEANINGS = {False: tr("What was true then"), True: tr("What agents believed then")}
_EXPLANATIONS = {
    False: tr("By all that is known today, later corrections included."),
    True: tr("What the vault held on that day, in the words of that day, right or wrong."),
}
_AHEAD = tr("What is believed today, less what ends by then.")
_NARROW = 500


class DayDialog(Dialog):
    def __init__(self, parent: QWidget, start: date, *, believed: bool) -> None:
        super().__init__(parent, tr("Look at another day"), width=440)
        self.day = DateField(start)
        self.meaning = Choice(_MEANINGS, believed)
        self._explanation = Label(_EXPLANATIONS[believed], Text.KEY)
        self.body.addWidget(labelled(tr("Day"), self.day))
        self.body.addWidget(labelled(tr("Show"), self.meaning))
        self.body.addWidget(self._explanation)
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Show that day"), self.accept, Kind.PRIMARY, default=True)
        self.meaning.currentIndexChanged.connect(self._explain)
        self.day.setFocus()

    def chosen(self) -> Then:
        self.day.interpretText()
        return Then(self.day.chosen(), self.meaning.chosen())

    def _explain(self) -> None:
        self._explanation.setText(_EXPLANATIONS[self.meaning.chosen()])


class AsOfButton(Button):
    changed = Signal()

    def __init__(self, clock: Clock) -> None:
        super().__init__("")
        self._clock = clock
        # None is today.
        self.then: Then | None = None
        self._believed = False
        menu, group = QMenu(self), QActionGroup(self)
        for text, back in _SHORTCUTS.items():
            menu.addAction(text).triggered.connect(partial(self._go_back, back))
        menu.addAction(tr("Another day…")).triggered.connect(lambda: self.ask())
        menu.addSeparator()
        self.meanings = {believed: menu.addAction(text) for believed, text in _MEANINGS.items()}
        for believed, action in self.meanings.items():
            action.setCheckable(True)
            group.addAction(action)
            action.triggered.connect(partial(self._choose_meaning, believed))
        self.setMenu(menu)
        self._show()

    @property
    def today(self) -> date:
        return self._clock().astimezone().date()

    def set_then(self, then: Then | None) -> None:
        self._believed = then.believed if then else self._believed
        before, self.then = self.then, then if then and then.moment != self.today else None
        self._show()
        if self.then != before:
            self.changed.emit()

    def set_available(self, available: bool) -> None:
        """Some lists know only the present."""
        self.setEnabled(available)
        if not available:
            self.set_then(None)

    def ask(self) -> DayDialog:
        start = self.then.moment if self.then else self.today
        dialog = DayDialog(self.window(), start, believed=self._believed)
        dialog.accepted.connect(lambda: self.set_then(dialog.chosen()))
        dialog.open()
        return dialog

    def _go_back(self, span: relativedelta) -> None:
        self.set_then(Then(self.today - span, self._believed))

    def _choose_meaning(self, believed: bool) -> None:
        """Today the two are the same, so a day is needed too."""
        self.set_then(Then(self.then.moment if self.then else self.today, believed))
        if not self.then:
            self.ask()

    def _show(self) -> None:
        shown = short_day(self.then.moment, self.today) if self.then else ""
        self.setAccessibleName(tr("As of {day}", day=shown) if shown else tr("As of today"))
        # The narrowest bar has no room for both the words and a year.
        other_year = self.then and self.then.moment.year != self.today.year
        self.setText(shown if other_year else self.accessibleName())
        self.meanings[self._believed].setChecked(True)


class AsOfNotice(QWidget):
    def __init__(self, button: AsOfButton) -> None:
        super().__init__()
        self._button = button
        self.notice = Notice(icon="timeline")
        self.back_button = link(tr("Back to today"), partial(button.set_then, None))
        self.switch_button = link("", self._switch)
        self.notice.body.addWidget(flowing([self.back_button, self.switch_button], spacing=16))
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 0, 20, 12)
        column.addWidget(self.notice)
        button.changed.connect(self._follow)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a small window the rows need the room."""
        self.notice.text.setVisible(self.width() >= scaled(_NARROW))

    def _follow(self) -> None:
        then, today = self._button.then, self._button.today
        if self.isAncestorOf(self.window().focusWidget() or self._button) and not then:
            self._button.setFocus()
        self.setVisible(then is not None)
        if then:
            ahead = then.moment > today
            explanation = _AHEAD if ahead else _EXPLANATIONS[then.believed]
            self.notice.say(day_heading(then, today), explanation, Tone.ACCENT)
            self.switch_button.setText(_MEANINGS[not then.believed])
            self.switch_button.setVisible(not ahead)
            self._fit()

    def _switch(self) -> None:
        if then := self._button.then:
            self._button.set_then(replace(then, believed=not then.believed))

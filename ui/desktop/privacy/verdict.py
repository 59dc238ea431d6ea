"""The audit in one box: whether all is well, each problem, and when it was checked."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from app.audit.auditing import Audit
from app.audit.findings import Question
from app.translation import tr
from ui.desktop.privacy.parts import beside
from ui.desktop.widgets import Button, Kind, Label, LiveColumn, Notice, Text, Tone
from ui.desktop.wording import when_exactly


class Verdict(Notice):
    def __init__(
        self, go_to: Callable[[Question], object], check_again: Callable[[], object]
    ) -> None:
        super().__init__()
        self._go_to = go_to
        self._problems = LiveColumn[tuple[str, Question]](self._problem_row, spacing=2)
        self._checked = Label("", Text.MUTED)
        self.again_button = Button(tr("Check again"), Kind.LINK, on_click=check_again)
        self._foot = beside(self._checked, [self.again_button])
        self.body.insertWidget(1, self._problems)
        self.body.addWidget(self._foot)

    def show_audit(self, audit: Audit | None, today: date) -> None:
        problems = audit.problems if audit else []
        tone = Tone.DANGER if problems else Tone.GOOD if audit and audit.ok else Tone.NEUTRAL
        self._icon = "privacy" if tone is Tone.NEUTRAL else ""
        self._problems.show_items([(one.title, one.question) for one in problems])
        self._foot.setVisible(audit is not None)
        if audit is None:
            self.say(tr("Counting what is stored…"), tone=tone)
            return
        self.say(audit.verdict, audit.remark, tone)
        self._checked.setText(
            tr(
                "Indexes and log checked {when}",
                when=when_exactly(audit.integrity.checked_at, today),
            )
            if audit.integrity
            else tr("The indexes and the log are not checked yet.")
        )

    def _problem_row(self, problem: tuple[str, Question]) -> QWidget:
        title, question = problem
        go = Button(tr("Show"), Kind.LINK, on_click=partial(self._go_to, question))
        go.setAccessibleName(tr("Show: {title}", title=title))
        return beside(Label(title), [go])

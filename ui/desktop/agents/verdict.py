"""A connection's test, and the snippet with a token that is shown once."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.agents.clients.trial import Outcome, Trial
from app.agents.connecting import ManualConnection
from app.translation import tr
from ui.desktop.agents.text_box import TextBox
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.widgets import (
    Button,
    Label,
    Notice,
    Text,
    Tone,
    column_in,
    copy_for_a_minute,
    in_a_row,
)

_VERDICTS = {
    Outcome.WORKING: (tr("The test passed"), Tone.GOOD),
    Outcome.NOT_SERVED: (tr("Set up, but nothing answered"), Tone.WARNING),
    Outcome.REFUSED: (tr("The agent was turned away"), Tone.WARNING),
    Outcome.FAILED: (tr("The test failed"), Tone.DANGER),
}


class Verdict(QWidget):
    """Hidden until a test is started. The test does not keep the owner from going on."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._tester = LatestOnly(jobs, self)
        self.trial: Trial | None = None
        self.waiting = Label(tr("Testing the connection…"), Text.KEY)
        self.notice = Notice()
        column = column_in(self)
        column.addWidget(self.waiting)
        column.addWidget(self.notice)
        self.hide()

    def test(self, attempt: Callable[[], Trial]) -> None:
        self.clear()
        self.waiting.show()
        self.show()
        self._tester.run(
            lambda _: attempt(),
            self._show,
            lambda error: self._show(Trial(Outcome.FAILED, str(error))),
        )

    def clear(self) -> None:
        self._tester.discard()
        self.trial = None
        self.notice.say("")
        self.hide()

    def _show(self, trial: Trial) -> None:
        self.trial = trial
        heading, tone = _VERDICTS[trial.outcome]
        self.waiting.hide()
        self.notice.say(heading, trial.message, tone)


class Snippet(QWidget):
    def __init__(self, made: ManualConnection) -> None:
        super().__init__()
        self.box = TextBox(tr("What to paste"), made.snippet)
        self.status = Label(tr("Whoever has the token can act as this agent."), Text.MUTED)
        token = Button(tr("Copy only the token"), on_click=lambda: self._copy(made.entry.token))
        self.copy_button = Button(
            tr("Copy"), icon="copy", on_click=lambda: self._copy(made.snippet)
        )
        column = column_in(self)
        column.addWidget(Label(made.next_step, selectable=True))
        column.addWidget(self.box)
        column.addWidget(in_a_row(self.status, token, self.copy_button))

    def _copy(self, text: str) -> None:
        copy_for_a_minute(text)
        self.status.setText(tr("Copied. It is cleared from the clipboard after a minute."))

"""“Try a sentence”: what the rules would make of it, as it is typed."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from app.review.trial import Trial, try_sentences
from app.translation import tr
from app.vocabulary import Setting
from ui.desktop.jobs import LatestOnly
from ui.desktop.rules.parts import MARGIN, WIDEST, line
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Chip, Label, Text, Tone, labelled

_PAUSE_MILLISECONDS = 150
_LIMITS = tr("The rules go by word lists in English, Danish and Polish, and can miss things.")
_VERDICTS = {
    Setting.REFUSE: (tr("Refused"), Tone.DANGER),
    Setting.ASK: (tr("Asks you"), Tone.WARNING),
    Setting.SET_ASIDE: (tr("Set aside"), Tone.NEUTRAL),
    Setting.ALLOW: (tr("Passes"), Tone.GOOD),
}


class SentenceTrial(QWidget):
    # The rules that the sentence falls under.
    matched = Signal(tuple)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self.field = QLineEdit(
            placeholderText=tr("Something that an agent might propose. It is not stored.")
        )
        self.field.setInputMethodHints(Qt.InputMethodHint.ImhSensitiveData)
        self.verdict = Chip()
        self.reason = Label()
        column = QVBoxLayout(self)
        column.setContentsMargins(MARGIN, 14, MARGIN, 12)
        column.setSpacing(8)
        column.addWidget(labelled(tr("Try a sentence"), self.field))
        answer = line(self.verdict, self.reason, stretched=1)
        answer.addStrut(self.verdict.sizeHint().height())
        column.addLayout(answer)
        column.addWidget(Label(_LIMITS, Text.MUTED))
        self.setMaximumWidth(scaled(WIDEST))
        self.setFocusProxy(self.field)
        self._show(None)
        self.field.textChanged.connect(self._wait)
        self.pause.timeout.connect(self._try)
        session.changed.connect(self._try)
        session.erased.connect(self._drop_text)

    def _wait(self) -> None:
        self._reader.discard()
        self.pause.start()

    def _try(self) -> None:
        vault, sentence = self._session.vault, self.field.text()
        if sentence.strip():
            self._reader.run(lambda _: try_sentences(vault, [sentence])[0], self._show)
        else:
            self._show(None)

    def _show(self, trial: Trial | None) -> None:
        self.verdict.setVisible(trial is not None)
        self.reason.setEnabled(trial is not None)
        self.reason.setText(trial.explanation if trial else tr("The answer appears as you type."))
        self.field.setAccessibleDescription(self.reason.text())
        if trial:
            verdict = Setting.SET_ASIDE if trial.set_aside else trial.verdict
            self.verdict.set_chip(*_VERDICTS[verdict])
        self.matched.emit(trial.rules if trial else ())

    def _drop_text(self) -> None:
        # Unlike `clear`, this leaves nothing for Undo.
        self.field.setText("")
        self.pause.stop()
        self._show(None)

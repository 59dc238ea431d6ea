"""One finding, with its fix beside it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from app.doctor.findings import Finding, State
from app.translation import tr
from ui.desktop.widgets import Button, Card, Chip, Label, Text, Tone

_CHIPS = {
    State.PROBLEM: (tr("Problem"), Tone.DANGER),
    State.WARNING: (tr("Warning"), Tone.WARNING),
    State.REPAIRED: (tr("Repaired"), Tone.GOOD),
}


class FindingCard(Card):
    def __init__(self, finding: Finding, button: Button | None) -> None:
        super().__init__()
        words = QVBoxLayout()
        words.setSpacing(4)
        words.addWidget(Label(finding.sentence, selectable=True))
        words.addWidget(Label(finding.fix, Text.KEY, selectable=True))
        top = QHBoxLayout()
        top.setSpacing(10)
        top.addWidget(Chip(*_CHIPS[finding.state]), 0, Qt.AlignmentFlag.AlignTop)
        top.addLayout(words, 1)
        if button:
            words.addSpacing(2)
            words.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        self.body.addLayout(top)

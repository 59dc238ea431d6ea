"""What is said after every key was replaced, with the new recovery key."""

from PySide6.QtWidgets import QWidget

from app.translation import tr
from ui.desktop.backups.closed_work import Outcome
from ui.desktop.entrance.recovery_key import RecoveryKeyPanel
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Label, Notice, Text
from ui.desktop.widgets.points import points


class NewKeysDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, outcome: Outcome) -> None:
        super().__init__(parent, outcome.heading, width=560)
        self.panel = RecoveryKeyPanel(session.jobs, session.vault, outcome.recovery_key)
        self.body.addWidget(points(*outcome.sentences))
        if outcome.warnings:
            self.body.addWidget(Notice(tr("Take care"), "\n".join(outcome.warnings)))
        self.body.addWidget(
            Label(tr("Keep your new recovery key. It is shown only now."), Text.STRONG)
        )
        self.body.addWidget(self.panel)
        self.panel.add_done_button(self, self.accept)
        session.spare(self)

    def reject(self) -> None:
        if self.panel.lets_close(self):
            super().reject()

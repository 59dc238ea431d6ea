"""The button that asks for the next best of what was held back."""

from shiboken6 import isValid

from app.beliefs.change import Done
from app.selection.offering import suggest_more
from app.translation import tr, trn
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Kind


class SuggestMore(Button):
    def __init__(self, session: Session, kind: Kind = Kind.DEFAULT) -> None:
        super().__init__(tr("Suggest more"), kind)
        self._session = session
        # None is all of them.
        self.conversation_id: str | None = None
        self.setToolTip(tr("Put the next most useful passages in the inbox"))
        self.clicked.connect(self._suggest)

    def _suggest(self) -> None:
        session, within = self._session, self.conversation_id

        def report(done: Done) -> None:
            if count := len(done.memory_ids):
                message = trn(
                    "Put {count} more suggestion in the inbox.",
                    "Put {count} more suggestions in the inbox.",
                    count,
                )
                session.report_change(message, done.undo_step)
            else:
                session.report_change(tr("What was held back had nothing new to suggest."))

        self.setEnabled(False)
        session.work(
            lambda progress: suggest_more(session.vault, within, progress), report, self._enable
        )

    def _enable(self) -> None:
        if isValid(self):
            self.setEnabled(True)

"""Asking before limits on keeping are saved, as they erase at once and for good."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from app.beliefs.views import MemoryView
from app.errors import MemlensError
from app.forgetting.receipts import Receipt
from app.forgetting.retention import Overdue, apply_retention, overdue, set_retention
from app.progress import Progress
from app.translation import tr, trn
from app.vocabulary import Status
from app.wording import counted, memories
from ui.desktop import wording
from ui.desktop.editors.memory_rows import MemoryRows
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import DetailsGrid, Dialog, Kind, Label, Notice, Text, Tone

BY_ITSELF = tr(
    "Memlens erases what is past its limit by itself, about once a day while the vault is "
    "unlocked, without asking again. Erasure is final. Each one leaves a receipt, and after it "
    "your earlier changes can no longer be undone."
)


def _status(memory: MemoryView) -> str:
    return wording.STATUSES[memory.status].text


class RetentionDialog(Dialog):
    """Enter cancels, until the owner moves to the other button."""

    def __init__(
        self, parent: QWidget, session: Session, months: Mapping[Status, int | None]
    ) -> None:
        super().__init__(parent, tr("Save these limits?"))
        self._session, self._months = session, months
        grid = DetailsGrid()
        for status, limit in months.items():
            words = (
                tr("Erased after {months}", months=counted(limit, "month"))
                if limit
                else tr("Kept for ever")
            )
            grid.add_row(wording.STATUSES[status].text, words)
        self.notice = Notice()
        self.doomed = MemoryRows(
            session,
            tr("Memories that will be erased"),
            lambda error: self.show_error(str(error)),
            chip=_status,
            project_is_known=False,
        )
        self.finished.connect(self.doomed.stop_reading)
        session.erased.connect(self._drop_erased_text)
        for widget in (grid, self.notice, self.doomed, Label(BY_ITSELF, Text.KEY)):
            self.body.addWidget(widget)
        self.cancel_button = self.add_button(tr("Cancel"), self.reject, default=True)
        self.confirm_button = self.add_button(tr("Save"), self._save, Kind.DANGER)
        self.confirm_button.setEnabled(False)
        self.run_job(
            session.jobs,
            tr("Counting…"),
            lambda _: overdue(session.vault, months),
            self._show,
            lane=Lane.READ,
        )

    def _show(self, found: Overdue) -> None:
        count, held = len(found.ids), found.held_back
        kept = trn(
            "{count} memory is past the limit but kept for now, as erasing would take along a "
            "memory that is not.",
            "{count} memories are past the limit but kept for now, as erasing would take along a "
            "memory that is not.",
            held,
        )
        if count:
            heading = trn(
                "{count} memory will be erased now, for good",
                "{count} memories will be erased now, for good",
                count,
            )
            tone = Tone.DANGER
            self.confirm_button.setText(tr("Save and erase {memories}", memories=memories(count)))
        else:
            heading, tone = tr("Nothing will be erased now"), Tone.GOOD
            self.confirm_button.setText(tr("Save the limits"))
        self.notice.say(heading, kept if held else "", tone)
        self.confirm_button.setEnabled(True)
        self.doomed.show_memories(found.ids, 4.5 if self.cramped else 6.5)
        self.cancel_button.setFocus()
        self.centre()

    def _drop_erased_text(self) -> None:
        """While it is saving, it stays open to show the receipt."""
        self.doomed.show_memories((), 0)
        if self.isVisible() and not self.progress.running:
            self.done(0)

    def _save(self) -> None:
        vault, months = self._session.vault, self._months
        self.doomed.stop_reading()

        def work(progress: Progress) -> Receipt | None:
            set_retention(vault, months)
            return apply_retention(vault, progress)

        # Once the limits are saved, stopping would only put the erasure off by a day.
        self.run_job(
            self._session.jobs, tr("Saving…"), work, self._finish, self._reload, cancellable=False
        )

    def _finish(self, receipt: Receipt | None) -> None:
        parent, session = self.parentWidget(), self._session
        self.accept()
        if receipt:
            session.report_erasure()
            open_receipt(parent, session, receipt)
        else:
            session.report_change(tr("Saved the limits. Nothing was erased."))

    def _reload(self, _: MemlensError) -> None:
        """The limits may be saved although the erasure failed."""
        self._session.changed.emit()

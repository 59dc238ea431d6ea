"""Asking before a fix that cannot be taken back."""

from PySide6.QtWidgets import QWidget

from app.audit.copies import SORT_WORDS, CopyView, Sort, delete_copy, unlist_copies
from app.audit.overdue import erase_overdue
from app.forgetting.receipts import Receipt
from app.translation import tr
from app.wording import local_day
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Confirmation, Label, Notice, Text


def _about(copy: CopyView) -> QWidget:
    said = tr("{kind} · saved on {day}", kind=SORT_WORDS[copy.sort], day=local_day(copy.written_at))
    return Card(Label(copy.path, selectable=True), Label(said, Text.MUTED))


class DeleteCopyDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, copy: CopyView) -> None:
        text = tr(
            "It does not go to the bin. Nothing in your vault changes. Copies of it, and what the "
            "disk itself keeps of it, are beyond the reach of Memlens."
        )
        is_backup = copy.sort is Sort.BACKUP
        title = (
            tr("Delete this backup for good?") if is_backup else tr("Delete this file for good?")
        )
        super().__init__(parent, title, text, tr("Delete"), self._delete)
        self._session, self._copy = session, copy
        self.body.insertWidget(0, _about(copy))
        if copy.changed_since:
            advice = tr("It may be something else by now. Look at it before you delete it.")
            self.body.addWidget(Notice(tr("It has been changed since Memlens saved it"), advice))

    def _delete(self) -> None:
        session = self._session

        def finish(_: None) -> None:
            self.accept()
            session.report_change(tr("Deleted, and taken off the list."))

        self.run_job(
            session.jobs,
            tr("Deleting…"),
            lambda _: delete_copy(session.vault, self._copy.id),
            finish,
            cancellable=False,
        )


class UnlistCopyDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, copy: CopyView) -> None:
        text = tr(
            "Memlens cannot find it. If it was moved, or is on a drive that is not plugged in, it "
            "is still a copy. Once it is off the list, audits and receipts no longer name it."
        )
        super().__init__(
            parent, tr("Was this file deleted?"), text, tr("Take off the list"), self._unlist
        )
        self._session, self._copy = session, copy
        self.body.insertWidget(0, _about(copy))

    def _unlist(self) -> None:
        session = self._session

        def finish(_: object) -> None:
            self.accept()
            session.report_change(tr("Taken off the list."))

        self.run_job(
            session.jobs,
            tr("Saving…"),
            lambda _: unlist_copies(session.vault, [self._copy.id]),
            finish,
            cancellable=False,
        )


class EraseOverdueDialog(Confirmation):
    def __init__(self, parent: QWidget, session: Session, what: list[str]) -> None:
        text = tr(
            "Memlens would soon do this by itself. It cannot be undone, and afterwards your "
            "earlier changes may no longer be undone either."
        )
        super().__init__(parent, tr("Erase what is overdue?"), text, tr("Erase"), self._erase)
        self._window, self._session = parent, session
        self.body.insertWidget(0, Card(*(Label(f"{title}.") for title in what)))

    def _erase(self) -> None:
        session = self._session
        self.run_job(
            session.jobs,
            tr("Erasing…"),
            lambda progress: erase_overdue(session.vault, progress),
            self._finish,
            lambda _: session.report_erasure(),
        )

    def _finish(self, receipt: Receipt | None) -> None:
        self.accept()
        self._session.report_erasure()
        if receipt:
            open_receipt(self._window, self._session, receipt)
        else:
            self._session.announced.emit(tr("Erased what was overdue."), None)

"""Asks before forgetting, forgets, and hands over to the receipt."""

from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.entities import retire_entity
from app.beliefs.lifecycle import retire
from app.errors import CancelledError, MemlensError
from app.forgetting.erase import forget_and_look
from app.forgetting.offers import including
from app.forgetting.preview import Preview, preview
from app.forgetting.sources.looking import Looked
from app.forgetting.target import Target
from app.progress import Progress
from app.translation import tr, trn
from app.wording import counted, listed, memories
from ui.desktop.forgetting.preview_view import PreviewView
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Dialog, Kind, Label, Text, clear_layout
from ui.desktop.wording import shortened

_QUESTION = tr("Forget this for good?")
_ABOUT_CONVERSATION = tr("Forget this conversation for good?")
_LONGEST_NAME_ON_BUTTON = 20
_WIDTH_OF_TWO_COLUMNS = 980


class ForgetDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, target: Target) -> None:
        question = _ABOUT_CONVERSATION if len(target.conversation_ids) == 1 else _QUESTION
        super().__init__(parent, question, width=640)
        self._question = question
        self._session, self._target = session, target
        self._recount = LatestOnly(session.jobs, self)
        # None while what is on screen may differ from what would be erased.
        self._counted: Preview | None = None
        self.view: PreviewView | None = None
        self._working = Label(
            tr(
                "Memlens erases it, then looks for it everywhere in the vault and its backups. If "
                "you cancel after the erasing, it stays erased, and the rest is done at the next "
                "unlock."
            ),
            Text.KEY,
        )
        self.body.addWidget(self._working)
        self._working.hide()
        self.cancel_button = self.add_button(tr("Cancel"), self.reject, default=True)
        self.retire_button = self.add_button(tr("Retire instead"), self._retire)
        self.forget_button = self.add_button(tr("Forget"), self._forget, Kind.DANGER)
        self._set_counted(None)
        self.retire_button.hide()
        session.changed.connect(self._count_again)
        session.erased.connect(self._close_unless_erasing)
        self.finished.connect(self._drop_text)
        self.run_job(
            session.jobs,
            tr("Looking for copies…"),
            lambda progress: preview(session.vault, target, progress),
            self._show_first,
            self._close_if_cancelled,
            lane=Lane.READ,
        )

    def _show_first(self, first: Preview) -> None:
        self.view = PreviewView(self._target, first, cramped=self.cramped)
        if self.view.two_columns:
            self.resize(scaled(_WIDTH_OF_TWO_COLUMNS), self.height())
        self.body.addWidget(self.view)
        self.view.show()
        self.view.offers.ticks_changed.connect(self._count_again)
        self.cancel_button.setFocus()
        self._set_counted(first)
        self.centre()
        if self.view.ticked():
            self._count_again()

    def _chosen(self) -> Target:
        return including(self._target, self.view.ticked() if self.view else [])

    def _count_again(self) -> None:
        if self.view and not self.progress.running:
            vault, chosen = self._session.vault, self._chosen()
            self._set_counted(None)
            self._recount.run(
                lambda progress: preview(vault, chosen, progress),
                self._show_counts,
                lambda error: self.show_error(str(error)),
            )

    def _show_counts(self, counts: Preview) -> None:
        if self.view:
            self.view.show_counts(counts)
            self.show_error("")
            self._set_counted(counts)

    def _set_counted(self, counts: Preview | None) -> None:
        self._counted = counts
        self.forget_button.setEnabled(counts is not None)
        self.retire_button.setEnabled(counts is not None)
        if counts:
            self.forget_button.setText(tr("Forget {what}", what=_what(self._target, counts)))
            self.retire_button.setVisible(bool(counts.retirable_ids))

    def _forget(self) -> None:
        vault, chosen = self._session.vault, self._chosen()
        self._show_erasing(True)
        self.run_job(
            self._session.jobs,
            tr("Starting…"),
            lambda progress: forget_and_look(vault, chosen, progress),
            self._show_receipt,
            self._not_forgotten,
        )

    def _show_erasing(self, erasing: bool) -> None:
        self.title.setText(tr("Forgetting…") if erasing else self._question)
        self._working.setVisible(erasing)
        self.dim_while_working = not erasing
        if self.view:
            self.view.setVisible(not erasing)

    def _not_forgotten(self, error: MemlensError) -> None:
        self._show_erasing(False)
        self.cancel_button.setFocus()
        if isinstance(error, CancelledError):
            self._count_again()

    def _show_receipt(self, looked: Looked) -> None:
        parent, session = self.parentWidget(), self._session
        self.accept()
        session.report_erasure()
        open_receipt(parent, session, looked.receipt, looked)

    def _retire(self) -> None:
        vault, entity_ids = self._session.vault, self._target.entity_ids
        memory_ids = self._counted.retirable_ids if self._counted else ()

        def work(progress: Progress) -> Done:
            if len(entity_ids) == 1:
                return retire_entity(vault, entity_ids[0], progress)
            return retire(vault, memory_ids, progress)

        self.run_job(self._session.jobs, tr("Retiring…"), work, self._retired)

    def _retired(self, done: Done) -> None:
        what = memories(len(done.memory_ids))
        if done.entity_ids and self._counted:
            what = listed([self._counted.subjects[0], what])
        sentences = [tr("Retired {what}.", what=what), tr("Nothing was erased.")]
        if done.entity_ids and self.view and self.view.ticked():
            sentences.insert(1, tr("What you ticked was left as it is."))
        self.accept()
        self._session.report_done(" ".join(sentences), done)

    def _close_if_cancelled(self, error: MemlensError) -> None:
        if isinstance(error, CancelledError):
            self.reject()

    def _close_unless_erasing(self) -> None:
        """What another program has erased may be among the text shown here."""
        if self.isVisible() and self._working.isHidden():
            self.done(0)

    def _drop_text(self) -> None:
        self._recount.discard()
        self.view = self._counted = None
        self.forget_button.setText(tr("Forget"))
        if self.body.count() > 1:
            clear_layout(self.body)


def _what(target: Target, counts: Preview) -> str:
    names, number = counts.entity_names, len(counts.memory_ids)
    if target.conversation_ids:
        what = trn("the conversation", "{count} conversations", len(target.conversation_ids))
        return listed([what, memories(number)]) if number else what
    if not names:
        return memories(number) if number else tr("this file’s record")
    who = counted(len(names), "name")
    if len(names) == 1 and not target.source_ids:
        who = shortened(names[0], _LONGEST_NAME_ON_BUTTON)
    return listed([who, memories(number)]) if number else who


def open_forget(parent: QWidget, session: Session, target: Target) -> ForgetDialog:
    dialog = ForgetDialog(parent, session, target)
    dialog.open()
    return dialog

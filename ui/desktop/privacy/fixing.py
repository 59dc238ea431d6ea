"""Carries out a finding's fix, or opens the place where the owner does."""

from collections.abc import Callable
from typing import TypeVar, assert_never

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from app.agents.registry import find_agent
from app.attention.items import Reason
from app.audit.copies import find_copy
from app.audit.findings import Fix, Remedy
from app.backups.making import back_up
from app.briefs.files.managing import FileView, list_files
from app.doctor.derived import rebuild_derived
from app.forgetting.receipts import find_receipt
from app.forgetting.recheck import Recheck, check_again
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.target import Target
from app.progress import Progress
from app.review.consent import set_consent
from app.selection.synthesis.setting import turn_off
from app.translation import tr
from app.vocabulary import Consent
from ui.desktop import editors
from ui.desktop.agents.dialogs import RevokeDialog
from ui.desktop.agents.screen import show_agent
from ui.desktop.brief.index_dialogs import StopDialog
from ui.desktop.doctor import open_doctor
from ui.desktop.forgetting import open_forget
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.jobs import Lane
from ui.desktop.privacy.auditor import Auditor
from ui.desktop.privacy.questions import DeleteCopyDialog, EraseOverdueDialog, UnlistCopyDialog
from ui.desktop.reports import open_person_report
from ui.desktop.session import Session

T = TypeVar("T")

_MARKED = {
    Consent.AGREED: tr("Marked as “may be remembered”."),
    Consent.NEVER_STORE: tr("Marked as “never store”."),
}


class Fixer:
    def __init__(self, screen: QWidget, session: Session, auditor: Auditor) -> None:
        self._screen, self._session, self._auditor = screen, session, auditor
        self._under_way: set[Fix] = set()

    def apply(self, fix: Fix) -> None:
        # A second click must not make a second backup.
        if fix not in self._under_way:
            self._choose(fix, self._screen.window())

    def _choose(self, fix: Fix, window: QWidget) -> None:
        session, vault, id_ = self._session, self._session.vault, next(iter(fix.ids), "")
        match fix.remedy:
            case Remedy.AGREE:
                self._set_consent(id_, Consent.AGREED)
            case Remedy.NEVER_STORE:
                self._set_consent(id_, Consent.NEVER_STORE)
            case Remedy.FORGET_PERSON:
                open_forget(window, session, Target(entity_ids=fix.ids))
            case Remedy.FORGET_MEMORIES:
                open_forget(window, session, Target(memory_ids=fix.ids))
            case Remedy.OPEN_PERSON:
                session.entity_requested.emit(id_)
            case Remedy.REPORT_ON_PERSON:
                open_person_report(window, session, id_)
            case Remedy.OPEN_MEMORY:
                session.memory_requested.emit(id_)
            case Remedy.SHARE:
                self._read(lambda: editors.sharing_question(vault, fix.ids), self._share)
            case Remedy.OPEN_RULES:
                session.rules_requested.emit()
            case Remedy.ERASE_OVERDUE:
                problems = audit.problems if (audit := self._auditor.audit) else []
                what = [one.title for one in problems if fix in one.fixes]
                EraseOverdueDialog(window, session, what).open()
            case Remedy.REVIEW:
                session.look_requested.emit(Reason(id_))
            case Remedy.CHECK_ERASURE:
                self._work(fix, lambda p: check_again(vault, id_, p), self._show_recheck)
            case Remedy.OPEN_RECEIPT:
                self._read(
                    lambda: find_receipt(vault, id_), lambda r: open_receipt(window, session, r)
                )
            case Remedy.REPLAY:
                said = tr("What you had forgotten is erased from this database too.")
                self._work(fix, lambda p: replay_missed_erasures(vault, p), self._erased(said))
            case Remedy.BACK_UP:
                self._work(fix, lambda p: back_up(vault, p), self._changed(tr("Backed up.")))
            case Remedy.OPEN_BACKUPS:
                session.backups_requested.emit()
            case Remedy.CHANGE_ACCESS:
                show_agent(session, id_)
            case Remedy.OPEN_AGENT_LOG:
                show_agent(session, id_, log=True)
            case Remedy.REVOKE:
                self._read(
                    lambda: find_agent(vault, id_),
                    lambda agent: RevokeDialog(window, session, agent).open(),
                )
            case Remedy.STOP_MODEL:
                said = tr("The language model is turned off.")
                self._work(fix, lambda _: turn_off(vault), self._changed(said))
            case Remedy.DELETE_COPY | Remedy.UNLIST_COPY:
                ask = DeleteCopyDialog if fix.remedy is Remedy.DELETE_COPY else UnlistCopyDialog
                self._read(lambda: find_copy(vault, id_), lambda c: ask(window, session, c).open())
            case Remedy.OPEN_SOURCE:
                session.source_requested.emit(id_)
            case Remedy.STOP_INDEX_FILE:
                self._read(lambda: [f for f in list_files(vault) if f.id == id_], self._stop_file)
            case Remedy.REBUILD:
                said = tr("Rebuilt the indexes and summaries.")
                self._work(fix, lambda p: rebuild_derived(vault, p), self._erased(said))
            case Remedy.OPEN_ACTIVITY:
                session.activity_requested.emit()
            case Remedy.OPEN_DOCTOR:
                open_doctor(window, session)
            case _:
                assert_never(fix.remedy)

    def _read(self, read: Callable[[], T], then: Callable[[T], object]) -> None:
        self._session.jobs.run(lambda _: read(), then, owner=self._screen, lane=Lane.READ)

    def _work(self, fix: Fix, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        self._under_way.add(fix)
        self._session.work(work, then, lambda: self._under_way.discard(fix))

    def _changed(self, message: str) -> Callable[[object], None]:
        return lambda _: self._session.report_change(message)

    def _erased(self, message: str) -> Callable[[object], None]:
        def report(_: object) -> None:
            self._session.report_erasure()
            self._session.announced.emit(message, None)

        return report

    def _set_consent(self, person_id: str, consent: Consent) -> None:
        vault, told = self._session.vault, _MARKED[consent]
        self._session.change(lambda _: set_consent(vault, person_id, consent), lambda _: told)

    def _share(self, question: editors.SharingQuestion | None) -> None:
        if question:
            editors.open_sharing(self._screen.window(), self._session, question)
        else:
            self._session.report_change(tr("No agent can read it, as none is connected."))

    def _stop_file(self, files: list[FileView]) -> None:
        if files:
            StopDialog(self._screen.window(), self._session, files[0]).open()
        else:
            self._session.report_change(tr("That file is no longer there."))

    def _show_recheck(self, recheck: Recheck) -> None:
        self._session.report_erasure()
        if isValid(self._screen):
            window = self._screen.window()
            dialog = open_receipt(window, self._session, recheck.receipt, recheck.sources)
            dialog.show_recheck(recheck)

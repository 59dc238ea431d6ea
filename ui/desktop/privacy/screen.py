"""The Privacy screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from app.audit.auditing import Audit
from app.audit.findings import Case, Fix, Question, Remedy
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.damage import CHECK_LABEL
from ui.desktop.detail.parts import flowing
from ui.desktop.doctor import open_doctor
from ui.desktop.privacy.auditor import Auditor
from ui.desktop.privacy.cases_dialog import CasesDialog
from ui.desktop.privacy.fixing import Fixer
from ui.desktop.privacy.place import KeptPlace
from ui.desktop.privacy.report_dialog import SaveReportDialog
from ui.desktop.privacy.sections import Section
from ui.desktop.privacy.verdict import Verdict
from ui.desktop.reports import open_signature_check, open_subject_check
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    Kind,
    Notice,
    ProgressPanel,
    ScreenHeader,
    Sheet,
    Tone,
    column_in,
    stacked,
)
from ui.desktop.wording import today_in

_PURPOSE = tr(
    "What your vault holds, who can read it, and what needs a fix. Looking changes nothing."
)
_MARGIN = 20


class PrivacyScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._list: tuple[CasesDialog, Callable[[Audit], list[Case]]] | None = None
        self.progress = ProgressPanel()
        self.auditor = Auditor(session, self.progress, self)
        self._fixer = Fixer(self, session, self.auditor)
        self.verdict = Verdict(self._scroll_to, self.auditor.check_again)
        self._failure = Notice(tone=Tone.DANGER)
        self.sections = {one: Section(one, self._fixer.apply, self._show_all) for one in Question}
        self._answers = stacked(*self.sections.values(), spacing=26)
        self._lay_out()
        self._place = KeptPlace(self.sheet)
        self.auditor.updated.connect(self._show)
        self.auditor.failed.connect(self._show_failure)
        self.progress.running_changed.connect(self.verdict.again_button.setHidden)
        self._show()
        self.auditor.count()

    def hideEvent(self, event: QHideEvent) -> None:
        """Another page has taken its place, unless the whole window was hidden."""
        if self.isHidden():
            self.auditor.stop()
            self._close_list()

    def _lay_out(self) -> None:
        session = self._session
        save = Button(tr("Save report…"), icon="report", on_click=self._save_report)
        offers = (
            (tr("Check that a name is gone…"), "search", partial(self._open, open_subject_check)),
            (tr("Report on one person…"), "person", self._choose_person),
            (tr("Check a saved receipt…"), "receipt", partial(self._open, open_signature_check)),
        )
        links = [Button(text, Kind.LINK, icon=icon, on_click=act) for text, icon, act in offers]
        actions = flowing(links, spacing=22)
        actions.setContentsMargins(_MARGIN, 0, _MARGIN, 12)
        doctor = Button(CHECK_LABEL, on_click=lambda: open_doctor(self.window(), session))
        retry = Button(tr("Try again"), on_click=self.auditor.check_again)
        self._failure.body.addSpacing(6)
        self._failure.body.addWidget(flowing([retry, doctor]))
        top = stacked(self._failure, self.verdict, self.progress)
        self.sheet = Sheet(tr("Privacy audit"), top, self._answers, spacing=22)
        if (content := self.sheet.widget()) and (layout := content.layout()):
            layout.setContentsMargins(_MARGIN, 16, _MARGIN, 28)
        column = column_in(self, 0)
        for widget in (ScreenHeader(tr("Privacy"), _PURPOSE, save), actions, Divider()):
            column.addWidget(widget)
        column.addWidget(self.sheet, 1)
        self.setFocusProxy(self.sheet)

    def _show(self) -> None:
        audit = self.auditor.audit
        if audit and audit.integrity:
            self._place.release_height()
        else:
            self._place.hold_height()
        with self._place.unmoved():
            self._failure.say("")
            self.verdict.show_audit(audit, today_in(self._session.vault))
            for section in self.sections.values():
                section.show_audit(audit)
            self._answers.setVisible(audit is not None)
        if audit is None:
            self._close_list()
        elif self._list:
            dialog, cases = self._list
            dialog.show_cases(cases(audit))

    def _show_failure(self, message: str) -> None:
        self._failure.say(tr("The audit could not be finished"), message, Tone.DANGER)
        self._place.release_height()
        self.sheet.verticalScrollBar().setValue(0)
        self.verdict.setVisible(self.auditor.audit is not None)

    def _scroll_to(self, question: Question) -> None:
        section = self.sections[question]
        if content := self.sheet.widget():
            self.sheet.verticalScrollBar().setValue(section.mapTo(content, QPoint()).y() - 12)

    def _open(self, open_dialog: Callable[[QWidget, Session], object]) -> None:
        open_dialog(self.window(), self._session)

    def _save_report(self) -> None:
        SaveReportDialog(self.window(), self._session).open()

    def _choose_person(self) -> None:
        self._show_all(tr("Report on whom?"), _people_to_report_on)

    def _show_all(self, title: str, cases: Callable[[Audit], list[Case]]) -> None:
        dialog = CasesDialog(self.window(), title, self._fix_from_list)
        self._list = dialog, cases
        dialog.finished.connect(self._forget_list)
        dialog.show_cases(cases(audit) if (audit := self.auditor.audit) else [])
        dialog.open()

    def _fix_from_list(self, fix: Fix) -> None:
        if fix.remedy is Remedy.REPORT_ON_PERSON:
            self._close_list()
        self._fixer.apply(fix)

    def _forget_list(self) -> None:
        self._list = None

    def _close_list(self) -> None:
        if self._list and isValid(self._list[0]):
            self._list[0].done(0)


def _people_to_report_on(audit: Audit) -> list[Case]:
    cases = (one.as_case() for one in audit.survey.subjects if one.kind is EntityKind.PERSON)
    return [
        replace(case, fixes=tuple(f for f in case.fixes if f.remedy is Remedy.REPORT_ON_PERSON))
        for case in cases
    ]

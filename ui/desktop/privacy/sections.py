"""One question of the audit: its answer, its findings, and what was counted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.activity.chain import in_groups
from app.audit.auditing import Audit
from app.audit.copy_findings import copy_case
from app.audit.findings import Case, Finding, Fix, Question, Remedy, dotted
from app.translation import tr
from ui.desktop.privacy.parts import (
    FindingCard,
    OnFix,
    as_shown,
    case_row,
    count_row,
)
from ui.desktop.widgets import Button, Kind, Label, LiveColumn, Text, column_in

# Opens a list with this title, and reads its cases from each new audit.
ShowAll = Callable[[str, Callable[[Audit], list[Case]]], object]
_Count = tuple[str, str, str]

_FEW_SUBJECTS = 4
_FEW_AGENTS = 8
_MAIN_KINDS = ("memories", "conversations", "messages", "checkpoints", "calls", "activity")
_OPEN_LOG = Fix(Remedy.OPEN_ACTIVITY, tr("Open the log"), "memlens activity")


def subject_cases(audit: Audit, most: int | None = None) -> list[Case]:
    return [one.as_case() for one in audit.survey.subjects[:most]]


def agent_cases(audit: Audit, most: int | None = None) -> list[Case]:
    return [one.as_case() for one in audit.survey.agents[:most]]


def copy_cases(audit: Audit) -> list[Case]:
    return list(map(copy_case, audit.survey.copies))


class Section(QWidget):
    """What has not changed keeps its widget, and so its focus."""

    def __init__(self, question: Question, on_fix: OnFix, show_all: ShowAll) -> None:
        super().__init__()
        self.question, self._on_fix, self._show_all = question, on_fix, show_all
        self._audit: Audit | None = None
        self._every_kind = False
        self.answer = Label("", Text.KEY)
        self.cards = LiveColumn[Finding](self._card, spacing=8)
        self._counts = LiveColumn[_Count](lambda row: count_row(*row), spacing=2)
        self._cases = LiveColumn[Case](lambda case: case_row(case, on_fix), spacing=2)
        self._more = LiveColumn[int](self._more_link)
        self._kinds_link = Button("", Kind.LINK, on_click=self._toggle_kinds)
        column = column_in(self, 6)
        column.addWidget(Label(question.heading, Text.HEADING))
        for widget in (self.answer, self._counts, self._kinds_link, self._cases, self._more):
            column.addWidget(widget)
        column.addWidget(self.cards)
        self._kinds_link.setVisible(question is Question.STORED)

    def show_audit(self, audit: Audit | None) -> None:
        self._audit = audit
        cases, total = self._listed(audit) if audit else ([], 0)
        self.answer.setText(audit.answer(self.question) if audit else "")
        self._counts.show_items(self._counted(audit) if audit else [])
        self._cases.show_items(cases)
        self._more.show_items([total] if total > len(cases) else [])
        findings = audit.findings_on(self.question) if audit else []
        self.cards.show_items(list(map(as_shown, findings)))
        self._kinds_link.setText(
            tr("Show fewer") if self._every_kind else tr("Show every kind of record")
        )

    def _listed(self, audit: Audit) -> tuple[list[Case], int]:
        if self.question is Question.STORED:
            return subject_cases(audit, _FEW_SUBJECTS), len(audit.survey.subjects)
        if self.question is Question.ACCESS:
            return agent_cases(audit, _FEW_AGENTS), len(audit.survey.agents)
        if self.question is Question.COPIES:
            return [], len(audit.survey.copies)
        chain = audit.integrity and audit.integrity.chain
        if self.question is Question.LOG and chain and chain.ok and chain.head:
            name = tr("One code that stands for the whole log so far")
            return [Case(name, in_groups(chain.head), (_OPEN_LOG,))], 1
        return [], 0

    def _counted(self, audit: Audit) -> list[_Count]:
        if self.question is Question.STORED:
            return [
                (one.label, one.note, f"{one.count:,}")
                for one in audit.survey.stock
                if self._every_kind or one.kind in _MAIN_KINDS
            ]
        derived = self.question is Question.DERIVED and audit.integrity and audit.integrity.derived
        return [
            (one.label, _faults(one.stray, one.missing), f"{one.checked:,}")
            for one in derived or ()
        ]

    def _card(self, finding: Finding) -> QWidget:
        def cases(audit: Audit) -> list[Case]:
            return [c for one in audit.findings if one.code == finding.code for c in one.cases]

        title = _LIST_TITLES.get(finding.code, self.question.heading)
        return FindingCard(finding, self._on_fix, partial(self._show_all, title, cases))

    def _more_link(self, total: int) -> QWidget:
        text, title, cases = _WHOLE_LISTS[self.question]
        show = partial(self._show_all, title, cases)
        return Button(f"{text} ({total:,})…", Kind.LINK, on_click=show)

    def _toggle_kinds(self) -> None:
        self._every_kind = not self._every_kind
        self.show_audit(self._audit)


_WHOLE_LISTS: dict[Question, tuple[str, str, Callable[[Audit], list[Case]]]] = {
    Question.STORED: (tr("Show every person and project"), tr("About whom"), subject_cases),
    Question.ACCESS: (tr("Show every agent"), tr("Agents"), agent_cases),
    Question.COPIES: (tr("Show every copy"), tr("Copies outside the vault"), copy_cases),
}
_LIST_TITLES = {
    "never_store_held": tr("Marked “Never store”, and still held"),
    "consent_not_asked": tr("People with no consent on record"),
    "sensitive_memories": tr("Sensitive memories"),
    "plain_copies": tr("Exports and reports"),
    "source_files": tr("Imported files"),
    "outside_backups": tr("Backups saved elsewhere"),
    "missing_copies": tr("Copies that were not found"),
}


def _faults(stray: int, missing: int) -> str:
    return dotted(
        stray and tr("{stray:,} with no living record", stray=stray),
        missing and tr("{missing:,} missing", missing=missing),
    )

"""Looks for a person's names everywhere, and saves a signed report of the result."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QVBoxLayout, QWidget

from app.forgetting.target import Target
from app.reports.subject import SubjectReport, check_subject, save_subject_report
from app.translation import tr, translated
from app.wording import counted, local_day
from ui.desktop.reports.finding_notice import FindingNotice
from ui.desktop.reports.parts import PAGE, case_field, choose_report_file
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Chip,
    CountTable,
    Dialog,
    Kind,
    Label,
    Text,
    Tone,
    clear_layout,
    labelled,
    line_height,
    stacked,
    tell,
)
from ui.desktop.wording import dotted

_TITLE = tr("Is this person gone from the vault?")
_FORMATS = PAGE | {tr("Signed data (*.json)"): "json"}
_NAME_LINES = 4


class SubjectDialog(Dialog):
    """The form gives way to the result, so that a result never stands beside other names."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _TITLE, width=640)
        self._session, self._owner = session, parent
        self.report: SubjectReport | None = None
        self.status = Chip()
        self.add_above_title(self.status)
        self.names = QPlainTextEdit(
            placeholderText=tr("Full name, former name, nickname, address…")
        )
        self.names.setTabChangesFocus(True)
        self.names.setFixedHeight((_NAME_LINES + 1) * line_height(self.names.font()))
        self.case = case_field(tr("Optional"))
        explanation = Label(
            tr(
                "Memlens reads every record, the search index, the decrypted files and its "
                "backups, and gives you a dated, signed report. Capitals and accents don’t matter. "
                "Nothing that you type here is stored."
            ),
            Text.KEY,
        )
        self._form = stacked(
            explanation,
            labelled(tr("Names, one on each line"), self.names),
            labelled(tr("Case reference"), self.case),
        )
        self._result = QVBoxLayout()
        self.leave_out = QCheckBox(tr("Leave the names out of the saved report"))
        self.saved = Label("", selectable=True)
        self.body.addWidget(self._form)
        self.body.addLayout(self._result)
        # Beside the buttons, as a long result would scroll them out of sight.
        self._footer.insertWidget(0, self.leave_out)
        self._footer.insertWidget(1, self.saved)
        self.back_button = self.add_button(tr("Back"), self._show_form)
        self.add_button(tr("Close"), self.reject)
        self.check_button = self.add_button(tr("Look everywhere"), self._check, Kind.PRIMARY)
        self.save_button = self.add_button(tr("Save report…"), self._choose_file, Kind.PRIMARY)
        self.names.textChanged.connect(self._allow_check)
        self._allow_check()
        self._show_form()

    def _allow_check(self) -> None:
        self.check_button.setEnabled(bool(self.names.toPlainText().strip()))

    def _show_form(self) -> None:
        self._turn_to(None)
        self.title.setText(_TITLE)
        self.names.setFocus()

    def _turn_to(self, report: SubjectReport | None) -> None:
        self.report = report
        clear_layout(self._result)
        self.show_error("")
        tell(self.saved, "")
        for widget in (self._form, self.check_button):
            widget.setVisible(report is None)
        for shown in (self.status, self.leave_out, self.back_button, self.save_button):
            shown.setVisible(report is not None)
        (self.save_button if report else self.check_button).setDefault(True)

    def _check(self) -> None:
        vault, case = self._session.vault, self.case.text()
        names = self.names.toPlainText().splitlines()
        self.run_job(
            self._session.jobs,
            tr("Searching…"),
            lambda progress: check_subject(vault, names, progress, case=case),
            self._show_result,
        )

    def _show_result(self, report: SubjectReport) -> None:
        self._turn_to(report)
        self.title.setText(report.headline)
        self.status.set_chip(
            *((tr("✓ Passed"), Tone.GOOD) if report.ok else (tr("Failed"), Tone.DANGER))
        )
        if report.ok and report.part_remains:
            self.status.set_chip(tr("Passed, with a caution"), Tone.WARNING)
        numbered = (f"{number}. {name}" for number, name in enumerate(report.names, 1))
        names = dotted(*(numbered if report.name_count > 1 else report.names))
        self._result.addWidget(Label(names, Text.STRONG))
        for findings, tone in ((report.findings, Tone.DANGER), (report.cautions, Tone.WARNING)):
            for finding in findings:
                notice = FindingNotice(self._session, finding, tone)
                notice.leaving.connect(self.accept)
                notice.forget_wanted.connect(self._forget)
                self._result.addWidget(notice)
        self._show_places(report)
        self._result.addWidget(Label(_beside(report), Text.KEY))
        self.save_button.setFocus()
        self.centre()

    def _forget(self, target: Target) -> None:
        # The receipt's dialog imports this package.
        from ui.desktop.forgetting import open_forget

        self.accept()
        open_forget(self._owner, self._session, target)

    def _show_places(self, report: SubjectReport) -> None:
        if listed := [one for one in report.places if one.found or report.ok]:
            table = CountTable((tr("Where we looked"), tr("Found")), compact=True)
            for one in listed:
                verdict = Chip(tr("Found"), Tone.DANGER) if one.found else Chip(tr("None there"))
                table.add_row(translated(one.label), one.found, verdict)
            self._result.addWidget(table)
        if rest := [translated(one.label) for one in report.places if one not in listed]:
            self._result.addWidget(
                Label(tr("None seen in: {places}", places=dotted(*rest)), Text.MUTED)
            )

    def _choose_file(self) -> None:
        choose_report_file(
            self, tr("Save the report"), "memlens-subject-report", self._save_to, _FORMATS
        )

    def _save_to(self, path: Path) -> None:
        vault, report, with_names = self._session.vault, self.report, not self.leave_out.isChecked()
        if report:
            self.run_job(
                self._session.jobs,
                tr("Saving…"),
                lambda _: save_subject_report(vault, report, path, with_names=with_names),
                self._show_saved,
                cancellable=False,
            )

    def _show_saved(self, path: Path) -> None:
        tell(self.saved, tr("✓ Saved to {path}. Memlens keeps no record of where.", path=path))


def _beside(report: SubjectReport) -> str:
    restored = report.last_restore
    files = counted(len(report.checklist), "file")
    sentences = (
        report.scope,
        restored and tr("It was last restored on {day}.", day=local_day(restored)),
        report.checklist
        and tr("The report lists {files} outside it, to check by hand.", files=files),
    )
    return " ".join(sentence for sentence in sentences if sentence)


def open_subject_check(parent: QWidget, session: Session) -> SubjectDialog:
    dialog = SubjectDialog(parent, session)
    dialog.open()
    return dialog

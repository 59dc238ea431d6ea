"""Saving the whole audit as a page."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.audit.report import CONTENTS_WARNING, SavedAudit, save_audit_report
from app.translation import tr
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Notice, Option, choose_file_to_save
from ui.desktop.wording import today_in

_PURPOSE = tr(
    "A page for any browser, to print or to hand to an auditor. Everything is checked afresh for "
    "it."
)
_OTHERWISE = tr("Without this it has counts only: no names, paths or memories.")


class SaveReportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Save the audit as a report"))
        self._session = session
        self.contents = Option(tr("Include names and contents"), _OTHERWISE)
        self.warning = Notice()
        for widget in (Label(_PURPOSE), self.contents, self.warning):
            self.body.addWidget(widget)
        self.contents.box.toggled.connect(self._warn)
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Save…"), self._choose, Kind.PRIMARY, default=True).setFocus()

    def _warn(self, ticked: bool) -> None:
        self.warning.say(tr("This makes a plain-text copy") if ticked else "", CONTENTS_WARNING)

    def _choose(self) -> None:
        name = f"memlens-audit-{today_in(self._session.vault)}.html"
        choose_file_to_save(self, tr("Save the report"), name, self._save, tr("Web pages (*.html)"))

    def _save(self, path: Path) -> None:
        vault, contents = self._session.vault, self.contents.box.isChecked()
        self.run_job(
            self._session.jobs,
            tr("Auditing…"),
            lambda progress: save_audit_report(vault, path, progress, contents=contents),
            self._finish,
        )

    def _finish(self, saved: SavedAudit) -> None:
        self.accept()
        self._session.report_change(
            tr("Saved {name}. {verdict}.", name=saved.path.name, verdict=saved.audit.verdict)
        )

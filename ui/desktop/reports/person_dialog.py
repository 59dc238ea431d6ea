"""Saves everything that is held about one person, after showing how much that is."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.exchange.export import sensitive_memories
from app.reports.person import PLAIN_TEXT_WARNING, PersonReport, gather_person, save_person_report
from app.translation import tr
from ui.desktop.jobs import Lane
from ui.desktop.reports.parts import choose_report_file
from ui.desktop.session import Session
from ui.desktop.widgets import CountTable, Dialog, Kind, Label, Notice, Text, Tone
from ui.desktop.wording import shortened

_LONGEST_NAME = 60
_PARTS = {
    "memories": tr("Memories, with earlier wordings and sources"),
    "relations": tr("Relations"),
    "mentions": tr("Other memories that name them"),
    "messages": tr("Messages by or about them"),
    "checkpoints": tr("Agents’ checkpoints"),
    "other_records": tr("Other records with the name"),
}


class PersonReportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, entity_id: str) -> None:
        super().__init__(parent, tr("Everything held about one person"), width=560)
        self._session, self._entity_id = session, entity_id
        self.notice = Notice()
        about = tr("A page to read or print. It also says which agents may read this, and did.")
        self.body.addWidget(Label(about, Text.KEY))
        self.body.addWidget(self.notice)
        self.close_button = self.add_button(tr("Cancel"), self.reject)
        self.save_button = self.add_button(
            tr("Save…"), self._choose_file, Kind.PRIMARY, default=True
        )
        self.save_button.setEnabled(False)
        self.run_job(
            session.jobs,
            tr("Gathering…"),
            lambda progress: gather_person(session.vault, entity_id, progress),
            self._show_extent,
            lambda _: None if self.error.text() else self.reject(),
            lane=Lane.READ,
        )

    def _show_extent(self, report: PersonReport) -> None:
        self.title.setText(
            tr("Everything held about {name}", name=shortened(report.person.name, _LONGEST_NAME))
        )
        table = CountTable(compact=True)
        for part, count in report.counts.items():
            table.add_row(_PARTS[part], count)
        self.body.insertWidget(1, table)
        heading = tr("This is plain text")
        if report.sensitive:
            sensitive = sensitive_memories(report.sensitive)
            heading = tr("This is plain text, with {memories}", memories=sensitive)
        self.notice.say(heading, PLAIN_TEXT_WARNING)
        self.save_button.setEnabled(True)
        self.save_button.setFocus()
        self.centre()

    def _choose_file(self) -> None:
        # Not the person's name: file names end up in lists of recent files.
        choose_report_file(self, tr("Save the report"), "memlens-person-report", self._save_to)

    def _save_to(self, path: Path) -> None:
        vault, entity_id = self._session.vault, self._entity_id
        self.run_job(
            self._session.jobs,
            tr("Saving…"),
            lambda progress: save_person_report(vault, entity_id, path, progress),
            lambda _: self._show_saved(path),
        )

    def _show_saved(self, path: Path) -> None:
        told = tr("It opens in any browser. The Privacy screen lists it as a plain-text copy.")
        self.notice.say(tr("Saved"), f"{path}\n{told}", Tone.GOOD)
        self.save_button.hide()
        self.close_button.setText(tr("Done"))
        self.close_button.setFocus()
        self._session.changed.emit()


def open_person_report(parent: QWidget, session: Session, entity_id: str) -> PersonReportDialog:
    dialog = PersonReportDialog(parent, session, entity_id)
    dialog.open()
    return dialog

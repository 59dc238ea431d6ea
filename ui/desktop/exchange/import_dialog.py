"""Reads a file, shows what it would bring, and imports it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from app.beliefs.directory import directory
from app.errors import CancelledError, MemlensError
from app.exchange.importing import (
    ImportOptions,
    ImportReport,
    LoadedFile,
    import_file,
    load_file,
    preview_import,
)
from app.exchange.sources import FORMAT_NAMES
from app.progress import Progress
from app.vocabulary import SourceFormat
from app.wording import counted, memories
from ui.desktop.exchange.import_preview import ImportPreview
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Text, choose_file_to_open, clear_layout

_FILES = "Memory files (*.jsonl *.json *.csv *.tsv *.ndjson);;All files (*)"


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, path: Path) -> None:
        super().__init__(parent, "Import memories", width=620)
        self._session = session
        self._recount = LatestOnly(session.jobs, self)
        self._file: LoadedFile | None = None
        self.preview: ImportPreview | None = None
        self._about = Label("", Text.MUTED)
        self._slot = QVBoxLayout()
        self.body.addWidget(self._about)
        self.body.addLayout(self._slot)
        self.add_button("Cancel", self.reject)
        self.another_button = self.add_button(
            "Choose another file…", lambda: _ask_for_file(self, self.load)
        )
        self.import_button = self.add_button("Import", self._import, Kind.PRIMARY, default=True)
        self.finished.connect(self._recount.discard)
        self.load(path)

    def load(self, path: Path) -> None:
        vault = self._session.vault

        def read(progress: Progress) -> tuple[LoadedFile, ImportReport]:
            file = load_file(path, progress)
            return file, preview_import(vault, file, ImportOptions(), progress)

        self._recount.discard()
        self._file = self.preview = None
        clear_layout(self._slot)
        self.title.setText("Import memories")
        self._about.setText(path.name)
        self._about.show()
        self.import_button.hide()
        self.import_button.setEnabled(False)
        self.run_job(
            self._session.jobs,
            "Opening the file…",
            read,
            lambda result: self._show_first(*result),
            self._not_read,
            lane=Lane.READ,
        )

    def _not_read(self, error: MemlensError) -> None:
        if isinstance(error, CancelledError):
            self.reject()
        else:
            self.title.setText("This file can’t be imported")
            self._about.hide()
            self.another_button.setFocus()

    def _show_first(self, file: LoadedFile, report: ImportReport) -> None:
        self._file, self.preview = file, ImportPreview(report)
        self._about.setText(
            f"{file.path.name} · {FORMAT_NAMES[report.format]} · The file itself is not changed."
        )
        self._slot.addWidget(self.preview)
        self.preview.show()
        self.preview.options_changed.connect(self._count_again)
        vault, project = self._session.vault, self.preview.project
        self._session.jobs.run(
            lambda _: directory(vault).entities, project.offer, owner=project, lane=Lane.READ
        )
        self._offer_import(report)
        self.centre()
        (self.import_button if self.import_button.isEnabled() else self.another_button).setFocus()

    def _count_again(self) -> None:
        if self._file and self.preview:
            vault, file, options = self._session.vault, self._file, self.preview.options()
            self.import_button.setEnabled(False)
            self._recount.run(
                lambda progress: preview_import(vault, file, options, progress),
                self._show_again,
                lambda error: self.show_error(str(error)),
            )

    def _show_again(self, report: ImportReport) -> None:
        if self.preview:
            self.show_error("")
            self.preview.show_report(report)
            self._offer_import(report)

    def _offer_import(self, report: ImportReport) -> None:
        what = _what(report)
        self.import_button.setText(f"Import {what}" if what else "Nothing new to import")
        self.import_button.setEnabled(bool(what))
        self.import_button.show()

    def _import(self) -> None:
        if self._file and self.preview:
            vault, file, options = self._session.vault, self._file, self.preview.options()
            self.run_job(
                self._session.jobs,
                "Importing…",
                lambda progress: import_file(vault, file, options, progress),
                lambda report: self._imported(report, options),
            )

    def _imported(self, report: ImportReport, options: ImportOptions) -> None:
        session = self._session
        self.accept()
        session.report_change(_summary(report), report.undo_step)
        if report.pending and (options.review or report.masked or report.sensitive):
            session.inbox_requested.emit()
        elif report.format is SourceFormat.MEMLENS:
            session.memories_requested.emit()
        elif report.source_id:
            session.source_requested.emit(report.source_id)


def _what(report: ImportReport) -> str:
    if report.memories:
        return memories(report.memories)
    names = sum(report.new_entities.values())
    return counted(names, "name") if names else ""


def _summary(report: ImportReport) -> str:
    sentences = [f"Imported {_what(report) or 'nothing new'}."]
    if report.pending:
        verb = "waits" if report.pending == 1 else "wait"
        sentences.append(f"{report.pending:,} {verb} in the inbox.")
    if report.sensitive:
        sentences.append("Health details, remarks and outside instructions need your approval.")
    if report.problems:
        sentences.append(f"Left out {counted(len(report.problems), 'line')}.")
    return " ".join(sentences)


def _ask_for_file(parent: QWidget, on_chosen: Callable[[Path], object]) -> QDialog:
    return choose_file_to_open(parent, "Choose a file to import", on_chosen, _FILES)


def start_import(parent: QWidget, session: Session, path: Path | None = None) -> QDialog:
    if path is None:
        return _ask_for_file(parent, lambda chosen: start_import(parent, session, chosen))
    dialog = ImportDialog(parent, session, path)
    dialog.open()
    return dialog

"""Reads a file, shows what it would bring, and imports it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from app.beliefs.directory import directory
from app.conversations.importing import Glance, glance_at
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
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.exchange.conversation_import import ConversationPreview, ConversationResult
from ui.desktop.exchange.import_preview import ImportPreview
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Dialog, Kind, Label, Text, choose_file_to_open, clear_layout

_TITLE = "Import memories"
_FILES = "Memories and conversations (*.jsonl *.json *.zip *.csv *.tsv *.ndjson);;All files (*)"

_Offer = tuple[str, Callable[[], object], Kind]


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, path: Path) -> None:
        super().__init__(parent, _TITLE, width=620)
        self._session = session
        self._recount = LatestOnly(session.jobs, self)
        self._file: LoadedFile | None = None
        self.preview: ImportPreview | None = None
        # Stands in for `preview` when the file holds conversations.
        self.glance: ConversationPreview | None = None
        self._onward: list[Button] = []
        self._about = Label("", Text.MUTED)
        self._slot = QVBoxLayout()
        self._cancelled = Label("Cancelled. Nothing was imported.", Text.STRONG)
        self.body.addWidget(self._about)
        self.body.addLayout(self._slot)
        self.body.addWidget(self._cancelled)
        self.cancel_button = self.add_button("Cancel", self.reject)
        self.another_button = self.add_button(
            "Choose another file…", lambda: _ask_for_file(self, self.load)
        )
        self.import_button = self.add_button("Import", self._import, Kind.PRIMARY, default=True)
        self.finished.connect(self._recount.discard)
        self.load(path)

    def load(self, path: Path) -> None:
        vault = self._session.vault

        def read(progress: Progress) -> tuple[LoadedFile, ImportReport | Glance]:
            file = load_file(path, progress)
            if file.conversations:
                return file, glance_at(file.conversations, progress)
            return file, preview_import(vault, file, ImportOptions(), progress)

        self._recount.discard()
        self._file = self.preview = self.glance = None
        clear_layout(self._slot)
        self.title.setText(_TITLE)
        self._about.setText(path.name)
        self._about.show()
        self._cancelled.hide()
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

    def _show_first(self, file: LoadedFile, found: ImportReport | Glance) -> None:
        self._file = file
        self._about.setText(
            f"{file.path.name} · {FORMAT_NAMES[found.format]} · The file itself is not changed."
        )
        if isinstance(found, Glance):
            self.title.setText("Import conversations")
            self.glance = ConversationPreview(found)
            self._put(self.glance)
            self._offer_projects(self.glance.project)
            count = found.conversations
            self._offer_import(counted(count, "conversation") if count else "")
        else:
            self.preview = ImportPreview(found)
            self._put(self.preview)
            self.preview.options_changed.connect(self._count_again)
            self._offer_projects(self.preview.project)
            self._offer_import(_what(found))
        self.centre()
        (self.import_button if self.import_button.isEnabled() else self.another_button).setFocus()

    def _put(self, content: QWidget) -> None:
        clear_layout(self._slot)
        self._slot.addWidget(content)
        content.show()

    def _offer_projects(self, field: ProjectField) -> None:
        vault = self._session.vault
        self._session.jobs.run(
            lambda _: directory(vault).entities, field.offer, owner=field, lane=Lane.READ
        )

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
            self._offer_import(_what(report))

    def _offer_import(self, what: str) -> None:
        self.import_button.setText(f"Import {what}" if what else "Nothing new to import")
        self.import_button.setEnabled(bool(what))
        self.import_button.show()

    def _import(self) -> None:
        if choices := self.preview or self.glance:
            self._import_with(choices.options())

    def _import_with(self, options: ImportOptions) -> None:
        if file := self._file:
            vault = self._session.vault
            on_done = self._show_result if file.conversations else self._imported
            self._cancelled.hide()
            self.run_job(
                self._session.jobs,
                "Importing…",
                lambda progress: import_file(vault, file, options, progress),
                lambda report: on_done(report, options),
                lambda error: self._cancelled.setVisible(isinstance(error, CancelledError)),
            )

    def _show_result(self, report: ImportReport, options: ImportOptions) -> None:
        session, self.glance = self._session, None
        what = counted(report.conversations, "conversation")
        self.title.setText(f"Imported {what}" if report.messages else "Nothing new to import")
        self._put(ConversationResult(report))
        for button in (self.another_button, self.import_button, *self._onward):
            button.hide()
        self.cancel_button.setText("Close")
        self._onward = [self.add_button(*offer) for offer in self._offers_after(report, options)]
        last = self._onward[-1] if report.messages else self.cancel_button
        last.setDefault(True)
        last.setFocus()
        if report.messages:
            session.changed.emit()
            # Its Undo cannot be reached while this is open.
            message = f"Imported {counted(report.messages, 'message')}."
            self.finished.connect(lambda: session.announced.emit(message, report.undo_step))

    def _offers_after(self, report: ImportReport, options: ImportOptions) -> list[_Offer]:
        session = self._session

        def leave_for(go: Callable[[], object]) -> None:
            self.accept()
            go()

        offers: list[_Offer] = []
        if report.forgotten:
            again = partial(self._import_with, replace(options, bring_back=True))
            offers.append(("Bring back the forgotten", again, Kind.DEFAULT))
        if ids := report.conversation_ids:
            text = "Open the conversation" if len(ids) == 1 else "Show conversations"
            show = partial(session.conversation_requested.emit, ids[0] if len(ids) == 1 else "")
            kind = Kind.DEFAULT if report.pending else Kind.PRIMARY
            offers.append((text, partial(leave_for, show), kind))
        if report.pending:
            review = partial(leave_for, session.inbox_requested.emit)
            offers.append(("Go to the inbox", review, Kind.PRIMARY))
        return offers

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

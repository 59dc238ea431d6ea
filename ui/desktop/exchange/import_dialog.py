"""Shows what a file, folder or text would bring, and imports it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from app.beliefs.directory import EntityView, directory
from app.errors import CancelledError, MemlensError
from app.exchange.importing import ImportOptions, ImportReport, import_file
from app.exchange.looking import FoundSource
from app.exchange.previewing import Brought, Opened, open_all_found, open_brought, preview_memories
from app.translation import tr
from app.vocabulary import SourceFormat
from app.wording import counted
from ui.desktop import wording
from ui.desktop.exchange import import_result as result
from ui.desktop.exchange import opening
from ui.desktop.exchange.conversation_import import ConversationPreview, ConversationResult
from ui.desktop.exchange.import_preview import ImportPreview
from ui.desktop.exchange.origin_note import origin_note, origins_in
from ui.desktop.exchange.start_dialog import TITLE, StartDialog
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Confirmation, Kind, stacked

_DISCARDING = tr(
    "This is not imported yet. What you corrected and chose in the preview will be lost."
)


class ImportDialog(StartDialog):
    def __init__(self, parent: QWidget, session: Session, path: Path | None = None) -> None:
        super().__init__(parent, session)
        self._recount = LatestOnly(session.jobs, self)
        self._opened: Opened | None = None
        self._chosen: tuple[FoundSource, ...] = ()
        self._first_options: ImportOptions | None = None
        self._name, self._pasted = "", False
        # The latest count of the memories, or None while they are being counted again.
        self._report: ImportReport | None = None
        # The toast's Undo cannot be reached while this is open.
        self._toast: tuple[str, int | None] | None = None
        self.preview: ImportPreview | None = None
        # Stands in for `preview` when there are only conversations.
        self.glance: ConversationPreview | None = None
        self._onward: list[Button] = []
        self.import_button = self.add_button(tr("Import"), self._import, Kind.PRIMARY, default=True)
        self.another_button = self.back_button
        self.finished.connect(self._leave)
        self.ask_where()
        if path:
            self.load(path)

    def read(self, brought: Brought, *found: FoundSource) -> None:
        vault, only = self._session.vault, any(one.conversations for one in found)
        name = found[0].title if found else opening.name_of(brought)
        work = partial(open_brought, vault, brought, only_conversations=only)
        if len(found) > 1:
            name = tr("Memories found on this computer")
            work = partial(open_all_found, vault, tuple(one.path for one in found))
        if self.page is not self._behind:
            self._return_to(self._behind)

        def show(opened: Opened) -> None:
            self._name, self._pasted = name, isinstance(brought, str)
            read = {one.path for one in opened.file.readings if one.path}
            self._chosen = tuple(
                one
                for one in found
                if len(found) == 1 or any(path.is_relative_to(one.path) for path in read)
            )
            self._show_preview(opened)

        self.run_job(self._session.jobs, tr("Reading…"), work, show, lane=Lane.READ)

    def reject(self) -> None:
        """Only the button that says so discards choices without a question."""
        choices = self.preview or self.glance
        if self.progress.running or not choices or choices.options() == self._first_options:
            super().reject()
            return

        def discard() -> None:
            question.accept()
            self._cancel()

        question = Confirmation(
            self, tr("Discard your changes?"), _DISCARDING, tr("Discard"), discard
        )
        question.cancel_button.setText(tr("Keep them"))
        question.open()

    def _turn_to(self, page: QWidget, title: str, about: str) -> None:
        self._recount.discard()
        self._opened = self._report = self.preview = self.glance = None
        self.import_button.hide()
        self.import_button.setEnabled(False)
        for button in self._onward:
            button.hide()
            button.deleteLater()
        self._onward = []
        super()._turn_to(page, title, about)

    def _show_with_origin(self, content: QWidget, title: str, formats: list[SourceFormat]) -> None:
        note = origin_note(self._session, formats)
        kinds = opening.formats_in_words(formats)
        unchanged = None if note or self._pasted else tr("Your files are not changed.")
        page = stacked(content, note) if note else content
        self._turn_to(page, title, wording.dotted(self._name, kinds, unchanged))

    def _show_preview(self, opened: Opened) -> None:
        if opened.report:
            preview = ImportPreview(opened.report, opened.glance)
            self._show_with_origin(preview, TITLE, opened.formats)
            self.preview, self._report = preview, opened.report
            preview.options_changed.connect(self._count_again)
            preview.with_conversations.toggled.connect(self._offer_import)
            self._offer_projects(preview, preview.offer_projects)
            self._first_options = preview.options()
        elif opened.glance:
            glance = ConversationPreview(opened.glance)
            self._show_with_origin(glance, tr("Import conversations"), opened.formats)
            self.glance = glance
            self._offer_projects(glance, glance.project.offer)
            self._first_options = glance.options()
        self._opened = opened
        self._offer_import()
        self.import_button.show()
        self.import_button.setDefault(True)
        (self.import_button if self.import_button.isEnabled() else self.back_button).setFocus()

    def _offer_projects(self, page: QWidget, offer: Callable[[Sequence[EntityView]], None]) -> None:
        vault = self._session.vault
        self._session.jobs.run(
            lambda _: directory(vault).entities, offer, owner=page, lane=Lane.READ
        )

    def _count_again(self) -> None:
        if self._opened and self.preview:
            vault, file, options = self._session.vault, self._opened.file, self.preview.options()
            self._report = None
            self.import_button.setEnabled(False)
            self._recount.run(
                partial(preview_memories, vault, file, options),
                self._show_again,
                lambda error: self.show_error(str(error)),
            )

    def _show_again(self, report: ImportReport) -> None:
        if self.preview:
            self._report = report
            self.show_error("")
            self.preview.show_report(report)
            self._offer_import()

    def _offer_import(self) -> None:
        if self.preview and self._report:
            what = result.what_comes_in(self._report, self.preview.conversations)
        elif self.glance and self._opened and self._opened.glance:
            count = self._opened.glance.conversations
            what = counted(count, "conversation") if count else ""
        else:
            return
        self.import_button.setText(
            tr("Import {what}", what=what) if what else tr("Nothing new to import")
        )
        self.import_button.setEnabled(bool(what))

    def _import(self) -> None:
        if self._opened and (choices := self.preview or self.glance):
            options = replace(choices.options(), with_memories=self.preview is not None)
            self._import_with(self._opened, options)

    def _import_with(self, opened: Opened, options: ImportOptions) -> None:
        def say_cancelled(error: MemlensError) -> None:
            if isinstance(error, CancelledError):
                self.show_error(tr("Cancelled. Nothing was imported."))

        self.run_job(
            self._session.jobs,
            tr("Importing…"),
            partial(import_file, self._session.vault, opened.file, options),
            partial(self._imported, opened, options),
            say_cancelled,
        )

    def _imported(self, opened: Opened, options: ImportOptions, report: ImportReport) -> None:
        session = self._session
        if opened.report or report.messages:
            session.changed.emit()
            summary = result.summary_of(report, of_memories=opened.report is not None)
            self._toast = (summary, report.undo_step)
            self.cancel_button.setText(tr("Close"))
        if self.found:
            for one in self._chosen:
                self.found.mark_imported(one)
        if opened.report and not (origins_in(opened.formats) or self._chosen or report.messages):
            self.accept()
            result.land(session, report, options)
        else:
            self._show_result(opened, options, report)

    def _show_result(self, opened: Opened, options: ImportOptions, report: ImportReport) -> None:
        of_memories = opened.report is not None
        content = (
            result.MemoryResult(report, options) if of_memories else ConversationResult(report)
        )
        title = result.title_of(report, of_memories=of_memories)
        self._show_with_origin(content, title, opened.formats)
        self.cancel_button.setText(tr("Close"))
        self.back_button.setText(tr("Back to the list") if self._chosen else tr("Import more"))
        if report.forgotten and not of_memories:
            again = partial(self._import_with, opened, replace(options, bring_back=True))
            self._onward.append(self.add_button(tr("Bring back the forgotten"), again))
        ways = result.ways_on(self._session, report, options, of_memories=of_memories)
        for text, go in ways:
            kind = Kind.PRIMARY if go is ways[-1].go else Kind.DEFAULT
            self._onward.append(self.add_button(text, partial(self._leave_for, go), kind))
        if ways:
            # Behind the dialog, so that closing it lands there too.
            ways[-1].go()
        last = self._onward[-1] if ways else self.cancel_button
        last.setDefault(True)
        last.setFocus()

    def _leave_for(self, go: Callable[[], object]) -> None:
        self.accept()
        go()

    def _leave(self) -> None:
        self._recount.discard()
        if self._toast:
            self._session.announced.emit(*self._toast)
            self._toast = None


def open_import(parent: QWidget, session: Session) -> ImportDialog:
    dialog = ImportDialog(parent, session)
    dialog.open()
    dialog.centre()
    return dialog


def start_import(parent: QWidget, session: Session, path: Path | None = None) -> QDialog:
    dialog = open_import(parent, session)
    if path:
        dialog.load(path)
    return dialog

"""Whether a project's brief is kept in a plain file, and how each such file stands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.briefs.files import start_writing
from app.briefs.files.managing import FileView, check_files, list_files, put_back_lines
from app.errors import MemlensError
from app.translation import tr, trn
from app.wording import local_day
from ui.desktop.brief.index_dialogs import StartDialog, StopDialog
from ui.desktop.brief.index_editor import IndexEditor
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    FlowLayout,
    Kind,
    Label,
    Notice,
    Text,
    clear_layout,
    column_in,
)

_OFF = tr(
    "Memlens can keep this brief in a plain file in the project’s folder, for you to edit and for "
    "agents to read. This is off."
)


class IndexPanel(QWidget):
    def __init__(self, session: Session, project_id: str) -> None:
        super().__init__()
        self._session, self._project_id = session, project_id
        self._reader = LatestOnly(session.jobs, self)
        self.files: list[FileView] | None = None
        self.note = Label("", Text.KEY)
        self.start_button = Button(tr("Write INDEX.md…"), on_click=self._start)
        self.another_button = Button(
            tr("Write another…"), Kind.LINK, icon="add", on_click=self._start
        )
        self._cards = QVBoxLayout()
        column = column_in(self, 8)
        column.addWidget(Label("INDEX.md", Text.SECTION))
        column.addWidget(self.note)
        column.addLayout(self._cards)
        buttons = FlowLayout()
        column.addLayout(buttons)
        for button in (self.start_button, self.another_button):
            buttons.addWidget(button)
            button.hide()
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)
        self._read()

    def showEvent(self, event: QShowEvent) -> None:
        """The file may have been edited while the panel was out of sight."""
        super().showEvent(event)
        vault = self._session.vault
        self._session.jobs.run(
            lambda _: check_files(vault), lambda _: self._read(), self._show_failure, owner=self
        )

    def _read(self) -> None:
        vault, project_id = self._session.vault, self._project_id
        self._reader.run(lambda _: list_files(vault, project_id), self._show, self._show_failure)

    def _show(self, files: list[FileView]) -> None:
        if files == self.files:
            return
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.files = files
        is_on = any(not file.stopped_at for file in files)
        self.note.setText(_OFF)
        self.note.setVisible(not is_on)
        self.start_button.setVisible(not is_on)
        self.another_button.setVisible(is_on)
        clear_layout(self._cards)
        for file in files:
            self._cards.addWidget(self._card(file))
        cards = (self._cards.itemAt(n) for n in range(self._cards.count()))
        chain = [b for c in cards if c and (card := c.widget()) for b in card.findChildren(Button)]
        for button in chain:
            QWidget.setTabOrder(self.start_button.previousInFocusChain() or self, button)
        if had_focus:
            (self.another_button if is_on else self.start_button).setFocus()

    def _show_failure(self, error: MemlensError) -> None:
        self.files = None
        self.note.setText(str(error))
        self.note.show()

    def _drop_text(self) -> None:
        self._reader.discard()
        self.files = None
        clear_layout(self._cards)

    def _card(self, file: FileView) -> Card:
        card = Card(Label(str(file.path), selectable=True))
        card.body.setSpacing(6)
        if file.trouble:
            card.body.addWidget(Notice(tr("Not up to date"), file.trouble.sentence))
        else:
            card.body.addWidget(Label(_state(file), Text.MUTED))
        if file.refusal:
            card.body.addWidget(Label(file.refusal, Text.MUTED))
        if file.waiting:
            waits = trn(
                "{count} edit waits in the inbox", "{count} edits wait in the inbox", file.waiting
            )
            show = self._session.inbox_requested.emit
            card.body.addWidget(Button(waits, Kind.LINK, on_click=show))
        if file.left_out and not file.trouble:
            card.body.addWidget(self._put_back_link(file))
        buttons = FlowLayout()
        card.body.addLayout(buttons)
        for button in self._buttons(file):
            button.setAccessibleName(f"{button.text().rstrip('…')}: {file.path.name}")
            buttons.addWidget(button)
        return card

    def _put_back_link(self, file: FileView) -> Button:
        count, name = file.left_out, file.path.name
        work = partial(put_back_lines, self._session.vault, file.id)
        told = trn(
            "Put {count} line back in {name}.",
            "Put {count} lines back in {name}.",
            count,
            name=name,
        )
        text = trn(
            "Put back {count} line taken out by hand",
            "Put back {count} lines taken out by hand",
            count,
        )
        return Button(text, Kind.LINK, on_click=partial(self._change, work, told))

    def _buttons(self, file: FileView) -> list[Button]:
        session = self._session
        stop = Button(
            tr("Remove…") if file.stopped_at else tr("Stop…"),
            on_click=lambda: StopDialog(self.window(), session, file).open(),
        )
        if file.stopped_at or (file.trouble and file.trouble.needs_new_start):
            work = partial(start_writing, session.vault, file.project_id, file.path, file.budget)
            again = partial(
                self._change, work, tr("Wrote {name} again, as plain text.", name=file.path.name)
            )
            return [Button(tr("Write it again"), on_click=again), stop]
        if file.trouble:
            return [Button(tr("Try again"), on_click=self._try_again), stop]
        edit = Button(
            tr("Edit…"), on_click=lambda: IndexEditor(self.window(), session, file).open()
        )
        return [edit, stop]

    def _start(self) -> None:
        written = [file.path for file in self.files or () if not file.stopped_at]
        StartDialog(self.window(), self._session, self._project_id, written).open()

    def _try_again(self) -> None:
        session, project_id = self._session, self._project_id

        def report(files: list[FileView]) -> None:
            troubles = [file.trouble.sentence for file in files if file.trouble]
            session.report_change(troubles[0] if troubles else tr("The file is up to date."))

        session.work(lambda _: check_files(session.vault, project_id), report)

    def _change(self, work: Callable[[], object], message: str) -> None:
        session = self._session
        session.work(lambda _: work(), lambda _: session.report_change(message))


def _state(file: FileView) -> str:
    if file.stopped_at:
        day = local_day(file.stopped_at)
        return tr(
            "Not updated since {day}. It is still on disk, where forgetting does not reach.",
            day=day,
        )
    return tr("Kept up to date, as plain text, in up to {budget:,} tokens.", budget=file.budget)

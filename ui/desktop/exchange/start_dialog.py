"""The first steps of an import: choosing, dropping, pasting or finding what to read."""

from pathlib import Path

from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.exchange.looking import FoundSource, look_on_this_computer, places_looked_in
from app.exchange.previewing import Brought
from app.progress import Progress
from app.translation import tr
from ui.desktop import wording
from ui.desktop.exchange.dropping import DropVeil, brought_in, take_drop
from ui.desktop.exchange.found_page import FoundPage
from ui.desktop.exchange.paste_page import LONGEST_SHOWN, PastePage
from ui.desktop.exchange.start_page import StartPage
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Text

TITLE = tr("Import memories")

_ABOUT = tr("You will see what it holds before anything is stored. Nothing leaves this computer.")
_ABOUT_PASTING = tr("An assistant that recites its memory may leave things out, or make them up.")
_ABOUT_FOUND = tr("Nothing is imported until you have seen it.")
_ABOUT_NONE_FOUND = tr(
    "Go back to choose your agent’s folder yourself, or to paste what ChatGPT or Claude remembers."
)


class StartDialog(Dialog):
    """Shows one page at a time. What is chosen goes to `read`."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, TITLE, width=780)
        self._session = session
        self.start, self.paste = StartPage(), PastePage()
        self.found: FoundPage | None = None
        self.page: QWidget | None = None
        # The last of those three to be shown, which is where Back leads from a preview.
        self._behind: QWidget = self.start
        self._about = Label("", Text.MUTED)
        self._slot = QVBoxLayout()
        self.body.addWidget(self._about)
        self.body.addLayout(self._slot)
        for page in (self.start, self.paste):
            page.hide()
            self._slot.addWidget(page)
        self.cancel_button = self.add_button(tr("Cancel"), self._cancel)
        self.back_button = self.add_button(tr("Back"), self._go_back)
        self.read_button = self.add_button(tr("Preview"), self._read_pasted, Kind.PRIMARY)
        self.read_button.setEnabled(False)
        self.read_button.answer_ctrl_enter_in(self.paste)
        self.all_button = self.add_button(tr("Preview all"), self._read_all, Kind.PRIMARY)
        self.veil = DropVeil(self)
        self.setAcceptDrops(True)
        self.start.path_chosen.connect(self.load)
        self.start.paste_wanted.connect(self.ask_for_text)
        self.start.look_wanted.connect(self.look)
        self.paste.box.passed_on.connect(self.bring)
        self.paste.box.textChanged.connect(
            lambda: self.read_button.setEnabled(bool(self.paste.box.text().strip()))
        )

    def read(self, brought: Brought, *found: FoundSource) -> None:
        raise NotImplementedError

    def load(self, path: Path) -> None:
        self.bring((path,))

    def bring(self, brought: Brought) -> None:
        """Text goes into the box too, where it can be corrected."""
        if isinstance(brought, str) and len(brought) <= LONGEST_SHOWN:
            self.paste.box.setPlainText(brought)
            self._behind = self.paste
        self.read(brought)

    def ask_where(self) -> None:
        self._return_to(self.start)

    def ask_for_text(self) -> None:
        self._return_to(self.paste)

    def look(self) -> None:
        vault = self._session.vault

        def look(progress: Progress) -> tuple[list[FoundSource], list[str]]:
            return look_on_this_computer(vault, progress), places_looked_in()

        def show(result: tuple[list[FoundSource], list[str]]) -> None:
            if self.found:
                self.found.deleteLater()
            self.found = FoundPage(*result, wording.today_in(vault))
            self.found.chosen.connect(lambda source: self.read((source.path,), source))
            talks = any(one.conversations for one in result[0])
            self.all_button.setText(tr("Preview all memories") if talks else tr("Preview all"))
            self._return_to(self.found)

        self.run_job(self._session.jobs, tr("Looking…"), look, show, lane=Lane.READ)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.progress.running and take_drop(event):
            self.veil.cover()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.veil.hide()
        if not self.progress.running and (brought := take_drop(event)):
            self.bring(brought)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        waiting = self.page is self.start and not self.progress.running
        if not (waiting and event.matches(QKeySequence.StandardKey.Paste)):
            super().keyPressEvent(event)
        elif brought := brought_in(QGuiApplication.clipboard().mimeData()):
            self.bring(brought)

    def _turn_to(self, page: QWidget, title: str, about: str) -> None:
        old, self.page = self.page, page
        if old and old is not page:
            old.hide()
            if old not in (self.start, self.paste, self.found):
                old.deleteLater()
        self.title.setText(title)
        self._about.setText(about)
        self._slot.addWidget(page)
        page.show()
        page.setFocus()
        self.back_button.setText(tr("Back"))
        self.back_button.setVisible(page is not self.start)
        self.read_button.setVisible(page is self.paste)
        several = bool(self.found and page is self.found and len(self.found.memories) > 1)
        self.all_button.setVisible(several)
        self.show_error("")
        self._order_tabs()
        self.centre()

    def _return_to(self, page: QWidget) -> None:
        self._behind = page
        if page is self.start:
            self._turn_to(page, TITLE, _ABOUT)
        elif page is self.paste:
            self._turn_to(page, tr("Paste text"), _ABOUT_PASTING)
        elif self.found and self.found.rows:
            self._turn_to(page, tr("Found on this computer"), _ABOUT_FOUND)
        else:
            self._turn_to(page, tr("Nothing found on this computer"), _ABOUT_NONE_FOUND)
            self.back_button.setFocus()

    def _cancel(self) -> None:
        super().reject()

    def _go_back(self) -> None:
        self._return_to(self.start if self.page is self._behind else self._behind)

    def _read_all(self) -> None:
        if self.found:
            self.read(tuple(one.path for one in self.found.memories), *self.found.memories)

    def _read_pasted(self) -> None:
        self.read(self.paste.box.text())

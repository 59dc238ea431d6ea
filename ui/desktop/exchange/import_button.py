"""The buttons that lead to an import. None looks at anything before it is pressed."""

from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from app.translation import tr
from ui.desktop.exchange.import_dialog import ImportDialog, open_import, start_import
from ui.desktop.exchange.start_page import LOOK, StartPage
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, choose_file_to_open, choose_folder

_START_WIDTH = 600


class ImportButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Import…"))
        self.clicked.connect(lambda: start_import(self.window(), session))


class ImportMenuButton(Button):
    """For conversations, which are never pasted and so need no start page."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Import"))
        self._session = session
        menu = QMenu(self)
        menu.addAction(tr("A file or a zip…")).triggered.connect(self._ask_for_file)
        menu.addAction(tr("A folder of conversations…")).triggered.connect(self._ask_for_folder)
        menu.addSeparator()
        menu.addAction(LOOK).triggered.connect(self._look)
        self.setMenu(menu)

    def _ask_for_file(self) -> None:
        choose_file_to_open(self.window(), tr("Choose a file to import"), self._start)

    def _ask_for_folder(self) -> None:
        choose_folder(self.window(), tr("Choose a folder to import"), self._start)

    def _start(self, path: Path) -> None:
        start_import(self.window(), self._session, path)

    def _look(self) -> None:
        open_import(self.window(), self._session).look()


def session_buttons(session: Session, screen: QWidget) -> list[Button]:
    """For an empty screen: the way to what coding agents keep on this computer."""
    return [
        Button(LOOK, icon="search", on_click=lambda: open_import(screen.window(), session).look())
    ]


def start_page_for(session: Session, screen: QWidget) -> StartPage:
    """The start page on a screen of its own. The rest follows in the dialog."""

    def dialog() -> ImportDialog:
        return open_import(screen.window(), session)

    page = StartPage()
    page.setFixedWidth(scaled(_START_WIDTH))
    page.path_chosen.connect(lambda path: dialog().load(path))
    page.paste_wanted.connect(lambda: dialog().ask_for_text())
    page.look_wanted.connect(lambda: dialog().look())
    return page

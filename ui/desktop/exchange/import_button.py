"""A system's file chooser takes either a file or a folder, and hides those of coding agents."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from app.agents.clients.sessions import session_folders
from ui.desktop.exchange.import_dialog import start_import
from ui.desktop.session import Session
from ui.desktop.widgets import Button, choose_folder


class ImportButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("Import")
        self._session = session
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)
        self._fill()

    def _fill(self) -> None:
        menu = self._menu
        menu.clear()
        menu.addAction("A file or a zip…").triggered.connect(self._ask_for_file)
        menu.addAction("A folder of conversations…").triggered.connect(self._ask_for_folder)
        if folders := session_folders():
            menu.addSeparator()
        for folder in folders:
            action = menu.addAction(f"{folder.program}’s sessions…")
            action.triggered.connect(lambda _=False, path=folder.path: self._start(path))

    def _start(self, path: Path) -> None:
        start_import(self.window(), self._session, path)

    def _ask_for_file(self) -> None:
        start_import(self.window(), self._session)

    def _ask_for_folder(self) -> None:
        start = partial(start_import, self.window(), self._session)
        choose_folder(self.window(), "Choose a folder to import", start)


def session_buttons(session: Session, screen: QWidget) -> list[Button]:
    """For an empty screen: one for each coding agent that has sessions on this computer."""

    def start(path: Path) -> None:
        start_import(screen.window(), session, path)

    return [
        Button(
            f"Import {one.program}’s sessions…", icon="import", on_click=partial(start, one.path)
        )
        for one in session_folders()
    ]

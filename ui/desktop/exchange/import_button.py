"""A system's file chooser takes either a file or a folder, so this button asks which."""

from functools import partial

from PySide6.QtWidgets import QMenu

from ui.desktop.exchange.import_dialog import start_import
from ui.desktop.session import Session
from ui.desktop.widgets import Button, choose_folder


class ImportButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("Import")
        self._session = session
        menu = QMenu(self)
        menu.addAction("A file or a zip…").triggered.connect(self._ask_for_file)
        menu.addAction("A folder of conversations…").triggered.connect(self._ask_for_folder)
        self.setMenu(menu)

    def _ask_for_file(self) -> None:
        start_import(self.window(), self._session)

    def _ask_for_folder(self) -> None:
        start = partial(start_import, self.window(), self._session)
        choose_folder(self.window(), "Choose a folder to import", start)

"""The buttons that lead to an import. Neither looks at anything before it is pressed."""

from PySide6.QtWidgets import QWidget

from ui.desktop.exchange.import_dialog import ImportDialog, open_import, start_import
from ui.desktop.exchange.start_page import LOOK, StartPage
from ui.desktop.session import Session
from ui.desktop.widgets import Button

_START_WIDTH = 600


class ImportButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("Import…")
        self.clicked.connect(lambda: start_import(self.window(), session))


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
    page.setFixedWidth(_START_WIDTH)
    page.path_chosen.connect(lambda path: dialog().load(path))
    page.paste_wanted.connect(lambda: dialog().ask_for_text())
    page.look_wanted.connect(lambda: dialog().look())
    return page

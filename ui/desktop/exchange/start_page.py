"""The ways to begin an import. None of them looks at anything until it is chosen."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.exchange.dropping import paint_drop_frame
from ui.desktop.widgets import Button, Kind, Label, Text, choose_file_to_open, choose_folder

LOOK = tr("Look on this computer")

_READS = tr(
    "Exports from ChatGPT and Claude.ai; what mem0, Letta, Graphiti, LangGraph and the MCP memory "
    "server keep; Markdown notes, JSON and CSV."
)
_ABOUT_LOOKING = tr("For what Claude Code and other agents keep here.")
_ABOUT_PASTING = tr("For the list of what ChatGPT or Claude remembers about you.")


class _DropArea(QWidget):
    """The window or the dialog around it takes the drop."""

    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(36, 24, 36, 24)
        column.setSpacing(6)
        heading = Label(tr("Drop files, a folder or a zip here"), Text.HEADING)
        for label in (heading, Label(_READS, Text.MUTED)):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(label)
        row = QHBoxLayout()
        row.setSpacing(8)
        row.addStretch()
        for button in buttons:
            row.addWidget(button)
        row.addStretch()
        column.addSpacing(8)
        column.addLayout(row)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_drop_frame(painter, self.rect(), "card", "border_strong")


class StartPage(QWidget):
    path_chosen = Signal(Path)
    paste_wanted = Signal()
    look_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.file_button = Button(tr("Choose a file…"), icon="source", on_click=self._ask_for_file)
        self.folder_button = Button(
            tr("Choose a folder…"), icon="project", on_click=self._ask_for_folder
        )
        self.look_button = Button(LOOK, Kind.PRIMARY, icon="search", on_click=self.look_wanted.emit)
        self.paste_button = Button(tr("Paste text"), icon="copy", on_click=self.paste_wanted.emit)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        grid.setColumnStretch(1, 1)
        grid.addWidget(_DropArea(self.file_button, self.folder_button), 0, 0, 1, 2)
        ways = ((self.look_button, _ABOUT_LOOKING), (self.paste_button, _ABOUT_PASTING))
        for row, (button, about) in enumerate(ways, 1):
            button.setAccessibleDescription(about)
            grid.addWidget(button, row, 0)
            words = QVBoxLayout()
            words.addStretch()
            words.addWidget(Label(about, Text.MUTED))
            words.addStretch()
            words.setSpacing(0)
            grid.addLayout(words, row, 1)
        self.setFocusProxy(self.file_button)

    def _ask_for_file(self) -> None:
        # No filter: formats are told by content, and come under many endings.
        choose_file_to_open(self.window(), tr("Choose a file to import"), self.path_chosen.emit)

    def _ask_for_folder(self) -> None:
        choose_folder(self.window(), tr("Choose a folder to import"), self.path_chosen.emit)

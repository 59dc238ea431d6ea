"""What the entrance's pages share: a narrow column under the application's icon."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from app.errors import DamagedVaultError, MemlensError, NewerFormatError, NoVaultError
from app.translation import tr
from ui.desktop.theme import app_icon
from ui.desktop.widgets import Button, Label, Notice, ProgressPanel, Text, Tone, side_by_side, tell
from ui.desktop.widgets.secrets import wipe_fields

# Measured across, as some fonts are much wider than others of their height.
_LETTERS = 58
_HEADINGS: dict[type[MemlensError], tuple[str, Tone]] = {
    DamagedVaultError: (tr("This vault is damaged"), Tone.DANGER),
    NewerFormatError: (tr("This vault needs a newer Memlens"), Tone.WARNING),
    NoVaultError: (tr("The vault is no longer there"), Tone.WARNING),
}


class Page(QWidget):
    """Fill `body`, then `add_actions`. While `progress` runs, it stands in for the actions."""

    def __init__(self, title: str, sentence: str) -> None:
        super().__init__()
        self.title = Label(title, Text.TITLE)
        self.error = Label("", Text.ERROR, selectable=True)
        self.trouble = Notice()
        self._remedies: QWidget | None = None
        # What happened before this page showed. It outlasts a mistyped passphrase.
        self.news = Notice()
        self.progress = ProgressPanel()
        self._fields, self._actions = QWidget(), QWidget()
        self.body, self._action_column = QVBoxLayout(self._fields), QVBoxLayout(self._actions)
        column = QVBoxLayout(self)
        for layout in (column, self.body, self._action_column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(12)
        emblem = self.emblem = QLabel()
        emblem.setPixmap(app_icon().pixmap(64, 64))
        for label in (emblem, self.title, Label(sentence, Text.KEY)):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(label)
        column.addSpacing(8)
        column.addWidget(self.news)
        for widget in (self._fields, self.error, self.trouble, self.progress, self._actions):
            column.addWidget(widget)
        self.error.hide()
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * _LETTERS))
        self.progress.running_changed.connect(self._set_working)

    def add_actions(self, main: Button | None, *links: Button) -> None:
        if main:
            self._action_column.addWidget(main)
        row = QHBoxLayout()
        row.setSpacing(20)
        row.addStretch()
        for link in links:
            row.addWidget(link)
        row.addStretch()
        self._action_column.addLayout(row)

    def add_footnote(self, label: Label) -> None:
        self._action_column.addSpacing(28)
        self._action_column.addWidget(label)

    def add_remedies(self, *buttons: Button) -> None:
        """They show only under the news that the vault is damaged."""
        self._remedies = side_by_side(*buttons)
        self._remedies.setContentsMargins(0, 8, 0, 2)
        self.trouble.body.addWidget(self._remedies)

    def clear_secrets(self) -> None:
        wipe_fields(self)

    def show_error(self, error: MemlensError | None) -> None:
        """Trouble that typing again cannot mend gets a heading of its own."""
        heading, tone = (error and _HEADINGS.get(type(error))) or ("", Tone.WARNING)
        self.trouble.say(heading, str(error) if heading else "", tone)
        if self._remedies:
            self._remedies.setVisible(isinstance(error, DamagedVaultError))
        tell(self.error, str(error) if error and not heading else "")

    def _set_working(self, working: bool) -> None:
        self._fields.setEnabled(not working)
        self._actions.setVisible(not working)
        if working:
            self.show_error(None)
        else:
            self.setFocus()

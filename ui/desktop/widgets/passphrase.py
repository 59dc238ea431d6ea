"""A passphrase field whose content can be revealed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLineEdit

from app.translation import tr
from ui.desktop.theme import icon


class PassphraseField(QLineEdit):
    def __init__(self, name: str = tr("Passphrase")) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.reveal = QAction(self)
        self.reveal.setCheckable(True)
        self.reveal.setShortcut(QKeySequence("Ctrl+R"))
        self.reveal.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.reveal.toggled.connect(self._set_revealed)
        self.addAction(self.reveal, QLineEdit.ActionPosition.TrailingPosition)
        self._set_revealed(False)

    def clear(self) -> None:
        """Conceals again, and leaves nothing for Undo to bring back."""
        self.setText("")
        self.reveal.setChecked(False)

    def _set_revealed(self, revealed: bool) -> None:
        self.setEchoMode(QLineEdit.EchoMode.Normal if revealed else QLineEdit.EchoMode.Password)
        # Even when revealed, keyboards must not learn it.
        hints = Qt.InputMethodHint.ImhSensitiveData | Qt.InputMethodHint.ImhNoPredictiveText
        self.setInputMethodHints(self.inputMethodHints() | hints)
        self.reveal.setIcon(icon("conceal" if revealed else "reveal"))
        self.reveal.setText(tr("Hide (Ctrl+R)") if revealed else tr("Show (Ctrl+R)"))

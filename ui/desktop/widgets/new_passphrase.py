"""A new passphrase, typed twice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.errors import InvalidInputError
from app.translation import tr
from app.vault import SHORTEST_PASSPHRASE, check_new_passphrase
from ui.desktop.widgets.form import labelled
from ui.desktop.widgets.passphrase import PassphraseField


class NewPassphrase(QWidget):
    entered = Signal()

    def __init__(self, name: str = tr("New passphrase")) -> None:
        super().__init__()
        self.first = PassphraseField()
        self.first.setPlaceholderText(
            tr(
                "A few unrelated words, at least {number} characters",
                number=SHORTEST_PASSPHRASE,
            )
        )
        self.again = PassphraseField(tr("The same again"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addWidget(labelled(name, self.first))
        column.addWidget(labelled(tr("{name}, again", name=name), self.again))
        self.setFocusProxy(self.first)
        self.first.returnPressed.connect(self.again.setFocus)
        self.again.returnPressed.connect(self.entered)

    def checked(self) -> str:
        """Raises InvalidInputError, with the focus on the field to correct."""
        self.first.setFocus()
        check_new_passphrase(self.first.text())
        if self.first.text() != self.again.text():
            self.again.setFocus()
            self.again.selectAll()
            raise InvalidInputError(tr("The two passphrases differ. Type the same one in both."))
        return self.first.text()

    def clear(self) -> None:
        self.first.clear()
        self.again.clear()

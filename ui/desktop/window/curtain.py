"""The page that stands in for the views while they are hidden."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from app.confirming import confirm_passphrase
from app.errors import InvalidInputError, MemlensError
from app.translation import tr
from app.vault import Vault
from ui.desktop.entrance.page import Page
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.widgets import Button, Kind, Label, PassphraseField, Text

_STILL_OPEN = tr("The vault is still open, and your agents keep working.")
_DEMO = tr("Your own vault would ask for its passphrase here.")
_LOCKING = tr("Locking also stops agents and closes any form that is open.")


class Curtain(QScrollArea):
    lifted = Signal()
    lock_requested = Signal()

    def __init__(self, jobs: Jobs, vault: Vault, *, demo: bool) -> None:
        super().__init__(widgetResizable=True)
        self._vault, self._demo = vault, demo
        self._checker = LatestOnly(jobs, self)
        self.page = Page(tr("Your memories are hidden"), _DEMO if demo else _STILL_OPEN)
        self.passphrase = PassphraseField()
        self.page.body.addWidget(self.passphrase)
        self.passphrase.setVisible(not demo)
        self.show_button = Button(tr("Show them again"), Kind.PRIMARY, on_click=self._submit)
        lock = Button(
            tr("Leave the demo") if demo else tr("Lock the vault"),
            Kind.LINK,
            on_click=self.lock_requested.emit,
        )
        self.page.add_actions(self.show_button, lock)
        if not demo:
            note = Label(_LOCKING, Text.MUTED)
            note.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            self.page.add_footnote(note)
        self.page.setFocusProxy(self.show_button if demo else self.passphrase)
        self.passphrase.returnPressed.connect(self._submit)
        column = QVBoxLayout(content := QWidget())
        column.setContentsMargins(24, 24, 24, 24)
        column.addStretch(2)
        column.addLayout(row := QHBoxLayout())
        row.addWidget(self.page)
        column.addStretch(3)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def reset(self) -> None:
        """Drops what was typed, and any check of it."""
        self._checker.discard()
        self.passphrase.clear()
        self.page.progress.finish()
        self.page.show_error(None)

    def _submit(self) -> None:
        vault, passphrase = self._vault, self.passphrase.text()
        self.passphrase.clear()
        if self._demo:
            self.lifted.emit()
        elif passphrase:
            self.page.progress.start(tr("Checking the passphrase…"))
            self._checker.run(
                lambda _: confirm_passphrase(vault, passphrase),
                lambda _: self.lifted.emit(),
                self._refuse,
            )
        else:
            self._refuse(InvalidInputError(tr("Type your passphrase first.")))

    def _refuse(self, error: MemlensError) -> None:
        self.page.progress.finish()
        self.page.show_error(error)

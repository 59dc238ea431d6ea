"""The pages that ask for a passphrase, and the one that shows the recovery key."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from app.errors import InvalidInputError
from app.translation import tr
from ui.desktop.entrance.page import Page
from ui.desktop.entrance.recovery_key import RecoveryKeyPanel
from ui.desktop.widgets import Button, Kind, Label, Notice, PassphraseField, Text, labelled
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.new_passphrase import NewPassphrase
from ui.desktop.widgets.secrets import RecoveryKeyField


class CreatePage(Page):
    submitted = Signal(str)
    left = Signal()

    def __init__(self, folder: Path, *, before_import: bool) -> None:
        sentences = [tr("Choose the passphrase that will unlock it.")]
        if before_import:
            sentences.append(tr("Then you choose what to import."))
        super().__init__(tr("Create your vault"), " ".join(sentences))
        self.passphrase = NewPassphrase(tr("Passphrase"))
        self.body.addWidget(self.passphrase)
        self.body.addWidget(
            Notice(
                tr("Nobody can reset this passphrase"),
                tr("If you forget it, only the recovery key that you get next can open the vault."),
            )
        )
        place = Label(
            tr("The vault will be kept in {folder}", folder=folder), Text.MUTED, selectable=True
        )
        self.body.addWidget(place)
        self.add_actions(
            Button(tr("Create vault"), Kind.PRIMARY, on_click=self._submit),
            Button(tr("Back"), Kind.LINK, on_click=self.left.emit),
        )
        self.passphrase.entered.connect(self._submit)
        self.setFocusProxy(self.passphrase)

    def _submit(self) -> None:
        try:
            passphrase = self.passphrase.checked()
        except InvalidInputError as error:
            self.show_error(error)
        else:
            self.passphrase.clear()
            self.submitted.emit(passphrase)


class RecoveryKeyPage(Page):
    confirmed = Signal()

    def __init__(self, panel: RecoveryKeyPanel) -> None:
        super().__init__(
            tr("Keep your recovery key"),
            tr(
                "It opens your vault if you forget the passphrase, so guard it just as well. It is "
                "shown only this once."
            ),
        )
        self.panel = panel
        self.continue_button = Button(
            tr("Open my vault"), Kind.PRIMARY, on_click=self.confirmed.emit
        )
        self.continue_button.setEnabled(False)
        panel.kept.toggled.connect(self.continue_button.setEnabled)
        self.body.addWidget(panel)
        self.add_actions(self.continue_button)
        self.setFocusProxy(panel)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.panel.kept.hasFocus():
            self.continue_button.click()
        else:
            super().keyPressEvent(event)


class UnlockPage(Page):
    submitted = Signal(str)
    recovery_wanted = Signal()
    folder_wanted = Signal()
    demo_chosen = Signal()
    keychain_wanted = Signal()
    restore_wanted = Signal()
    signature_wanted = Signal()

    def __init__(self, folder: Path, *, in_keychain: bool = False) -> None:
        super().__init__(tr("Your vault is locked"), tr("Type your passphrase to open it."))
        self.passphrase = PassphraseField()
        self.body.addWidget(self.passphrase)
        links = {tr("Use the keychain"): self.keychain_wanted} if in_keychain else {}
        links[tr("I forgot my passphrase")] = self.recovery_wanted
        self.add_actions(
            Button(tr("Unlock"), Kind.PRIMARY, on_click=self._submit),
            *(Button(text, Kind.LINK, on_click=wanted.emit) for text, wanted in links.items()),
        )
        place = Label(tr("Kept in {folder}", folder=folder), Text.MUTED, selectable=True)
        place.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.add_footnote(place)
        self.add_actions(
            None,
            Button(
                tr("Open a vault in another folder…"), Kind.LINK, on_click=self.folder_wanted.emit
            ),
            Button(tr("Try the demo"), Kind.LINK, on_click=self.demo_chosen.emit),
        )
        self.add_actions(
            None,
            Button(tr("Restore from a backup…"), Kind.LINK, on_click=self.restore_wanted.emit),
            Button(
                tr("Check a receipt’s signature…"), Kind.LINK, on_click=self.signature_wanted.emit
            ),
        )
        self.passphrase.returnPressed.connect(self._submit)
        self.setFocusProxy(self.passphrase)

    def _submit(self) -> None:
        passphrase = self.passphrase.text()
        self.passphrase.clear()
        if passphrase:
            self.submitted.emit(passphrase)
        else:
            self.show_error(InvalidInputError(tr("Type your passphrase first.")))
            self.setFocus()


class RecoverPage(Page):
    submitted = Signal(str, str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__(
            tr("Use your recovery key"),
            tr(
                "You were given it when the vault was made. Without it or the passphrase, nobody "
                "can open the vault."
            ),
        )
        self.recovery_key = RecoveryKeyField()
        self.passphrase = NewPassphrase()
        self.body.addWidget(labelled(tr("Recovery key"), self.recovery_key))
        self.body.addWidget(self.passphrase)
        self.add_actions(
            Button(tr("Set passphrase and unlock"), Kind.PRIMARY, on_click=self._submit),
            Button(tr("Back"), Kind.LINK, on_click=self.left.emit),
        )
        self.recovery_key.returnPressed.connect(self.passphrase.setFocus)
        self.passphrase.entered.connect(self._submit)
        self.setFocusProxy(self.recovery_key)

    def _submit(self) -> None:
        """The fields stay filled until it works, so that one mistyped letter can be mended."""
        try:
            if not self.recovery_key.text().strip():
                self.setFocus()
                raise InvalidInputError(tr("Type your recovery key first."))
            passphrase = self.passphrase.checked()
        except InvalidInputError as error:
            self.show_error(error)
        else:
            self.submitted.emit(self.recovery_key.text(), passphrase)

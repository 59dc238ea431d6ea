"""What a restore is opened with: the passphrase, or the recovery key and a new passphrase."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.errors import InvalidInputError
from app.translation import tr
from ui.desktop.widgets import Button, Kind, PassphraseField, labelled, stacked
from ui.desktop.widgets.new_passphrase import NewPassphrase
from ui.desktop.widgets.secrets import RecoveryKeyField, wipe_fields

_SWITCHES = {False: tr("Use the recovery key instead"), True: tr("Use the passphrase instead")}
_MISSING = {False: tr("Type your passphrase first."), True: tr("Type your recovery key first.")}


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Typed:
    passphrase: str | None = None
    recovery_key: str | None = None
    new_passphrase: str | None = None
    backup_passphrase: str | None = None


class SecretsForm(QWidget):
    entered = Signal()

    def __init__(self, name: str, *, offer_recovery: bool) -> None:
        super().__init__()
        self._recovering = False
        self.passphrase, self.earlier = PassphraseField(), PassphraseField()
        self.recovery_key = RecoveryKeyField()
        self.new_passphrase = NewPassphrase()
        self._usual = labelled(name, self.passphrase)
        self._recovery = stacked(
            labelled(tr("Recovery key"), self.recovery_key), self.new_passphrase
        )
        self._earlier = labelled(tr("The passphrase when the backup was saved"), self.earlier)
        self._switch = Button(_SWITCHES[False], Kind.LINK, on_click=self._change_over)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self._usual, self._recovery, self._earlier, self._switch):
            column.addWidget(widget)
        self._recovery.hide()
        self._earlier.hide()
        self._switch.setVisible(offer_recovery)
        self.setFocusProxy(self.passphrase)
        self.recovery_key.returnPressed.connect(self.new_passphrase.setFocus)
        for last in (self.passphrase, self.earlier, self.new_passphrase.again):
            last.returnPressed.connect(self.entered)

    def typed(self) -> Typed:
        """Raises InvalidInputError, with the focus on the field to correct."""
        earlier = self.earlier.text() or None
        field = self.recovery_key if self._recovering else self.passphrase
        if not field.text():
            field.setFocus()
            raise InvalidInputError(_MISSING[self._recovering])
        if self._recovering:
            new = self.new_passphrase.checked()
            return Typed(recovery_key=field.text(), new_passphrase=new, backup_passphrase=earlier)
        return Typed(passphrase=field.text(), backup_passphrase=earlier)

    def ask_for_earlier(self) -> None:
        self._earlier.show()
        self.earlier.clear()
        self.earlier.setFocus()

    def ask_again(self) -> None:
        """A recovery key stays, so that one mistyped letter can be mended."""
        self.passphrase.clear()
        self.setFocus()

    def clear(self) -> None:
        wipe_fields(self)

    def _change_over(self) -> None:
        self._recovering = not self._recovering
        self._usual.setVisible(not self._recovering)
        self._recovery.setVisible(self._recovering)
        self._switch.setText(_SWITCHES[self._recovering])
        self.setFocusProxy(self.recovery_key if self._recovering else self.passphrase)
        self.setFocus()

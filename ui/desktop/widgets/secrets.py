"""The field for a recovery key, and emptying fields that held a secret."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from app.translation import tr


class RecoveryKeyField(QLineEdit):
    """It shows what is typed, as the key is copied from paper, but keyboards must not learn it."""

    def __init__(self) -> None:
        super().__init__(placeholderText=tr("Eight groups of four characters"))
        self.setInputMethodHints(
            Qt.InputMethodHint.ImhSensitiveData | Qt.InputMethodHint.ImhNoPredictiveText
        )


def wipe_fields(form: QWidget) -> None:
    for field in form.findChildren(QLineEdit):
        # Unlike `clear`, this leaves nothing for Undo.
        field.setText("")

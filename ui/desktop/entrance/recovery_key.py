"""A recovery key, on the one occasion when it is shown."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from app.translation import tr
from app.vault import Vault, save_recovery_key
from ui.desktop.jobs import Jobs
from ui.desktop.theme import Font, font
from ui.desktop.widgets import (
    Button,
    Card,
    Dialog,
    Kind,
    Label,
    Text,
    choose_file_to_save,
    column_in,
    copy_for_a_minute,
    tell,
)


class RecoveryKeyPanel(QWidget):
    def __init__(self, jobs: Jobs, vault: Vault, key: str) -> None:
        super().__init__()
        self._jobs, self._vault = jobs, vault
        self.key = Label(key, selectable=True)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPointSizeF(font(Font.LARGE).pointSizeF())
        self.key.setFont(face)
        self.key.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.status = Label("", Text.MUTED)
        self.error = Label("", Text.ERROR)
        self.kept = QCheckBox(tr("I have kept this key somewhere safe"))
        card = Card(self.key)
        card.body.setContentsMargins(12, 18, 12, 18)
        buttons = QHBoxLayout()
        buttons.addWidget(Button(tr("Copy"), icon="copy", on_click=self._copy))
        buttons.addWidget(Button(tr("Save to a file…"), icon="save", on_click=self._choose_file))
        column = column_in(self)
        column.addWidget(card)
        column.addLayout(buttons)
        column.addWidget(self.status)
        column.addWidget(self.error)
        column.addWidget(self.kept, 0, Qt.AlignmentFlag.AlignLeading)
        self.setFocusProxy(self.kept)
        self._tell(tr("Keep it away from this computer: in a password manager, or on paper."))

    def add_done_button(self, dialog: Dialog, on_done: Callable[[], object]) -> None:
        """It waits for the tick."""
        done = dialog.add_button(tr("Done"), on_done, Kind.PRIMARY, default=True)
        done.setEnabled(False)
        self.kept.toggled.connect(done.setEnabled)
        self.kept.toggled.connect(lambda: dialog.show_error(""))
        self.setFocus()

    def lets_close(self, dialog: Dialog) -> bool:
        """If not, the dialog says why."""
        if not self.kept.isChecked():
            dialog.show_error(tr("The old key no longer works. Keep this one, then tick the box."))
        return self.kept.isChecked()

    def save_to(self, path: Path) -> None:
        vault, key = self._vault, self.key.text()
        self._jobs.run(
            lambda _: save_recovery_key(vault, key, path),
            lambda _: self._tell(
                tr("Saved as {name}. Move that file off this computer.", name=path.name)
            ),
            lambda error: self._tell(error=str(error)),
            owner=self,
        )

    def _choose_file(self) -> None:
        choose_file_to_save(
            self, tr("Save the recovery key"), "memlens-recovery-key.txt", self.save_to
        )

    def _copy(self) -> None:
        copy_for_a_minute(self.key.text())
        self._tell(tr("Copied. Memlens clears it from the clipboard after a minute."))

    def _tell(self, status: str = "", error: str = "") -> None:
        tell(self.status, status)
        tell(self.error, error)

"""Says calmly that something went wrong, and shows the whole of the report."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile, qVersion
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.translation import tr
from ui.desktop.widgets import (
    Dialog,
    Kind,
    Label,
    Text,
    choose_file_to_save,
    copy_for_a_minute,
    line_height,
)
from ui.desktop.widgets.option import tell

_CARRY_ON = tr(
    "Memlens met a fault of its own, and what you last asked for may not have happened. Whatever "
    "was already saved stays saved. You can carry on, or quit and open Memlens again."
)
_NO_START = tr("Memlens met a fault of its own and could not open its window.")
_ABOUT_REPORT = tr(
    "This report helps to mend the fault. It holds no memories, names, searches or folders of "
    "yours, and is sent nowhere."
)


class FaultDialog(Dialog):
    """Without `quit_`, there is no window to carry on with."""

    def __init__(
        self, parent: QWidget | None, report: str, quit_: Callable[[], object] | None = None
    ) -> None:
        super().__init__(parent, tr("Something went wrong"), width=620)
        drawn_by = f"Qt {qVersion()} ({QGuiApplication.platformName()})"
        self.report = QPlainTextEdit(f"{drawn_by}\n{report}", readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(tr("The report"))
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.report.setFixedHeight(8 * line_height(self.font()))
        self.outcome = Label("", Text.KEY)
        self.outcome.hide()
        self.body.addWidget(Label(_CARRY_ON if quit_ else _NO_START))
        self.body.addWidget(Label(_ABOUT_REPORT, Text.KEY))
        self.body.addWidget(self.report)
        self.body.addWidget(self.outcome)
        self.add_button(tr("Copy the report"), self._copy)
        self.add_button(tr("Save it…"), self._choose_file)
        if quit_:
            self.add_button(tr("Quit"), quit_)
        words = tr("Carry on") if quit_ else tr("Close")
        self.add_button(words, self.accept, Kind.PRIMARY, default=True).setFocus()

    def save(self, path: Path) -> None:
        file = QSaveFile(str(path))
        if file.open(QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Text):
            file.write(f"{self.report.toPlainText()}\n".encode())
            if file.commit():
                self._tell(tr("Saved as {name}.", name=path.name))
                return
        self.outcome.hide()
        self.show_error(tr("It could not be saved: {cause}.", cause=file.errorString()))

    def _copy(self) -> None:
        copy_for_a_minute(self.report.toPlainText())
        self._tell(tr("Copied. It stays on the clipboard for a minute."))

    def _choose_file(self) -> None:
        choose_file_to_save(self, tr("Save the report"), "memlens-fault.txt", self.save)

    def _tell(self, outcome: str) -> None:
        tell(self.outcome, outcome)
        self.show_error("")

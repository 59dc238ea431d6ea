"""Choosing a file without leaving the visited folders in Qt's unencrypted settings."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QToolButton, QWidget

from ui.desktop import theme

OnChosen = Callable[[Path], object]

_TRACES = ("FileDialog/history", "FileDialog/lastVisited")
# Where the desktop has no chooser of its own, Qt's has black arrows, also on a dark ground.
_ARROWS = {"backButton": "back", "forwardButton": "forward", "toParentButton": "up"}


def choose_file_to_open(
    parent: QWidget, title: str, on_chosen: OnChosen, filters: str = ""
) -> QFileDialog:
    """`filters` is in Qt's form: "Tables (*.csv);;All files (*)"."""
    dialog = _private_dialog(parent, title, on_chosen, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def choose_file_to_save(
    parent: QWidget, title: str, suggested_name: str, on_chosen: OnChosen, filters: str = ""
) -> QFileDialog:
    dialog = _private_dialog(parent, title, on_chosen, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggested_name).suffix)
    dialog.selectFile(suggested_name)
    dialog.open()
    return dialog


def choose_folder(parent: QWidget, title: str, on_chosen: OnChosen) -> QFileDialog:
    dialog = _private_dialog(parent, title, on_chosen, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()
    return dialog


def _qt_settings() -> QSettings:
    return QSettings(QSettings.Scope.UserScope, "QtProject")


def _private_dialog(parent: QWidget, title: str, on_chosen: OnChosen, filters: str) -> QFileDialog:
    # Other Qt programs share these settings, so they are put back rather than emptied.
    before = {key: _qt_settings().value(key) for key in _TRACES}
    home = str(Path.home())
    dialog = QFileDialog(parent, title, home, filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name, icon in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(theme.icon(icon))
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    if field and (completer := field.completer()) and (popup := completer.popup()):
        # Other lists have no ground of their own, which in a window by itself is black.
        popup.setProperty("role", "popup")

    def finish(result: int) -> None:
        chosen = dialog.selectedFiles() if result == QFileDialog.DialogCode.Accepted else []
        # Qt writes these as it destroys the dialog.
        dialog.setDirectory(home)
        dialog.setHistory([])
        if chosen:
            on_chosen(Path(chosen[0]))

    def restore() -> None:
        settings = _qt_settings()
        for key, value in before.items():
            if value is None:
                settings.remove(key)
            else:
                settings.setValue(key, value)
        settings.sync()

    dialog.finished.connect(finish)
    dialog.destroyed.connect(restore)
    return dialog

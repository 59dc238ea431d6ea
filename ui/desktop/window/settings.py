"""All that is kept outside the vault: sizes and the appearance. It is not encrypted."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from ui.desktop.theme import Mode


class Settings:
    def __init__(self) -> None:
        scope, ini = QSettings.Scope.UserScope, QSettings.Format.IniFormat
        self._store = QSettings(ini, scope, "memlens", "window")

    @property
    def appearance(self) -> Mode:
        stored = self._store.value("appearance")
        return next((mode for mode in Mode if mode == stored), Mode.SYSTEM)

    def save_appearance(self, mode: Mode) -> None:
        self._store.setValue("appearance", mode.value)

    def restore_geometry(self, window: QWidget) -> bool:
        stored = self._store.value("geometry")
        return isinstance(stored, QByteArray) and window.restoreGeometry(stored)

    def save_geometry(self, window: QWidget) -> None:
        self._store.setValue("geometry", window.saveGeometry())
        self._store.sync()

    def remember(self, splitter: QSplitter, name: str) -> None:
        key = f"splitters/{name}"
        if isinstance(stored := self._store.value(key), QByteArray):
            splitter.restoreState(stored)
        splitter.splitterMoved.connect(lambda: self._store.setValue(key, splitter.saveState()))

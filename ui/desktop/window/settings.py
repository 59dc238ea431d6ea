"""All that is kept outside the vault: the window’s sizes and choices. It is not encrypted."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from app.review.notices import DEFAULT_FREQUENCY, Frequency
from ui.desktop.theme import Mode
from ui.desktop.window.idleness import DEFAULT_MINUTES, IDLE_CHOICES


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

    @property
    def idle_minutes(self) -> int:
        stored = str(self._store.value("idle/minutes"))
        return next((one for one in IDLE_CHOICES if str(one) == stored), DEFAULT_MINUTES)

    def save_idle_minutes(self, minutes: int) -> None:
        self._store.setValue("idle/minutes", minutes)

    @property
    def notice_frequency(self) -> Frequency:
        stored = self._store.value("notices/frequency")
        return next((one for one in Frequency if one == stored), DEFAULT_FREQUENCY)

    def save_notice_frequency(self, frequency: Frequency) -> None:
        self._store.setValue("notices/frequency", frequency.value)

    def last_notice(self, vault_path: Path) -> datetime | None:
        try:
            stored = str(self._store.value(f"notices/last-{_mark(vault_path)}"))
            return datetime.fromisoformat(stored).astimezone(UTC)
        except (ValueError, OverflowError):
            return None

    def save_last_notice(self, vault_path: Path, at: datetime) -> None:
        self._store.setValue(f"notices/last-{_mark(vault_path)}", at.isoformat())

    @property
    def tray_explained(self) -> bool:
        return self._store.contains("notices/tray")

    def save_tray_explained(self) -> None:
        self._store.setValue("notices/tray", "explained")

    def restore_geometry(self, window: QWidget) -> bool:
        stored = self._store.value("geometry")
        return isinstance(stored, QByteArray) and window.restoreGeometry(stored)

    def save_geometry(self, window: QWidget) -> None:
        self._store.setValue("geometry", window.saveGeometry())
        self._store.sync()

    def last_screen(self, vault_path: Path) -> str:
        return str(self._store.value(f"screens/{_mark(vault_path)}", ""))

    def save_last_screen(self, vault_path: Path, name: str | None) -> None:
        if name:
            self._store.setValue(f"screens/{_mark(vault_path)}", name)
        else:
            self._store.remove(f"screens/{_mark(vault_path)}")

    def remember(self, splitter: QSplitter, name: str) -> None:
        key = f"splitters/{name}"
        if isinstance(stored := self._store.value(key), QByteArray):
            splitter.restoreState(stored)
        splitter.splitterMoved.connect(lambda: self._store.setValue(key, splitter.saveState()))


def _mark(vault_path: Path) -> str:
    """Not the path itself, which may hold a name."""
    return hashlib.sha256(os.fsencode(vault_path)).hexdigest()[:16]

"""Keeps the reader's place in a sheet whose rows are rebuilt."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QScrollArea


class KeptPlace(QObject):
    def __init__(self, sheet: QScrollArea) -> None:
        super().__init__(sheet)
        content = sheet.widget()
        assert content
        self._bar, self._content = sheet.verticalScrollBar(), content
        # New rows take no room until Qt has got round to showing them.
        self._release = QTimer(self, singleShot=True, interval=0)
        self._release.timeout.connect(lambda: content.setMinimumHeight(0))

    def hold_height(self) -> None:
        """An emptied sheet would otherwise have nothing to scroll."""
        self._release.stop()
        if self._bar.value():
            self._content.setMinimumHeight(self._content.height())

    def release_height(self) -> None:
        self._release.start()

    @contextmanager
    def unmoved(self) -> Iterator[None]:
        """When a focused button goes, Qt scrolls to the next one, wherever that is."""
        value = self._bar.value()
        yield
        self._bar.setValue(value)

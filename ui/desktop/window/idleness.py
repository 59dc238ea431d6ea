"""Notices that nobody has used the window for a while."""

import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from app.translation import tr

DEFAULT_MINUTES = 10
# 0 is never.
IDLE_CHOICES = {
    1: tr("After 1 minute"),
    5: tr("After 5 minutes"),
    10: tr("After 10 minutes"),
    30: tr("After 30 minutes"),
    60: tr("After an hour"),
    0: tr("Never"),
}

_CHECK_MILLISECONDS = 1000
_Type = QEvent.Type
_INPUT = frozenset(
    (
        *(_Type.KeyPress, _Type.ShortcutOverride, _Type.MouseButtonPress, _Type.MouseMove),
        *(_Type.Wheel, _Type.TouchBegin, _Type.TabletPress, _Type.DragMove),
    )
)


def clocks() -> tuple[float, float]:
    """One that cannot be set and runs on in sleep, and the wall's for where that one stops."""
    if sys.platform == "win32":
        return time.monotonic(), time.time()
    steady = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
    return time.clock_gettime(steady), time.time()


class Idleness(QObject):
    """Watches the windows rather than the application, which would slow every event down."""

    came = Signal()

    def __init__(self, parent: QObject, minutes: int) -> None:
        super().__init__(parent)
        self.minutes = minutes
        self.clocks: Callable[[], tuple[float, float]] = clocks
        self._last = self.clocks()
        self._seconds = 0.0
        self._timer = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._timer.timeout.connect(self.check)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self.watch)

    def start(self) -> None:
        self._last, self._seconds = self.clocks(), 0.0
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def check(self) -> bool:
        """Whether the time has just run out."""
        if not self._timer.isActive():
            return False
        last, self._last = self._last, self.clocks()
        self._seconds += max(0, *(now - then for now, then in zip(self._last, last, strict=True)))
        if not self.minutes or self._seconds < self.minutes * 60:
            return False
        self.stop()
        self.came.emit()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _INPUT:
            return False
        # The key that wakes the computer may get here before the timer does.
        too_late = self.check()
        self._seconds = 0.0
        return too_late

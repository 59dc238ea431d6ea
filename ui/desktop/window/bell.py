"""Lets a second start bring out the window that sits in the tray, rather than open another.

It goes by files, as Qt's local sockets would bring in its whole network library.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

_LISTEN_MILLISECONDS = 300
_PATIENCE_SECONDS = 4.0


class Bell(QObject):
    rung = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lock: QLockFile | None = None
        self._call = Path()
        self._timer = QTimer(self, interval=_LISTEN_MILLISECONDS)
        self._timer.timeout.connect(self._answer)

    def listen(self, vault_path: Path) -> None:
        self.stop()
        self._call = _call_file(vault_path)
        with suppress(OSError):
            self._call.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = _lock_of(self._call)
            if lock.tryLock(0):
                self._lock = lock
                self._call.unlink(missing_ok=True)
                self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._lock:
            self._lock.unlock()
            self._lock = None

    def _answer(self) -> None:
        try:
            self._call.unlink()
        except OSError:
            return
        self.rung.emit()


def ring(vault_path: Path, seconds: float = _PATIENCE_SECONDS) -> bool:
    """Whether a window of this vault, on this display, came out of the tray."""
    call = _call_file(vault_path)
    lock = _lock_of(call)
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        lock.unlock()
        return False
    with suppress(OSError):
        call.touch()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not call.exists():
                return True
            time.sleep(0.05)
        call.unlink()
    return False


def _call_file(vault_path: Path) -> Path:
    displays = (os.environ.get(name, "") for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    whose = os.fsencode("\0".join((os.path.realpath(vault_path), *displays)))
    return user_cache_path("memlens", False) / f"tray-{hashlib.sha256(whose).hexdigest()[:16]}"


def _lock_of(call: Path) -> QLockFile:
    lock = QLockFile(str(call.with_suffix(".lock")))
    # Stale only once its process has ended, however old it is.
    lock.setStaleLockTime(0)
    return lock

"""Starts Qt and runs the window until it is closed."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ui.desktop.window import MainWindow

# Painting calls into Python many times a frame, and each call waits this long for a busy worker.
_SWITCH_SECONDS = 0.0002


def run_window(vault_path: Path, *, passphrase: str | None = None, demo: bool = False) -> int:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Full collections then skip the libraries, which otherwise takes a noticeable moment.
    gc.freeze()
    application = QApplication.instance() or QApplication(["memlens"])
    application.setApplicationName("Memlens")
    window = MainWindow(vault_path, passphrase=passphrase, demo=demo)
    window.show()
    # Closing, rather than dying, lets a change finish and the demo be thrown away.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    # Python runs signal handlers only while it runs code of its own.
    heartbeat = QTimer(window, interval=300)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    return application.exec()

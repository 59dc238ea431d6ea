"""Starts Qt and runs the window until the owner quits."""

import gc
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.errors import MemlensError
from app.faults import fault_report
from ui.desktop.language import speak_the_owners_language

if TYPE_CHECKING:
    from ui.desktop.window import MainWindow

# Painting calls into Python many times a frame, and each call waits this long for a busy worker.
_SWITCH_SECONDS = 0.0002


def run_window(
    vault_path: Path, *, passphrase: str | None = None, demo: bool = False, tray: bool = False
) -> int:
    application = QApplication.instance() or QApplication(["memlens"])
    assert isinstance(application, QApplication)
    application.setApplicationName("Memlens")
    application.setDesktopFileName("memlens")
    speak_the_owners_language(application)
    # Only now, as the screens' words are translated when they are imported.
    from ui.desktop.faults import FaultDialog, FaultWatch
    from ui.desktop.window import MainWindow
    from ui.desktop.window.bell import ring

    if not demo and ring(vault_path):
        return 0
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Full collections then skip the libraries, which otherwise takes a noticeable moment.
    gc.freeze()
    try:
        window = MainWindow(vault_path, passphrase=passphrase, demo=demo)
    except MemlensError:
        raise
    except Exception as error:
        # Whoever clicked an icon has no terminal to read it in.
        FaultDialog(None, fault_report(error)).exec()
        raise
    faults = FaultWatch(window)
    faults.refused.connect(window.toast.show_message)
    window.jobs.faulted.connect(faults.show)
    with faults.watching():
        return _run(application, window, tray=tray)


def _run(application: QApplication, window: "MainWindow", *, tray: bool) -> int:
    # In the tray no window shows, and a notice that closes would be the last one.
    QApplication.setQuitOnLastWindowClosed(False)
    window.ended.connect(lambda: application.exit(0))
    if tray:
        window.start_in_tray()
    else:
        window.show()
    # Closing, rather than dying, lets a change finish and the demo be thrown away.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    # Python runs signal handlers only while it runs code of its own.
    heartbeat = QTimer(window, interval=300)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = application.exec()
    # The system's own Quit closes only the windows that show.
    window.jobs.wait()
    window.close()
    return status

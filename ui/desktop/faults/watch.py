"""Catches what nothing else did. Python's own account quotes values, which may be memories."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

from app.errors import CancelledError, MemlensError
from app.faults import fault_report
from ui.desktop.faults.dialog import FaultDialog
from ui.desktop.threads import mailbox


class FaultWatch(QObject):
    # The message of an expected error that nothing was there to show.
    refused = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._mailbox = mailbox()
        # A fault in painting comes again with every frame.
        self._told: set[str] = set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        before = sys.excepthook, threading.excepthook, sys.unraisablehook
        sys.excepthook = lambda _, error, __: self._catch(error)
        threading.excepthook = lambda failure: self._catch(failure.exc_value)
        sys.unraisablehook = _print_unraisable
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook, sys.unraisablehook = before

    def show(self, report: str) -> None:
        """One at a time, and each once."""
        if not isValid(self) or report in self._told:
            return
        self._told.add(report)
        print_report(report)
        if not any(one.isVisible() for one in self._window.findChildren(FaultDialog)):
            top = QApplication.activeModalWidget()
            parent = top if isinstance(top, QDialog) else self._window
            FaultDialog(parent, report, self._window.close).open()

    def _catch(self, error: BaseException | None) -> None:
        """On any thread, and maybe in the middle of painting: so nothing is shown from here."""
        if error is None or isinstance(error, CancelledError | SystemExit):
            return
        if isinstance(error, MemlensError):
            self._mailbox.post(partial(self._refuse, str(error)))
        else:
            self._mailbox.post(partial(self.show, fault_report(error)))

    def _refuse(self, message: str) -> None:
        if isValid(self):
            self.refused.emit(message)


def print_report(report: str) -> None:
    # Started from an icon, there may be nowhere to print to.
    with suppress(OSError, ValueError):
        print(report, file=sys.stderr)


def _print_unraisable(failure: "sys.UnraisableHookArgs") -> None:
    """A failure in tidying up is nothing to trouble the owner with."""
    if failure.exc_value:
        print_report(fault_report(failure.exc_value))

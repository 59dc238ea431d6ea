"""Keeps Qt on the GUI thread.

Qt's locks and Python's are taken in opposite orders when another thread emits a signal or
destroys an object, and then both can wait for ever.
"""

import atexit
import gc
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QCoreApplication, QObject, QSocketNotifier, QTimer

_YOUNG_MILLISECONDS = 250
_OLD_MILLISECONDS = 15 * 60 * 1000


class Mailbox(QObject):
    """Any thread may post a call, and the GUI thread makes it. Posting touches nothing of Qt's."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._letters: deque[Callable[[], object]] = deque()
        self._bell, self._ear = socket.socketpair()
        for end in (self._bell, self._ear):
            end.setblocking(False)
            atexit.register(end.close)
        self._notifier = QSocketNotifier(self._ear.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self.deliver)

    def post(self, letter: Callable[[], object]) -> None:
        self._letters.append(letter)
        self._ring()

    def deliver(self) -> None:
        with suppress(BlockingIOError):
            self._ear.recv(1 << 16)
        try:
            while self._letters:
                self._letters.popleft()()
        finally:
            if self._letters:
                self._ring()

    def _ring(self) -> None:
        # When the socket is full, the GUI thread has been woken already.
        with suppress(OSError):
            self._bell.send(b".")


@cache
def mailbox() -> Mailbox:
    """Call it first from the GUI thread."""
    return Mailbox()


@cache
def collect_garbage_here() -> None:
    """Python otherwise collects on whichever thread happens to allocate, widgets too."""
    gc.disable()
    # Mostly young objects only: a full pass during a large import would be felt.
    for generation, interval in ((1, _YOUNG_MILLISECONDS), (2, _OLD_MILLISECONDS)):
        timer = QTimer(QCoreApplication.instance(), interval=interval)
        timer.timeout.connect(lambda generation=generation: gc.collect(generation))
        timer.start()

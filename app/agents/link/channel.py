"""One connection, which cannot wait for ever and can be cut from any thread."""

import threading
import time
from contextlib import suppress
from typing import Protocol

from store.errors import MemlensError

_LOOK_UP_SECONDS = 0.5


class Pipe(Protocol):
    """The part of multiprocessing's connections that is used: never `recv`, which unpickles."""

    def send_bytes(self, buf: bytes) -> None: ...
    def recv_bytes(self, maxlength: int | None = None) -> bytes: ...
    def poll(self, timeout: float | None = 0.0) -> bool: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class NotPrivateError(MemlensError):
    code = "not_private"


class TooLongError(OSError):
    """The message was not read, so nothing more can be."""


class Channel:
    """Raises OSError however the connection fails."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._cut = False
        self._closing = threading.Lock()

    def send(self, content: bytes) -> None:
        self._check_not_cut()
        self._pipe.send_bytes(content)

    def receive(self, largest: int, seconds: float = float("inf")) -> bytes:
        deadline = time.monotonic() + seconds
        while not self._pipe.poll(min(seconds, _LOOK_UP_SECONDS)):
            self._check_not_cut()
            if time.monotonic() > deadline:
                raise TimeoutError
        self._check_not_cut()
        try:
            return self._pipe.recv_bytes(largest)
        except EOFError:
            raise ConnectionResetError from None
        except OSError as error:
            if error.args == ("bad message length",):
                raise TooLongError from None
            raise

    def has_ended(self) -> bool:
        """For a caller between calls, when all that can arrive is the end."""
        try:
            return self._cut or self._pipe.poll()
        except OSError:
            return True

    def cut(self) -> None:
        """Nothing more goes out, and whoever waits on this wakes up."""
        with self._closing:
            self._cut = True
            with suppress(OSError):
                self._sever()

    def close(self) -> None:
        """Only from the thread that uses it."""
        with self._closing:
            self._cut = True
            self._pipe.close()

    def _sever(self) -> None:
        """Ends a read or write that is under way, where the system can. Else the next look does."""

    def _check_not_cut(self) -> None:
        if self._cut:
            raise ConnectionAbortedError

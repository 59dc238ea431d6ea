"""One connection, which cannot wait for ever and can be cut from any thread."""

import os
import socket
import struct
import sys
import threading
import time
from contextlib import suppress
from typing import Protocol

# How long the other side may stall in the middle of a message.
_STALL_SECONDS = 10
_LOOK_UP_SECONDS = 0.5


class Pipe(Protocol):
    """The part of multiprocessing's connections that is used: never `recv`, which unpickles."""

    def send_bytes(self, buf: bytes) -> None: ...
    def recv_bytes(self, maxlength: int | None = None) -> bytes: ...
    def poll(self, timeout: float | None = 0.0) -> bool: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class TooLongError(OSError):
    """The message was not read, so nothing more can be."""


class Channel:
    """Raises OSError however the connection fails."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._cut = False
        self._closing = threading.Lock()
        self._socket: socket.socket | None = None
        if sys.platform != "win32":
            self._socket = socket.socket(fileno=os.dup(pipe.fileno()))
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                with suppress(OSError):
                    limit = struct.pack("ll", _STALL_SECONDS, 0)
                    self._socket.setsockopt(socket.SOL_SOCKET, option, limit)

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
            if self._socket:
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """Only from the thread that uses it."""
        with self._closing:
            self._cut = True
            if self._socket:
                self._socket.close()
            self._pipe.close()

    def _check_not_cut(self) -> None:
        if self._cut:
            raise ConnectionAbortedError

"""The endpoint on Linux and macOS: a Unix socket in a private folder."""

import os
import socket
import stat
import struct
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import connection
from pathlib import Path

from app.agents.link.channel import Channel, NotPrivateError
from store.errors import StorageError

assert sys.platform != "win32"

_PREFIX = "memlens-"
_BACKLOG = 128
_LOOK_UP_SECONDS = 0.5
# How long the other side may stall in the middle of a message.
_STALL_SECONDS = 10


class Endpoint:
    def __init__(self) -> None:
        self._closed = False
        for parent in filter(None, (os.environ.get("XDG_RUNTIME_DIR"), *_temporary_folders())):
            # Also fails where the path is longer than a socket's may be, about 100 bytes.
            with suppress(OSError, NotPrivateError):
                self.address, self._socket = _listen_in(Path(parent).absolute())
                return
        raise StorageError(
            "Could not open a socket for agents, in the runtime folder or the temporary one."
        )

    def channels(self) -> Iterator[Channel]:
        """Each client that connects, until this is closed."""
        with self._socket:
            while not self._closed:
                if connection.wait([self._socket], _LOOK_UP_SECONDS):
                    with suppress(OSError):
                        yield _SocketChannel(self._socket.accept()[0])

    def is_reachable(self) -> bool:
        """Logging out removes the runtime folder, and cleaners empty the temporary one."""
        try:
            _check_private(Path(self.address))
        except (OSError, NotPrivateError):
            return False
        return True

    def close(self) -> None:
        self._closed = True
        remove_socket(self.address)
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def connect(address: str, seconds: float) -> Channel:
    _check_private(Path(address))
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(seconds)
        client.connect(address)
        return _SocketChannel(client)


def remove_socket(address: str) -> None:
    """Only ever one of ours, whatever the address says."""
    path = Path(address)
    if path.parent.name.startswith(_PREFIX):
        with suppress(OSError, ValueError):
            if path.is_socket():
                path.unlink()
            path.parent.rmdir()


def _temporary_folders() -> tuple[str | None, ...]:
    return os.environ.get("TMPDIR"), "/tmp", "/var/tmp"


def _listen_in(parent: Path) -> tuple[str, socket.socket]:
    path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)) / "agents"
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(str(path))
        path.chmod(0o600)
        _check_private(path)
        listener.listen(_BACKLOG)
        listener.setblocking(False)
    except BaseException:
        listener.close()
        remove_socket(str(path))
        raise
    return str(path), listener


def _check_private(path: Path) -> None:
    folder, entry = path.parent.lstat(), path.lstat()
    if not (
        stat.S_ISDIR(folder.st_mode)
        and stat.S_ISSOCK(entry.st_mode)
        and folder.st_uid == entry.st_uid == os.geteuid()
        and not folder.st_mode & 0o077
    ):
        raise NotPrivateError(
            f"The vault’s socket, {path}, is not private to this account, so nothing was sent "
            "to it. Ask the owner to restart Memlens."
        )


class _SocketChannel(Channel):
    def __init__(self, connected: socket.socket) -> None:
        connected.setblocking(True)
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            with suppress(OSError):
                limit = struct.pack("ll", _STALL_SECONDS, 0)
                connected.setsockopt(socket.SOL_SOCKET, option, limit)
        super().__init__(connection.Connection(connected.detach()))

    def _sever(self) -> None:
        borrowed = socket.socket(fileno=self._pipe.fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()

"""A Unix socket in a private folder, or on Windows a named pipe. Never a network port."""

import os
import socket
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import connection
from pathlib import Path

from app.agents.link.channel import Channel
from store.errors import MemlensError, StorageError
from store.ids import new_id

_PREFIX = "memlens-"
_BACKLOG = 128
_LOOK_UP_SECONDS = 0.5


class NotPrivateError(MemlensError):
    code = "not_private"


if sys.platform == "win32":
    _PIPES = rf"\\.\pipe\{_PREFIX}"

    class Endpoint:
        def __init__(self) -> None:
            self.address = _PIPES + new_id()
            self._closed = False
            try:
                self._listener = connection.Listener(self.address, "AF_PIPE", _BACKLOG)
            except OSError as error:
                raise StorageError(f"Could not open a pipe for agents: {error}.") from None

        def channels(self) -> Iterator[Channel]:
            with self._listener:
                while not self._closed:
                    with suppress(OSError):
                        yield Channel(self._listener.accept())

        def is_reachable(self) -> bool:
            return True

        def close(self) -> None:
            self._closed = True
            # Nothing else wakes a thread that waits for a client.
            with suppress(OSError):
                connection.Client(self.address, "AF_PIPE").close()

    def connect(address: str, seconds: float) -> Channel:
        if not address.startswith(_PIPES):
            raise FileNotFoundError
        return Channel(connection.Client(address, "AF_PIPE"))

    def remove_socket(address: str) -> None:
        """A pipe ends with its process."""

else:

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
                            yield _channel(self._socket.accept()[0])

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
            return _channel(client)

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

    def _channel(connected: socket.socket) -> Channel:
        connected.setblocking(True)
        return Channel(connection.Connection(connected.detach()))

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

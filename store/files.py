"""Durable, private file writes, which work alike on every system."""

import errno
import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from store.errors import StorageError
from store.translation import Words, marked

_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.EINVAL)
# Windows's “access is denied” and “used by another process”: an open file gives either.
_IN_USE = (5, 32)
_PAUSES_WHILE_IN_USE = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 2)
_FAILURES = Words(
    {
        "change": marked("Could not change {path}: {cause}."),
        "change the permissions of": marked("Could not change the permissions of {path}: {cause}."),
        "clear": marked("Could not clear {path}: {cause}."),
        "copy": marked("Could not copy {path}: {cause}."),
        "create": marked("Could not create {path}: {cause}."),
        "delete": marked("Could not delete {path}: {cause}."),
        "lock": marked("Could not lock {path}: {cause}."),
        "overwrite": marked("Could not overwrite {path}: {cause}."),
        "read": marked("Could not read {path}: {cause}."),
        "remove": marked("Could not remove {path}: {cause}."),
        "replace": marked("Could not replace {path}: {cause}."),
        "write": marked("Could not write {path}: {cause}."),
        "write to": marked("Could not write to {path}: {cause}."),
    }
)


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turns the system's complaint about a file into a message for the owner."""
    try:
        yield
    except OSError as error:
        words = _FAILURES.get(doing) or f"Could not {doing} {{path}}: {{cause}}."
        raise StorageError(words.format(path=path, cause=error.strerror or error)) from error


def is_there(path: Path) -> bool:
    """Raises OSError if that cannot be told, where Path.exists says no since Python 3.14."""
    try:
        path.stat()
    except ValueError:
        return False
    except OSError as error:
        if error.errno not in _NO_SUCH_FILE:
            raise
        return False
    return True


def sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the bytes in the drive's own cache. Not every disk can do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Windows cannot, and nor can some shared and foreign disks."""
    if os.name != "posix":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        sync_file(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def take_permissions(descriptor: int, original: os.stat_result) -> None:
    """For a file that will replace another program's. On Windows it has those of its folder."""
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.fchown(descriptor, original.st_uid, original.st_gid)
        os.fchmod(descriptor, stat.S_IMODE(original.st_mode))


def replace_file(source: Path, target: Path) -> None:
    """Waits for whoever has either open, but never overwrites what they wrote meanwhile."""
    before = _last_write(target)
    _once_free(lambda: source.replace(target), unless=lambda: _last_write(target) != before)


def remove_file(path: Path) -> None:
    """If it is there. Waits for whoever has it open."""
    _once_free(lambda: path.unlink(missing_ok=True))


@contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole, readable by its owner alone, or stays as it was."""
    # Not hidden: if the process is killed, the owner should see what was left.
    part = path.parent / f"{path.name[:40]}.{secrets.token_hex(4)}.part"
    with explained("write", path):
        # Not mkstemp, which on Windows tries for ever in a folder that may not be written to.
        descriptor = os.open(part, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                yield stream
                stream.flush()
                sync_file(descriptor)
            replace_file(part, path)
        finally:
            remove_file(part)
        sync_folder(path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(content)


def _once_free(change: Callable[[], object], unless: Callable[[], bool] = lambda: False) -> None:
    """Windows moves no file that is open, and virus scanners open every new one for a moment."""
    for pause in _PAUSES_WHILE_IN_USE:
        try:
            change()
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
            if unless():
                raise
        else:
            return
    change()


def _last_write(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None

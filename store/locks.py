"""File locks between the processes that use one vault."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import portalocker

from store.errors import VaultBusyError
from store.files import explained


@contextmanager
def file_lock(path: Path, *, shared: bool, wait_seconds: float, busy: str) -> Iterator[None]:
    read_only = shared and _is_read_only(path)
    if read_only and not path.exists():
        # Where no file can be made, none can be replaced either.
        yield
        return
    mode = portalocker.LockFlags.SHARED if shared else portalocker.LockFlags.EXCLUSIVE
    flags = mode | portalocker.LockFlags.NON_BLOCKING
    access: Literal["rb", "ab"] = "rb" if read_only else "ab"
    lock = portalocker.Lock(path, access, timeout=wait_seconds, check_interval=0.05, flags=flags)
    try:
        with explained("lock", path):
            while not _is_still_there(lock.acquire().fileno(), path):
                lock.release()
    except portalocker.LockException:
        raise VaultBusyError(busy) from None
    try:
        yield
    finally:
        lock.release()


def _is_read_only(path: Path) -> bool:
    try:
        path.open("ab").close()
    except OSError as error:
        return error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
    return False


def _is_still_there(descriptor: int, path: Path) -> bool:
    """Destroying a vault removes its lock files, also from under those who wait for them."""
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False

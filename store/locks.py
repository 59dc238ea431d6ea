"""File locks between the processes that use one vault."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import portalocker

from store.errors import VaultBusyError
from store.files import explained


@contextmanager
def file_lock(path: Path, *, shared: bool, wait_seconds: float, busy: str) -> Iterator[None]:
    mode = portalocker.LockFlags.SHARED if shared else portalocker.LockFlags.EXCLUSIVE
    flags = mode | portalocker.LockFlags.NON_BLOCKING
    lock = portalocker.Lock(path, "ab", timeout=wait_seconds, check_interval=0.05, flags=flags)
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


def _is_still_there(descriptor: int, path: Path) -> bool:
    """Destroying a vault removes its lock files, also from under those who wait for them."""
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False

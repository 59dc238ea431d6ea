"""A lock, so that two scripts started together do not install over each other."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bootstrap.console import say

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Hold `path` locked. The system lets go if the process dies, so no lock is ever stale."""
    with path.open("ab") as file:
        if not _try_lock(file.fileno()):
            say("Waiting for another set-up of this checkout to finish...")
            while not _try_lock(file.fileno()):
                time.sleep(0.2)
        yield

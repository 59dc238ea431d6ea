"""How windows and servers are asked to let go of the vault."""

import os
import time

from store.files import explained
from store.folder import VaultFolder

# The coarsest step in which a file system keeps times.
_TIME_STEP_NANOSECONDS = 2 * 10**9


def lock_mark(folder: VaultFolder) -> int | None:
    """Changes when everything that has the vault open is asked to lock it."""
    try:
        return folder.host_lock.stat().st_mtime_ns
    except OSError:
        return None


def move_lock_mark(folder: VaultFolder) -> None:
    """The mark is a file's time, which can be set on a full disk too."""
    if (mark := lock_mark(folder)) is not None:
        moved = max(time.time_ns(), mark + _TIME_STEP_NANOSECONDS)
        with explained("write", folder.host_lock):
            os.utime(folder.host_lock, ns=(moved, moved))

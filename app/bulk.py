"""For work that keeps millions of objects alive until it ends."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1
_postponing = threading.Lock()


@contextmanager
def full_collections_postponed() -> Iterator[None]:
    """Each would visit all those objects in vain. Young garbage is still collected."""
    if not _postponing.acquire(blocking=False):
        yield
        return
    thresholds = gc.get_threshold()
    try:
        gc.set_threshold(*thresholds[:2], _NEVER)
        yield
    finally:
        gc.set_threshold(*thresholds)
        _postponing.release()

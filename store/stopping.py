"""Stops a long query once nobody waits for its answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

# Some milliseconds' worth. Each check waits its turn behind any other busy thread.
STEPS_BETWEEN_CHECKS = 200_000

_check: ContextVar[Callable[[], None] | None] = ContextVar("check", default=None)


@contextmanager
def stopping_by(check: Callable[[], None]) -> Iterator[None]:
    """What `check` raises ends this thread's `stoppable` queries."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


@contextmanager
def stoppable(driver: Any) -> Iterator[None]:
    if (check := _check.get()) is None:
        yield
        return
    # SQLite stops when its handler raises, but reports an error of its own.
    driver.set_progress_handler(check, STEPS_BETWEEN_CHECKS)
    try:
        yield
    except Exception:
        check()
        raise
    finally:
        driver.set_progress_handler(None, 0)

"""Keeps the connections' page caches from adding up."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry
from sqlcipher3 import dbapi2

_SMALL_CACHE_KIB = 4096


def free_outdated_caches(engine: Engine) -> None:
    """A commit outdates the other connections' pages, which an idle one would keep all the same."""
    idle: set[Any] = set()
    guard = threading.Lock()

    def rests(driver: Any, *_: object) -> None:
        if driver is not None:
            with guard:
                idle.add(driver)

    def is_taken(driver: Any, *_: object) -> None:
        with guard:
            idle.discard(driver)

    def free(_: Connection) -> None:
        with guard:
            while idle:
                with suppress(dbapi2.Error):
                    idle.pop().execute("PRAGMA shrink_memory")

    event.listen(engine, "checkin", rests)
    event.listen(engine, "checkout", is_taken)
    event.listen(engine, "close", is_taken)
    event.listen(engine, "commit", free)


def limit_caches(connection: Connection, kib: int) -> None:
    """For every connection of its pool, from their next use. No other thread may be using one."""
    limit = f"PRAGMA cache_size = -{kib:d}"

    def apply(driver: Any, record: ConnectionPoolEntry, _: object) -> None:
        if record.info.get("cache") != kib:
            # A damaged file is reported by the statement that follows.
            with suppress(dbapi2.Error):
                driver.execute(limit)
                record.info["cache"] = kib

    event.listen(connection.engine, "checkout", apply)


def small_cache(connection: Connection) -> AbstractContextManager[None]:
    """For work that reads each page once."""
    return resized_cache(connection, lambda _: _SMALL_CACHE_KIB)


@contextmanager
def resized_cache(connection: Connection, kib: Callable[[int], int]) -> Iterator[None]:
    """`kib` is given the usual size."""
    usual = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
    # A size below zero is in kibibytes.
    connection.exec_driver_sql(f"PRAGMA cache_size = {-kib(-usual):d}")
    try:
        yield
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(f"PRAGMA cache_size = {usual:d}")

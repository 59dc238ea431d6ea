"""The sizes of the connections' page caches: for a pool, for one connection, or for a while."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry, QueuePool
from sqlcipher3 import dbapi2

from store.errors import MemlensError

_SMALL_CACHE_KIB = 4096
_USUAL = "usual cache size"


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

    def apply(driver: Any, record: ConnectionPoolEntry, _: object) -> None:
        if record.info.get("cache") != kib:
            # A damaged file is reported by the statement that follows.
            with suppress(dbapi2.Error):
                driver.execute(_resizing(kib))
                record.info["cache"] = kib

    event.listen(connection.engine, "checkout", apply)


def small_cache(connection: Connection) -> AbstractContextManager[None]:
    """For work that reads each page once."""
    return resized_cache(connection, lambda _: _SMALL_CACHE_KIB)


@contextmanager
def resized_cache(connection: Connection, kib: Callable[[int], int]) -> Iterator[None]:
    """`kib` is given the usual size."""
    usual = _size_of(connection)
    connection.exec_driver_sql(_resizing(kib(usual)))
    try:
        yield
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(_resizing(usual))


@contextmanager
def resized_in_pool(
    connect: Callable[[], AbstractContextManager[Connection]], kib: int
) -> Iterator[None]:
    """Across transactions, for the connection that was last used, which is handed out first."""
    with connect() as connection:
        connection.info.setdefault(_USUAL, _size_of(connection))
        connection.exec_driver_sql(_resizing(kib))
        pool = connection.engine.pool
    try:
        yield
    finally:
        # Other threads may have changed the pool's order.
        with suppress(MemlensError), ExitStack() as taken:
            for _ in range(pool.checkedin() if isinstance(pool, QueuePool) else 0):
                idle = taken.enter_context(connect())
                if (usual := idle.info.pop(_USUAL, None)) is not None:
                    idle.exec_driver_sql(_resizing(usual))


def _size_of(connection: Connection) -> int:
    return -int(connection.exec_driver_sql("PRAGMA cache_size").scalar_one())


def _resizing(kib: int) -> str:
    """A size below zero is in kibibytes."""
    return f"PRAGMA cache_size = {-kib:d}"

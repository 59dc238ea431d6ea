"""Lets an erasure keep the database in its page cache, as it reads every page several times."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from sqlalchemy import Connection
from sqlalchemy.pool import QueuePool

from store.errors import MemlensError
from store.vault import Vault

_ROOMY_KIB = 256 * 1024
_USUAL = "usual cache size"


@contextmanager
def roomy_cache(vault: Vault) -> Iterator[None]:
    """For the connection that was last used, which the pool hands out first."""
    with vault.connect() as connection:
        usual = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
        connection.info.setdefault(_USUAL, usual)
        connection.exec_driver_sql(f"PRAGMA cache_size = -{_ROOMY_KIB}")
        pool = connection.engine.pool
    try:
        yield
    finally:
        # Other threads may have changed the pool's order.
        with suppress(MemlensError), ExitStack() as taken:
            for _ in range(pool.checkedin() if isinstance(pool, QueuePool) else 0):
                _restore(taken.enter_context(vault.connect()))


def _restore(connection: Connection) -> None:
    if (usual := connection.info.pop(_USUAL, None)) is not None:
        connection.exec_driver_sql(f"PRAGMA cache_size = {usual:d}")

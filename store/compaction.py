"""Removes what deleted rows leave behind in the files."""

from store.connection import BUSY_WAIT_MS
from store.vault import Vault

_WAIT_FOR_READERS_MS = 2_000


def compact(vault: Vault) -> bool:
    """False when a reader kept the write-ahead log, and its old pages, from being emptied."""
    with vault.write() as tx:
        # Only a rebuild removes these; merging the index leaves them.
        for index in (tx.index, tx.message_index):
            if index.stale_page_keys():
                index.rebuild()
    with vault.connect() as connection:
        # secure_delete misses the copies that rebalancing leaves in a page's unused gap.
        connection.exec_driver_sql("VACUUM")
    return empty_log(vault)


def empty_log(vault: Vault) -> bool:
    with vault.connect() as connection:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
        try:
            # A blocked checkpoint raises nothing: it says so in its result.
            blocked, _, _ = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_WAIT_MS}")
    return not blocked


def copy_log_into_database(vault: Vault) -> None:
    """So that a look at the database file itself sees the latest rows."""
    with vault.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()

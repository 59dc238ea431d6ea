"""Removes what deleted rows leave behind in the files."""

from store.connection import BUSY_WAIT_MS
from store.transaction import Transaction
from store.vault import Vault

_WAIT_FOR_READERS_MS = 2_000


def compact(vault: Vault) -> bool:
    """False when a reader kept the write-ahead log, and its old pages, from being emptied."""
    with vault.write() as tx:
        rebuild_stale_indexes(tx)
    with vault.connect() as connection:
        # secure_delete misses the copies that rebalancing leaves in a page's unused gap.
        connection.exec_driver_sql("VACUUM")
    return empty_log(vault)


def rebuild_stale_indexes(tx: Transaction) -> None:
    """Only a rebuild removes a deleted word from the keys of the index's pages."""
    for index in (tx.index, tx.message_index):
        if index.stale_page_keys():
            index.rebuild()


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

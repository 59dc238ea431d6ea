"""The one place where the encrypted database is opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlcipher3 import dbapi2

from store.errors import DamagedVaultError, MemlensError, StorageError, VaultBusyError

BUSY_WAIT_MS = 30_000

_PRAGMAS = (
    f"busy_timeout = {BUSY_WAIT_MS}",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "cache_size = -65536",
)
_DAMAGE = ("not a database", "malformed", "corrupt", "vtable constructor failed")
_STORAGE = ("disk is full", "disk i/o", "readonly", "unable to open")


def open_engine(path: Path, key: bytes) -> Engine:
    """The file must exist: a missing database is never replaced by an empty one."""

    def connect() -> Any:
        connection = dbapi2.connect(
            f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute("PRAGMA cipher_log_level = NONE")
            connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except dbapi2.Error:
            connection.close()
            raise
        return connection

    return create_engine(
        "sqlite://", module=dbapi2, creator=connect, poolclass=QueuePool, hide_parameters=True
    )


def damaged(path: Path, how: str = "is damaged", advice: str = "") -> DamagedVaultError:
    return DamagedVaultError(
        f"The vault's database, {path}, {how}. Put back a copy of the vault's folder if you have "
        f"one.{advice} Nothing was changed."
    )


@contextmanager
def explained_failures(path: Path) -> Iterator[None]:
    """Tells trouble with the disk or the file from bugs, which pass through."""
    try:
        yield
    except DBAPIError as error:
        if explanation := _explain(str(error.orig).lower(), path):
            raise explanation from None
        raise


def _explain(cause: str, path: Path) -> MemlensError | None:
    if any(sign in cause for sign in _DAMAGE):
        return damaged(path)
    if "locked" in cause:
        return VaultBusyError(
            "Another Memlens is busy with this vault. Nothing was changed; try again in a moment."
        )
    if any(sign in cause for sign in _STORAGE):
        return StorageError(
            f"Could not use {path}: {cause}. Check that the disk has room and that the folder "
            "can be written to. Nothing was changed."
        )
    return None

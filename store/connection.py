"""The one place where the encrypted database is opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, QueuePool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError
from sqlcipher3 import dbapi2

from store.errors import SEE_DOCTOR, DamagedVaultError, MemlensError, StorageError, VaultBusyError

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
            _uri(path), uri=True, isolation_level=None, check_same_thread=False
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

    # What is taken for unchanging is read afresh each time, in case it has become writable.
    pool = NullPool if is_read_only(path) else QueuePool
    engine = create_engine(
        "sqlite://", module=dbapi2, creator=connect, poolclass=pool, hide_parameters=True
    )
    event.listen(engine, "handle_error", _retire_after_damage)
    return engine


def is_read_only(path: Path) -> bool:
    """SQLite also needs to create files beside the database."""
    return os.access(path, os.R_OK) and not all(
        os.access(one, os.W_OK) for one in (path, path.parent)
    )


def _uri(path: Path) -> str:
    if not is_read_only(path):
        return f"{path.as_uri()}?mode=rw"
    # Without a log the file is whole. With one, `immutable` would hide the latest changes.
    unchanging = "" if Path(f"{path}-wal").exists() else "&immutable=1"
    return f"{path.as_uri()}?mode=ro{unchanging}"


def _retire_after_damage(context: ExceptionContext) -> None:
    """After one bad page, SQLCipher fails that connection's sound reads and all its writes."""
    if any(sign in str(context.original_exception).lower() for sign in (*_DAMAGE, "readonly")):
        context.is_disconnect = True
        context.invalidate_pool_on_disconnect = False


def damaged(path: Path, how: str = "is damaged", advice: str = "") -> DamagedVaultError:
    return DamagedVaultError(
        f"The vault's database, {path}, {how}. {SEE_DOCTOR}{advice} Nothing was changed."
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
        if is_read_only(path):
            return StorageError(
                f"The vault in {path.parent} is read-only. Make the folder and its files "
                "writable, or copy it to a place where they are. Nothing was changed."
            )
        return StorageError(
            f"Could not use {path}: {cause}. Check that the disk has room and that the folder "
            "can be written to. Nothing was changed."
        )
    return None

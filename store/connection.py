"""The one place where the encrypted database is opened."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError
from sqlcipher3 import dbapi2

from store.database_files import log_of, uri_of
from store.errors import SEE_DOCTOR, DamagedVaultError, MemlensError, StorageError, VaultBusyError
from store.page_caches import free_outdated_caches
from store.translation import tr

BUSY_WAIT_MS = 30_000

_PRAGMAS = (
    f"busy_timeout = {BUSY_WAIT_MS}",
    "synchronous = FULL",
    # Without it, macOS leaves a commit in the drive's own cache. Other systems ignore it.
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "cache_size = -65536",
)
_KEPT_STATEMENTS = 256
_DAMAGE = ("not a database", "malformed", "corrupt", "vtable constructor failed")
_STORAGE = ("disk is full", "disk i/o", "readonly", "unable to open")


def open_engine(path: Path, key: bytes) -> Engine:
    """The file must exist: a missing database is never replaced by an empty one."""

    def connect() -> Any:
        connection = dbapi2.connect(
            _uri(path),
            uri=True,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=_KEPT_STATEMENTS,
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
    pooling: dict[str, Any] = {"poolclass": NullPool}
    if not is_read_only(path):
        # A commit empties every other connection's page cache, so the last one used goes first.
        pooling = {"poolclass": QueuePool, "pool_use_lifo": True}
    engine = create_engine(
        "sqlite://", module=dbapi2, creator=connect, hide_parameters=True, **pooling
    )
    event.listen(engine, "handle_error", _retire_after_damage)
    free_outdated_caches(engine)
    return engine


def is_read_only(path: Path) -> bool:
    """SQLite also needs to create files beside the database."""
    return os.access(path, os.R_OK) and not all(
        os.access(one, os.W_OK) for one in (path, path.parent)
    )


def _uri(path: Path) -> str:
    if not is_read_only(path):
        return f"{uri_of(path)}?mode=rw"
    # Without a log the file is whole. With one, `immutable` would hide the latest changes.
    unchanging = "" if log_of(path).exists() else "&immutable=1"
    return f"{uri_of(path)}?mode=ro{unchanging}"


def run_on_driver(
    connection: Connection, statement: str, values: Sequence[Any] = ()
) -> list[tuple[Any, ...]]:
    driver: Any = connection.connection.dbapi_connection
    try:
        rows: list[tuple[Any, ...]] = driver.execute(statement, values).fetchall()
    except dbapi2.Error as error:
        raise engine_error(connection, statement, error) from error
    return rows


def passes_quick_check(connection: Connection, schema: str = "main") -> bool:
    """It follows every table and index."""
    return connection.exec_driver_sql(f"PRAGMA {schema}.quick_check(1)").scalar() == "ok"


def engine_error(connection: Connection, statement: str, error: Exception) -> Exception:
    """Treats the failure of a statement that was run straight on the driver as any other."""
    if _spoils_connection(error):
        connection.invalidate()
    return DBAPIError.instance(statement, None, error, dbapi2.Error, hide_parameters=True)


def _retire_after_damage(context: ExceptionContext) -> None:
    if _spoils_connection(context.original_exception):
        context.is_disconnect = True
        context.invalidate_pool_on_disconnect = False


def _spoils_connection(error: BaseException) -> bool:
    """After one bad page, SQLCipher fails that connection's sound reads and all its writes."""
    return any(sign in str(error).lower() for sign in (*_DAMAGE, "readonly"))


def damaged(path: Path, how: str = "", advice: str = "") -> DamagedVaultError:
    return DamagedVaultError(
        tr(
            "The vault's database, {path}, {how}. {see_doctor}{advice} Nothing was changed.",
            path=path,
            how=how or tr("is damaged"),
            see_doctor=SEE_DOCTOR,
            advice=advice,
        )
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
            tr(
                "Another Memlens is busy with this vault. Nothing was changed; try again in a "
                "moment."
            )
        )
    if any(sign in cause for sign in _STORAGE):
        if is_read_only(path):
            return StorageError(
                tr(
                    "The vault in {parent} is read-only. Make the folder and its files writable, "
                    "or copy it to a place where they are. Nothing was changed.",
                    parent=path.parent,
                )
            )
        return StorageError(
            tr(
                "Could not use {path}: {cause}. Check that the disk has room and that the folder "
                "can be written to. Nothing was changed.",
                path=path,
                cause=cause,
            )
        )
    return None

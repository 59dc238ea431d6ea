"""Copies a closed database under another key, and checks the copy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import Connection

from store.backups import opened
from store.connection import damaged, passes_quick_check
from store.database_files import companions as companions
from store.database_files import remove_database, sync_database, uri_of
from store.errors import DamagedVaultError, StorageError
from store.files import explained
from store.stretches import quoted
from store.translation import tr

# Called often. What it raises stops the work.
Pulse: TypeAlias = Callable[[], None]

_STEPS_BETWEEN_PULSES = 20_000


def opens_with(path: Path, key: bytes) -> bool:
    # An empty file opens with any key.
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with opened(path, key) as connection:
            connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
    except DamagedVaultError:
        return False
    return True


def export_under_key(
    source: Path, key: bytes, target: Path, new_key: bytes, pulse: Pulse = lambda: None
) -> None:
    """The copy is checked and synced, or removed. It is not in WAL mode."""
    remove_database(target)
    try:
        with explained("create", target):
            target.touch(mode=0o600)
        with opened(source, key) as connection, _pulsing(connection, pulse):
            _export(connection, target, new_key)
            expected = _contents(connection)
        if not _holds(target, new_key, expected, pulse):
            raise StorageError(
                tr(
                    "The copy of {source} did not read back as it was written. The disk may be "
                    "failing. Nothing was changed.",
                    source=source,
                )
            )
        with explained("write", target):
            sync_database(target)
    except BaseException:
        remove_database(target)
        raise


def _export(connection: Connection, target: Path, key: bytes) -> None:
    run = connection.exec_driver_sql
    if not passes_quick_check(connection):
        raise damaged(Path(run("PRAGMA database_list").all()[0].file))
    run("ATTACH DATABASE ? AS renewed KEY ?", (uri_of(target), f"x'{key.hex()}'"))
    # A copy that is cut short is thrown away whole.
    run("PRAGMA renewed.journal_mode = OFF").all()
    run("PRAGMA renewed.synchronous = OFF")
    run("SELECT sqlcipher_export('renewed')").all()
    run(f"PRAGMA renewed.user_version = {run('PRAGMA main.user_version').scalar()}")
    run("DETACH DATABASE renewed")


def _holds(path: Path, key: bytes, expected: dict[str, Any], pulse: Pulse) -> bool:
    try:
        with opened(path, key) as connection, _pulsing(connection, pulse):
            return passes_quick_check(connection) and _contents(connection) == expected
    except DamagedVaultError:
        return False


def _contents(connection: Connection) -> dict[str, Any]:
    """The schema's names, and a sum over each table's rows that does not depend on their order."""
    run = connection.exec_driver_sql
    contents: dict[str, Any] = {}
    for name, kind, page in run("SELECT name, type, rootpage FROM sqlite_master").all():
        contents[name] = kind
        if kind == "table" and page:
            contents[name] = sum(hash(tuple(row)) for row in run(f"SELECT * FROM {quoted(name)}"))
    return contents


@contextmanager
def _pulsing(connection: Connection, pulse: Pulse) -> Iterator[None]:
    """SQLite swallows what a handler raises, so it is carried past it."""
    raised: list[BaseException] = []

    def handler() -> bool:
        try:
            pulse()
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    driver: Any = connection.connection.driver_connection
    driver.set_progress_handler(handler, _STEPS_BETWEEN_PULSES)
    try:
        pulse()
        yield
    except Exception:
        if not raised:
            raise
    if raised:
        raise raised[0]

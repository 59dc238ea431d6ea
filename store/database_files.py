"""A closed database as files: itself, and those that SQLite keeps beside it."""

import re
import shutil
from pathlib import Path

from store.files import explained, remove_file, sync_file


def uri_of(database: Path) -> str:
    """SQLite takes no server's name in a URI, so that of a Windows share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", database.as_uri())


def log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def index_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-shm")


def companions(database: Path) -> list[Path]:
    return [database.with_name(f"{database.name}-journal"), index_of(database), log_of(database)]


def copy_closed(source: Path, target: Path) -> None:
    """With its log, in case it is a vault.db that was copied while in use."""
    with explained("copy", source):
        _copy_privately(source, target)
        if log_of(source).is_file():
            _copy_privately(log_of(source), log_of(target))


def sync_database(database: Path) -> None:
    """Before it takes another's name. Windows syncs only what is open for writing."""
    with database.open("r+b") as stream:
        sync_file(stream.fileno())


def remove_companions(database: Path) -> None:
    for file in filter(Path.exists, companions(database)):
        remove_file(file)


def remove_database(database: Path) -> None:
    """On a read-only disk, one that is not there is no failure."""
    with explained("remove", database):
        remove_companions(database)
        if database.exists():
            remove_file(database)


def _copy_privately(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source, target)

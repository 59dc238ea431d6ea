"""Managed backups: whole SQLCipher databases under the vault's own database key."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from sqlalchemy import Connection

from store.files import explained, sync_folder
from store.folder import VaultFolder
from store.ids import new_id


class Occasion(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}Z)-({'|'.join(Occasion)})-[a-z]+\.db")


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken_at: datetime
    occasion: Occasion


def managed_backups(folder: VaultFolder) -> list[Backup]:
    """Newest first. The names say it all, so that a locked or ruined vault can list them."""
    found = filter(None, map(_named, folder.backups.glob("*.db")))
    return sorted(found, key=lambda backup: (backup.taken_at, backup.path), reverse=True)


def take_backup(
    connection: Connection, folder: VaultFolder, occasion: Occasion, now: datetime
) -> Backup:
    """The caller holds the erasure lock or has the vault alone, so that no erasure misses it."""
    taken_at = now.astimezone(UTC).replace(microsecond=0)
    path = folder.backups / f"{taken_at:{_STAMP}}-{occasion}-{new_id()[:4]}.db"
    with explained("create", folder.backups):
        folder.backups.mkdir(mode=0o700, exist_ok=True)
    copy_database(connection, path)
    return Backup(path, taken_at, occasion)


def copy_database(connection: Connection, path: Path) -> None:
    """One consistent state under the same key, with no free pages. It appears whole or not at all.

    The connection is outside any transaction. Others may write meanwhile.
    """
    part = path.with_name(f"{path.name}.part")
    with explained("write", path):
        try:
            part.unlink(missing_ok=True)
            part.touch(mode=0o600)
            connection.exec_driver_sql("VACUUM INTO ?", (str(part),))
            with part.open("r+b") as stream:
                os.fsync(stream.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
        sync_folder(path.parent)


def _named(path: Path) -> Backup | None:
    if not (match := _NAME.fullmatch(path.name)):
        return None
    try:
        taken_at = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None
    return Backup(path, taken_at, Occasion(match[2]))

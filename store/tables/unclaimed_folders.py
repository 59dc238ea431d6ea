"""Agents' sessions that wait to be read, by path alone, and the folders that are ignored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from store.schema import unclaimed_folders
from store.tables.base import ROWID, Tables, among, to_row

_COLUMNS = unclaimed_folders.c


@dataclass(frozen=True, slots=True, kw_only=True)
class Noted:
    """One session, or with `ignored` a folder whose sessions are not to be noted."""

    id: str
    agent_id: str
    folder: str
    saved_at: datetime
    transcript: str | None = None
    # None for as long as the folder belongs to no project.
    project_id: str | None = None
    # The transcript's size when it was last read.
    read_bytes: int | None = None
    ignored: bool = False


class UnclaimedFolders(Tables):
    def all(self) -> list[Noted]:
        """Oldest first."""
        return self._load(Noted, unclaimed_folders, order=[_COLUMNS.saved_at, ROWID])

    def get(self, id_: str) -> Noted | None:
        return next(iter(self._load(Noted, unclaimed_folders, _COLUMNS.id == id_)), None)

    def in_folder(self, folder: str) -> list[Noted]:
        """Oldest first."""
        order = [_COLUMNS.saved_at, ROWID]
        return self._load(Noted, unclaimed_folders, _COLUMNS.folder == folder, order=order)

    def add(self, noted: Noted) -> None:
        self._insert(unclaimed_folders, [to_row(noted)])

    def update(self, id_: str, **values: Any) -> None:
        self._connection.execute(unclaimed_folders.update().where(_COLUMNS.id == id_), values)

    def delete(self, ids: Iterable[str]) -> None:
        self._connection.execute(unclaimed_folders.delete().where(among(_COLUMNS.id, ids)))

"""The plain files that briefs are written to, and their lines as they were last seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from typing import Any

from sqlalchemy import select

from store.schema import brief_files, brief_lines
from store.tables.base import Tables, to_row

# The row in `agents` under whose name hand edits wait in the inbox. It has no token and no grant.
HAND_EDITOR_ID = "ndxmdhnddtsndxmd"


class Role(IntEnum):
    """The numbers are part of the vault's format."""

    # Memlens wrote it, and it stands where Memlens put it.
    WRITTEN = 1
    # Memlens wrote it, and a hand moved it.
    MOVED = 2
    BY_HAND = 3
    # The last two are no longer in the file: a hand took it out, or Memlens did.
    DELETED = 4
    FORMER = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class BriefFile:
    id: str
    project_id: str
    path: str
    budget: int
    created_at: datetime
    stopped_at: datetime | None = None
    trouble: int | None = None


@dataclass(frozen=True, slots=True)
class SeenLine:
    role: Role
    digest: bytes
    # Which line of the brief it is, however that is worded at the time.
    slot: bytes | None = None
    # The memory that it shows, or that was proposed from it.
    memory_id: str | None = None
    # For a line by hand: the memory whose line it took the place of.
    reworded_id: str | None = None
    # For a line by hand that repeats a current memory: that memory's revision at the time.
    seen_revision: int | None = None
    # A hand edit that has not been put to the owner yet.
    untold: bool = False


class BriefFiles(Tables):
    def all(self) -> list[BriefFile]:
        """Oldest first, with those that are no longer written."""
        return self._load(
            BriefFile, brief_files, order=[brief_files.c.created_at, brief_files.c.id]
        )

    def active(self, file_id: str | None = None) -> list[BriefFile]:
        """Those that are being written; with an id, that one or none."""
        return [file for file in self.all() if not file.stopped_at and file_id in (None, file.id)]

    def showing(self, memory_id: str) -> list[BriefFile]:
        """Those that had a line of this memory when they were last seen."""
        there = brief_lines.c.role.not_in([int(Role.DELETED), int(Role.FORMER)])
        query = select(brief_lines.c.file_id).where(brief_lines.c.memory_id == memory_id, there)
        ids = set(self._strings(query))
        return [file for file in self.all() if file.id in ids]

    def project_ids(self) -> set[str]:
        return set(self._strings(select(brief_files.c.project_id)))

    def add(self, file: BriefFile) -> None:
        self._insert(brief_files, [to_row(file)])

    def update(self, file_id: str, **values: Any) -> None:
        update = brief_files.update().where(brief_files.c.id == file_id)
        self._connection.execute(update.values(**values))

    def delete(self, file_id: str) -> None:
        self._connection.execute(brief_files.delete().where(brief_files.c.id == file_id))

    def stop(self, file_id: str, at: datetime) -> None:
        """It stays on disk. Only our own lines are remembered, so that they can be taken out."""
        ours = [one for one in self.lines(file_id) if one.role in (Role.WRITTEN, Role.MOVED)]
        self.set_lines(file_id, ours)
        self.update(file_id, stopped_at=at, trouble=None)

    def lines(self, file_id: str) -> list[SeenLine]:
        of_file = brief_lines.c.file_id == file_id
        found = self._load(SeenLine, brief_lines, of_file, order=[brief_lines.c.position])
        return [replace(line, role=Role(line.role)) for line in found]

    def set_lines(self, file_id: str, lines: Sequence[SeenLine]) -> None:
        self._connection.execute(brief_lines.delete().where(brief_lines.c.file_id == file_id))
        rows = [
            {**to_row(line), "role": int(line.role), "file_id": file_id, "position": position}
            for position, line in enumerate(lines)
        ]
        self._insert(brief_lines, rows)

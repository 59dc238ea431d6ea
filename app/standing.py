"""What can be seen of a locked vault, and so what another process has done to it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from store.backups import Occasion, damaged_copies, managed_backups
from store.errors import StorageError
from store.folder import folder_at


class Fate(Enum):
    CREATED = auto()
    RESTORED = auto()
    NEW_KEY = auto()
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    has_vault: bool
    # Which files they are. Both are replaced whole when the key changes.
    database: int | None = None
    keys: tuple[int, int] | None = None
    kept_by_restores: frozenset[Path] = frozenset()

    def fate_since(self, before: "Standing") -> Fate | None:
        if self.has_vault != before.has_vault:
            return Fate.CREATED if self.has_vault else Fate.GONE
        if self.database is None or self.database == before.database:
            return None
        if self.kept_by_restores - before.kept_by_restores:
            return Fate.RESTORED
        return Fate.NEW_KEY if before.keys and self.keys not in (before.keys, None) else None


def standing_of(path: Path) -> Standing:
    """It never opens the database, which would drop this process's locks on it."""
    with suppress(OSError, StorageError):
        folder = folder_at(path)
        if not folder.holds_vault():
            return Standing(has_vault=False)
        kept = [one for one in managed_backups(folder) if one.occasion is Occasion.BEFORE_RESTORE]
        keys = folder.keys.stat()
        return Standing(
            has_vault=True,
            database=folder.database.stat().st_ino,
            keys=(keys.st_ino, keys.st_mtime_ns),
            kept_by_restores=frozenset(one.path for one in (*kept, *damaged_copies(folder))),
        )
    # A folder that cannot be read must not be offered as the place for a new vault.
    return Standing(has_vault=True)

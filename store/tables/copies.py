"""The files that the owner had written outside the vault: exports, backups and reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from store.ids import new_id
from store.schema import exports
from store.tables.base import Tables, among, to_row
from store.vocabulary import CopyKind


@dataclass(frozen=True, slots=True, kw_only=True)
class Copy:
    id: str
    # Forgetting may have blanked a part of it.
    path: str
    exported_at: datetime
    kind: CopyKind


class Copies(Tables):
    def record(self, kind: CopyKind, path: str, at: datetime) -> None:
        self.add([Copy(id=new_id(), path=path, exported_at=at, kind=kind)])

    def add(self, copies: Iterable[Copy]) -> None:
        self._insert(exports, [to_row(copy) for copy in copies])

    def all(self) -> list[Copy]:
        """Oldest first."""
        return self._load(Copy, exports, order=[exports.c.exported_at, exports.c.id])

    def delete(self, ids: Iterable[str]) -> None:
        self._connection.execute(exports.delete().where(among(exports.c.id, ids)))

"""How many memories there are of each status and about each entity, read from indexes alone.

A window asks after every change, which also empties the cache: each page read is decrypted anew.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, func, select, union_all

from store.schema import memories
from store.tables.base import Tables, among
from store.vocabulary import Status

_STATUS, _SUBJECT = memories.c.status, memories.c.subject_id
_OBJECT, _PROJECT = memories.c.object_id, memories.c.project_id
_NOT_CURRENT = _STATUS.in_([one for one in Status if one is not Status.CURRENT])


@dataclass(frozen=True, slots=True)
class Totals:
    """By entity."""

    stored: Counter[str] = field(default_factory=Counter)
    current: Counter[str] = field(default_factory=Counter)

    def add(self, entity_id: str, status: Status, number: int) -> None:
        self.stored[entity_id] += number
        if status is Status.CURRENT:
            self.current[entity_id] += number


class Totalling(Tables):
    def of_all(self, targets: Mapping[str, str]) -> tuple[Counter[Status], Totals]:
        """Under what each entity was merged into. A memory that names one twice counts once."""
        by_status: Counter[Status] = Counter()
        totals = Totals()
        for number, status, id_ in self._counts([_STATUS, _SUBJECT]):
            by_status[status] += number
            if id_:
                totals.add(targets[id_], status, number)
        projects = self._counts([_PROJECT], _PROJECT.is_not(None))
        # These indexes lack the status. Most are current, so the others are taken off again.
        for number, id_ in (*projects, *self._counts([_OBJECT], _OBJECT.is_not(None))):
            totals.add(targets[id_], Status.CURRENT, number)
        for number, _, *ids in self._counts([_STATUS, _OBJECT, _PROJECT], _NOT_CURRENT):
            for id_ in filter(None, ids):
                totals.current[targets[id_]] -= number
        project_ids = {targets[id_] for _, id_ in projects}
        as_projects = [id_ for id_, target in targets.items() if target in project_ids]
        for number, status, *ids in self._that_may_repeat(as_projects):
            for target, times in Counter(targets[id_] for id_ in ids if id_).items():
                totals.add(target, status, (1 - times) * number)
        return by_status, totals

    def _counts(self, key: list[ColumnElement[Any]], *where: ColumnElement[bool]) -> list[Any]:
        query = select(func.count(), *key).where(*where).group_by(*key)
        return list(self._connection.execute(query).all())

    def _that_may_repeat(self, project_ids: Collection[str]) -> list[Any]:
        """Relations, and memories about a project."""
        seqs = union_all(
            select(memories.c.seq).where(_OBJECT.is_not(None)),
            select(memories.c.seq).where(among(_SUBJECT, project_ids)),
        )
        return self._counts([_STATUS, _SUBJECT, _OBJECT, _PROJECT], memories.c.seq.in_(seqs))

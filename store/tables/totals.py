"""How many memories there are of each status and about each entity, read from indexes alone."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, union

from store.schema import memories
from store.tables.base import Tables, among
from store.vocabulary import Status

_ENDS = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
_NOT_CURRENT = memories.c.status.in_([one for one in Status if one is not Status.CURRENT])


class Totals(NamedTuple):
    stored: Counter[str]
    current: Counter[str]


class Totalling(Tables):
    def by_status(self) -> Counter[Status]:
        query = select(memories.c.status, func.count()).group_by(memories.c.status)
        return Counter(dict(self._connection.execute(query).all()))

    def by_entity(self, targets: Mapping[str, str]) -> Totals:
        """Under what each entity was merged into. A memory that names one twice counts once."""
        subjects, objects, projects = (self._by_end(end, targets) for end in _ENDS)
        stored = subjects + objects + projects
        current = stored.copy()
        for end in _ENDS:
            current.subtract(self._by_end(end, targets, _NOT_CURRENT))
        as_projects = [id_ for id_, target in targets.items() if target in projects]
        may_repeat = union(
            select(memories.c.seq).where(memories.c.object_id.is_not(None)),
            select(memories.c.seq).where(among(memories.c.subject_id, as_projects)),
        )
        query = select(memories.c.status, func.count(), *_ENDS)
        query = query.where(memories.c.seq.in_(may_repeat)).group_by(memories.c.status, *_ENDS)
        for status, number, *ids in self._connection.execute(query):
            for target, times in Counter(targets[id_] for id_ in ids if id_).items():
                stored[target] -= (times - 1) * number
                current[target] -= (times - 1) * number if status is Status.CURRENT else 0
        return Totals(stored, current)

    def _by_end(
        self, end: ColumnElement[str], targets: Mapping[str, str], *where: ColumnElement[bool]
    ) -> Counter[str]:
        # With a filter, the end's own index would have every row looked up.
        key = end.concat("") if where else end
        query = select(key, func.count()).where(key.is_not(None), *where).group_by(key)
        counts: Counter[str] = Counter()
        for id_, number in self._connection.execute(query).all():
            counts[targets[id_]] += number
        return counts

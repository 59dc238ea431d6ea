"""Finding entries of the activity log, and the records that their ids name today."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Integer,
    LargeBinary,
    Text,
    cast,
    exists,
    func,
    select,
    type_coerce,
    union_all,
)

from store.schema import (
    activity,
    change_requests,
    conflicts,
    conversations,
    duplicates,
    entities,
    evidence,
    memories,
    milestones,
    promotion_rules,
    told_apart,
)
from store.tables.base import Tables, among
from store.tables.memories import about

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# In microseconds, about the years 70 to 9000. Beyond them a time cannot be shown in every zone.
_TIMES = range(-6 * 10**16, 22 * 10**16)

# Records that stand for others in a sentence: each one's id, and the id that it stands for.
_OF_MEMORIES = (
    (evidence.c.id, evidence.c.memory_id),
    (change_requests.c.id, change_requests.c.memory_id),
    *((pair.c.id, pair.c.memory_id) for pair in (conflicts, duplicates)),
    *((pair.c.id, pair.c.other_memory_id) for pair in (conflicts, duplicates)),
)
_OF_ENTITIES = (
    (told_apart.c.id, told_apart.c.entity_id),
    (told_apart.c.id, told_apart.c.other_entity_id),
)
_OF_AGENTS = ((promotion_rules.c.id, promotion_rules.c.agent_id),)
_IN_PROJECTS = tuple((one.c.id, one.c.project_id) for one in (milestones, conversations))


@dataclass(frozen=True, slots=True)
class Sieve:
    actor: str | None = None
    actions: Collection[str] = ()
    since: datetime | None = None
    until: datetime | None = None
    # An entry must concern a member of each of these sets of entities.
    families: tuple[frozenset[str], ...] = ()


class Logged(NamedTuple):
    """As stored. An altered row may have no time, and any actor or action."""

    number: int
    at: datetime | None
    actor: str
    action: str
    quantity: int
    record_ids: list[str]


def instant_from(stored: object) -> datetime | None:
    if isinstance(stored, int) and stored in _TIMES:
        return _EPOCH + timedelta(microseconds=stored)
    return None


class ActivitySearch(Tables):
    def numbers(self, sieve: Sieve, above: int, below: int | None, limit: int) -> list[int]:
        """Newest first."""
        seq = activity.c.seq
        where = [seq > above, *([] if below is None else [seq < below]), *_conditions(sieve)]
        found = select(seq).where(*where).order_by(seq.desc()).limit(limit).subquery()
        # One string, as a Python row for each would take longer than the search.
        joined = self._connection.execute(select(func.group_concat(found.c.seq))).scalar()
        return sorted(map(int, joined.split(",")), reverse=True) if joined else []

    def entries(self, numbers: Collection[int]) -> list[Logged]:
        """Newest first."""
        columns = activity.c
        texts = (cast(columns[name], LargeBinary) for name in ("actor", "action", "record_ids"))
        query = select(
            columns.seq, type_coerce(columns.at, Integer), cast(columns["count"], Integer), *texts
        ).where(among(columns.seq, numbers))
        found = []
        for number, at, count, *raw in self._connection.execute(query.order_by(columns.seq.desc())):
            actor, action, ids = (one.decode("ascii", "replace") for one in raw)
            found.append(Logged(number, instant_from(at), actor, action, count, ids.split()))
        return found

    def stood_for(self, ids: Collection[str]) -> list[tuple[str, str]]:
        """The memory behind a request or a conflict, the agent behind a rule, and so on."""
        pairs = (*_OF_MEMORIES, *_OF_ENTITIES, *_OF_AGENTS)
        query = union_all(*(select(id_, other).where(among(id_, ids)) for id_, other in pairs))
        return [(id_, other) for id_, other in self._connection.execute(query)]

    def conversations_among(self, ids: Collection[str]) -> set[str]:
        return set(self._strings(select(conversations.c.id).where(among(conversations.c.id, ids))))


def _conditions(sieve: Sieve) -> list[ColumnElement[bool]]:
    columns = activity.c
    return [
        *([columns.actor == sieve.actor] if sieve.actor else []),
        *([among(columns.action, sieve.actions)] if sieve.actions else []),
        *([columns.at >= sieve.since] if sieve.since else []),
        *([columns.at <= sieve.until] if sieve.until else []),
        *map(_concerns, sieve.families),
    ]


def _concerns(entity_ids: frozenset[str]) -> ColumnElement[bool]:
    quoted = func.json_quote(cast(activity.c.record_ids, Text))
    as_array = func.printf("[%s]", func.replace(quoted, " ", '","'))
    named = func.json_each(as_array).table_valued("value")
    return exists().select_from(named).where(named.c.value.in_(_records_of(entity_ids)))


def _records_of(entity_ids: frozenset[str]) -> CompoundSelect[Any]:
    their_memories = select(memories.c.id).where(about(entity_ids))
    return union_all(
        select(entities.c.id).where(among(entities.c.id, entity_ids)),
        their_memories,
        *(select(id_).where(other.in_(their_memories)) for id_, other in _OF_MEMORIES),
        *(
            select(id_).where(among(other, entity_ids))
            for id_, other in (*_OF_ENTITIES, *_IN_PROJECTS)
        ),
    )

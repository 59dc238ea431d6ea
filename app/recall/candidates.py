"""Fetches the memories that share most with a question, and weighs the question's words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log

from app.recall.names import Named, find_person, named_in
from app.recall.reading import Need, Part, Reading
from store.records import Memory
from store.tables.conditions import AllOf
from store.tables.recall import Hit, Pool
from store.transaction import Transaction

# A word in this many memories is common, and only the latest of them are fetched for it alone.
_COMMON = 300
_MOST_WORDS_SOUGHT = 32
_MOST_COMMON_COMBINED = 4
_HITS_THAT_SHOW_NAMES = 30
_SLIGHT = 0.3


@dataclass(frozen=True, slots=True, repr=False)
class Candidates:
    memories: list[Memory]
    # Higher for the words that are rarer within the pool.
    weights: Mapping[Need, float]
    named: Named


def fetch(tx: Transaction, reading: Reading, pool: Pool, most: int) -> Candidates:
    sought = sorted(reading.needs, key=_telling_first)[:_MOST_WORDS_SOUGHT]
    found = {need: tx.recall.hits(need.condition, pool, _COMMON) for need in sought}
    weights = {need: _weight(need, len(found.get(need, ()))) for need in reading.needs}
    shown = (hit for hits in found.values() for hit in hits[:_HITS_THAT_SHOW_NAMES])
    called = tx.recall.maybe_called(_entity_ids(shown), set(reading.folded))
    named = named_in(reading, tx.entities.resolve(called).values())

    common = [need for need in sought if len(found[need]) == _COMMON]
    of_kind = {
        need: tx.recall.latest(pool.narrowed(need.kind), _COMMON) for need in sought if need.kind
    }
    lists = [*found.values(), *of_kind.values(), _with_several(tx, common, pool)]
    if reading.about_owner and all(need.part is Part.MINOR for need in reading.needs):
        lists.append(_of_owner(tx, pool, most))
    hits = {hit.seq: hit for hits in lists for hit in hits}

    scores: Counter[int] = Counter()
    for need in sought:
        having = {hit.seq for hit in (*found[need], *of_kind.get(need, ()))}
        if need in common:
            having |= tx.recall.having(need.condition, hits)
        for seq in having:
            scores[seq] += round(weights[need] * 1000)
    best = sorted(hits.values(), key=lambda hit: (scores[hit.seq], hit.weighty, hit.seq))[-most:]
    loaded = tx.memories.as_they_stood((hit.id for hit in best), pool.worded_at)
    return Candidates([loaded[hit.id] for hit in reversed(best)], weights, named)


def _telling_first(need: Need) -> tuple[bool, int]:
    return need.part is not Part.TOPIC, -len(need.folded)


def _weight(need: Need, memories: int) -> float:
    rarity = log(1 + _COMMON / (memories + 1))
    return rarity if need.part in (Part.TOPIC, Part.BROAD) else rarity * _SLIGHT


def _with_several(tx: Transaction, common: Sequence[Need], pool: Pool) -> list[Hit]:
    """Older memories that have all of the common words, or all but one, and the named values."""
    needed = [need for need in common if need.part in (Part.TOPIC, Part.BROAD)] or common
    if not needed:
        return []
    groups = [tuple(needed)] if len(needed) > 1 else []
    if 2 < len(needed) <= _MOST_COMMON_COMBINED:
        groups += combinations(needed, len(needed) - 1)
    hits = tx.recall.hits(_all_of(needed), pool, _COMMON, valued=True)
    for group in groups:
        hits += tx.recall.hits(_all_of(group), pool, _COMMON)
        if len(hits) >= _COMMON:
            break
    return hits


def _all_of(needs: Iterable[Need]) -> AllOf:
    return AllOf(tuple(need.condition for need in needs))


def _of_owner(tx: Transaction, pool: Pool, most: int) -> list[Hit]:
    owner = find_person(tx, "me", pool)
    return tx.recall.latest(pool.narrowed(owner.memories), most) if owner else []


def _entity_ids(hits: Iterable[Hit]) -> set[str]:
    return {id_ for hit in hits for id_ in (hit.subject_id, hit.object_id, hit.project_id) if id_}

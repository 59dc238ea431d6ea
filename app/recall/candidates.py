"""Fetches the memories that share most with a question, and weighs the question's words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import log

from app.recall.names import Named, find_person, named_in
from app.recall.reading import Need, Part, Reading
from store.records import Memory
from store.tables.conditions import AllOf
from store.tables.pools import Pool
from store.tables.recall import Places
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
    # The ids of the lesser ones, which lack a word that an answer must have.
    reserve: Sequence[str] = ()


def fetch(
    tx: Transaction, reading: Reading, pool: Pool, most: int, at_once: int | None = None
) -> Candidates:
    """Beyond the best `at_once`, only possible answers and lessons are loaded."""
    sought = sorted(reading.needs, key=_telling_first)[:_MOST_WORDS_SOUGHT]
    found = {need: tx.recall.places(need.condition, pool, _COMMON) for need in sought}
    weights = {need: _weight(need, len(found.get(need, ()))) for need in reading.needs}
    shown = {seq for places in found.values() for seq in islice(places, _HITS_THAT_SHOW_NAMES)}
    called = tx.recall.maybe_called(tx.recall.entity_ids_at(shown), set(reading.folded))
    named = named_in(reading, tx.entities.resolve(called).values())

    common = [need for need in sought if len(found[need]) == _COMMON]
    of_kind = {
        need: tx.recall.latest_places(pool.narrowed(need.kind), _COMMON)
        for need in sought
        if need.kind
    }
    lists = [*found.values(), *of_kind.values(), _with_several(tx, common, pool, most)]
    if reading.about_owner and all(need.part is Part.MINOR for need in reading.needs):
        lists.append(_of_owner(tx, pool, most))
    weighty: Places = {}
    for places in lists:
        weighty |= places

    scores = dict.fromkeys(weighty, 0)
    complete = set(scores)
    for need in sought:
        having = {*found[need], *of_kind.get(need, ())}
        if need in common:
            oldest = min(found[need])
            having |= tx.recall.having(need.condition, [seq for seq in scores if seq < oldest])
        if _only_its_words_meet(need, reading):
            complete &= having
        points = round(weights[need] * 1000)
        for seq in having:
            scores[seq] += points
    best = _best(scores, weighty, most)
    ids, episodes = tx.recall.ids_and_episodes_at(best)
    # The index knows nothing of earlier wordings.
    due = {*best[: None if pool.worded_at else at_once], *complete, *episodes}
    first = [ids[seq] for seq in best if seq in due]
    loaded = tx.memories.as_they_stood(first, pool.worded_at)
    reserve = [ids[seq] for seq in best if seq not in due]
    return Candidates([loaded[id_] for id_ in first], weights, named, reserve)


def _best(scores: Mapping[int, int], weighty: Places, most: int) -> list[int]:
    """Of equals, the weighty and then the latest. Plain numbers sort far faster than rows do."""
    least = min(sorted(scores.values())[-most:], default=0)
    rows = [(score, weighty[seq], seq) for seq, score in scores.items() if score >= least]
    return [seq for _, _, seq in sorted(rows, reverse=True)[:most]]


def _only_its_words_meet(need: Need, reading: Reading) -> bool:
    """An answer must have it, and the index shows which memories do."""
    lexicon = reading.lexicon
    is_shown_otherwise = need.folded in lexicon.deadline_nouns or need.folded in lexicon.role_nouns
    is_required = need.part in (Part.TOPIC, Part.BROAD)
    return is_required and not (need.kind or need.signed or is_shown_otherwise)


def _telling_first(need: Need) -> tuple[bool, int]:
    return need.part is not Part.TOPIC, -len(need.folded)


def _weight(need: Need, memories: int) -> float:
    rarity = log(1 + _COMMON / (memories + 1))
    return rarity if need.part in (Part.TOPIC, Part.BROAD) else rarity * _SLIGHT


def _with_several(tx: Transaction, common: Sequence[Need], pool: Pool, most: int) -> Places:
    """Older memories that have all of the common words, or all but one, and the named values."""
    needed = [need for need in common if need.part in (Part.TOPIC, Part.BROAD)] or common
    if not needed:
        return {}
    with_all = tx.recall.places(_all_of(needed), pool, _COMMON) if len(needed) > 1 else {}
    fewer = 2 < len(needed) <= _MOST_COMMON_COMBINED
    if len(needed) > 1 and len(with_all) < _COMMON and not fewer:
        return with_all
    # With no other common word to tell them apart, only the latest can be among the best.
    wanted = min(most, _COMMON) if len(needed) == len(common) and not fewer else _COMMON
    valued = tx.recall.places(_all_of(needed), pool, wanted, valued=True)
    places, count = with_all | valued, len(with_all) + len(valued)
    for group in combinations(needed, len(needed) - 1) if fewer else ():
        if count >= _COMMON:
            break
        with_most = tx.recall.places(_all_of(group), pool, _COMMON)
        places, count = places | with_most, count + len(with_most)
    return places


def _all_of(needs: Iterable[Need]) -> AllOf:
    return AllOf(tuple(need.condition for need in needs))


def _of_owner(tx: Transaction, pool: Pool, most: int) -> Places:
    owner = find_person(tx, "me", pool)
    return tx.recall.latest_places(pool.narrowed(owner.memories), most) if owner else {}

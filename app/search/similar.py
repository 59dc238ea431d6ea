"""The memories that are close in meaning to a search, although they lack some of its words."""

from collections.abc import Collection, Sequence

from app.meaning.access import meaning_of
from app.search.meaningful import meaningful_words
from app.search.query import ParsedQuery
from store.tables.conditions import AllOf, Condition, Terms, conjuncts, match_query
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import stem, words

# With more matches, these would be out of sight below them, yet be taken by "Select all".
FEW_MATCHES = 10
MOST_SIMILAR = 10
# Below this, a name or a typing slip that the model does not know finds company too.
_LEAST_CLOSE = 0.3
# What is only just close enough is left out beside something much closer.
_CLEARLY_CLOSE, _MOST_BEHIND_THE_CLOSEST = 0.35, 0.2
_FEWEST_LETTERS = 3


def similar_ids(
    tx: Transaction, parsed: ParsedQuery, condition: Condition, matched: Collection[str]
) -> list[str]:
    """The closest first. Filters still hold, and so do the names in the search."""
    if parsed.literal or not parsed.wording or len(matched) >= FEW_MATCHES:
        return []
    if not (meaning := meaning_of(tx)):
        return []
    names = _name_words(tx, parsed.wording)
    rest = [one for one in parsed.wording if not (names and _is_name(one, names))]
    if sum(map(len, meaningful_words(rest))) < _FEWEST_LETTERS:
        return []
    if (vector := meaning.query_vector(" ".join(rest))) is None:
        return []
    filters = [part for part in conjuncts(condition) if not match_query(part)]
    pool = Pool(AllOf((*filters, *(Terms((stem(name),)) for name in sorted(names)))))
    near = meaning.memories(vector, pool).best(MOST_SIMILAR + len(matched), _LEAST_CLOSE)
    near = [one for one in near if one.id not in matched][:MOST_SIMILAR]
    least = min(near[0].closeness - _MOST_BEHIND_THE_CLOSEST, _CLEARLY_CLOSE) if near else 0
    return [one.id for one in near if one.closeness >= least]


def _name_words(tx: Transaction, wording: Sequence[str]) -> set[str]:
    """Any part of a person's name counts, but only the whole of a project's."""
    typed = meaningful_words(wording)
    found: set[str] = set()
    for entity in tx.entities.all():
        for name in (entity.name, *entity.aliases):
            parts = meaningful_words([name])
            if entity.kind is EntityKind.PERSON:
                found |= parts & typed
            elif entity.kind is EntityKind.PROJECT and parts <= typed:
                found |= parts
    return found


def _is_name(typed: str, names: set[str]) -> bool:
    return not names.isdisjoint(words(typed))

"""People and projects whose names suggest that they are one. Only the owner merges them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz.distance import OSA

from app.beliefs.names import is_owner
from app.search.meaningful import signs
from store.records import Entity
from store.transaction import Transaction
from store.vocabulary import Consent, EntityKind
from store.words import normal_form

# One letter makes Roman of Oman, but hardly another person of Tomas Brandt.
_SHORTEST_WITH_A_SLIP = 10
_MOST_ALIKE = 5


def alike_names(entities: Sequence[Entity]) -> list[tuple[str, str]]:
    """Pairs of ids, in the order in which the entities are given."""
    known = [one for one in entities if not (one.merged_into or is_owner(one))]
    found = sorted({*_spelt_alike(known), *_named_in_part(known)})
    # Left out only now: a retired Sam is still one whom “Sam” could mean.
    in_use = [not one.retired and one.consent is not Consent.NEVER_STORE for one in known]
    return [(known[a].id, known[b].id) for a, b in found if in_use[a] and in_use[b]]


def worth_asking(tx: Transaction, alike: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    apart = {frozenset((one.entity_id, one.other_entity_id)) for one in tx.upkeep.told_apart()}
    pairs = [pair for pair in alike if frozenset(pair) not in apart]
    # Someone whom only a proposal names is asked about in the inbox.
    believed = tx.upkeep.believed_entity_ids({id_ for pair in pairs for id_ in pair})
    return [pair for pair in pairs if believed.issuperset(pair)]


def _spelt_alike(known: Sequence[Entity]) -> Iterator[tuple[int, int]]:
    """Names that are one slip apart agree once a letter is left out of one or both."""
    forms = [normal_form(entity.name) for entity in known]
    groups: dict[tuple[EntityKind, str], set[int]] = defaultdict(set)
    for position, (entity, form) in enumerate(zip(known, forms, strict=True)):
        groups[entity.kind, form].add(position)
        if len(form) >= _SHORTEST_WITH_A_SLIP and entity.kind is not EntityKind.PROJECT:
            for at in range(1, len(form)):
                groups[entity.kind, form[:at] + form[at + 1 :]].add(position)
    for group in groups.values():
        for first, second in combinations(sorted(group), 2) if len(group) <= _MOST_ALIKE else ():
            # C is not C++.
            same_signs = signs(known[first].name) == signs(known[second].name)
            if forms[first] and same_signs and _is_a_slip(forms[first], forms[second]):
                yield first, second


def _is_a_slip(one: str, other: str) -> bool:
    """Lab 204 is not Lab 205, nor Building A Building B."""
    differing = set(one.split()) ^ set(other.split())
    in_long_words = all(word.isalpha() and len(word) > 3 for word in differing)
    return in_long_words and OSA.distance(one, other) <= 1


def _named_in_part(known: Sequence[Entity]) -> Iterator[tuple[int, int]]:
    """“Mira” beside Mira Okafor, when there is no other Mira that it could be."""
    people = {
        position: normal_form(entity.name).split()
        for position, entity in enumerate(known)
        if entity.kind is EntityKind.PERSON
    }
    by_first_name = defaultdict(list)
    for position, words in people.items():
        if len(words) > 1:
            by_first_name[words[0]].append(position)
    for position, words in people.items():
        if len(words) == 1 and len(fuller := by_first_name[words[0]]) == 1:
            yield min(position, *fuller), max(position, *fuller)

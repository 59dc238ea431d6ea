"""Which memories say otherwise than this one, and which of two has more weight."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import product

from app.review.likeness import Claim, same_claim, search_terms
from store.records import Entity, Memory
from store.tables.conditions import AllOf, AnyOf, Condition, InScope, Terms
from store.tables.lookalikes import Lookalikes
from store.transaction import Transaction
from store.vocabulary import LIVE_STATUSES, Authority, Certainty, Kind, Status
from store.words import identity, normal_form

MOST_RIVALS = 3
LIVE = AnyOf(LIVE_STATUSES)

_CANDIDATES = 16
_RANKS = {Authority.DRAFT: 0, Authority.STATEMENT: 1, Authority.DECISION: 2, Authority.POLICY: 3}


def outranks(one: Memory, other: Memory) -> bool:
    """At least as firm and as authoritative, and more of one of them. Age does not count."""
    own, others = ((m.certainty is Certainty.FIRM, _RANKS[m.authority]) for m in (one, other))
    return own != others and own[0] >= others[0] and own[1] >= others[1]


def same_attribute(one: Memory, other: Memory) -> bool:
    if not (one.attribute and other.attribute):
        return False
    return normal_form(one.attribute) == normal_form(other.attribute)


def same_value(one: Memory, other: Memory) -> bool:
    own, others = one.value or "", other.value or ""
    return identity(own) == identity(others) or same_claim(own, others)


def names_of(tx: Transaction, entity_ids: Collection[str]) -> set[str]:
    targets = tx.entities.resolve(entity_ids).values()
    return {name for one in targets for name in (one.name, *one.aliases)}


def worded_alike(tx: Transaction, memory: Memory, within: Condition) -> list[Memory]:
    """The few that share the most words with it, best first."""
    terms = search_terms(memory.statement, names_of(tx, memory.entity_ids))
    if not terms:
        return []
    sought = AnyOf(tuple(Terms((term,)) for term in terms))
    ids = [id_ for id_, _ in tx.listing.find(AllOf((sought, within)), limit=_CANDIDATES)]
    found = tx.memories.get(ids)
    return [found[id_] for id_ in ids if id_ != memory.id]


class Comparer:
    """Loads each entity and each named value once, so that it serves a whole import."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._lookalikes = Lookalikes(tx.connection)
        self._targets: dict[str, Entity | None] = {}
        self._families: dict[str, set[str]] = {}
        self._claims: dict[tuple[str, frozenset[str]], Claim] = {}
        # By subject and project, the numbers of the stored memories that have each attribute.
        self._attributes: dict[tuple[str | None, str | None], dict[str, list[int]]] = {}
        self._valued: dict[tuple[str | None, str | None, str], list[Memory]] = {}

    def target(self, entity_id: str | None) -> str | None:
        """After merges. One that is not stored yet stands for itself."""
        if not entity_id:
            return None
        if entity_id not in self._targets:
            self._resolve([entity_id])
        return found.id if (found := self._targets[entity_id]) else entity_id

    def family(self, entity_id: str | None) -> set[str]:
        """Its target, and all that were merged into that."""
        if (target := self.target(entity_id)) is None:
            return set()
        if target not in self._families:
            self._families[target] = {target} | self._tx.entities.merged_ids([target])
        return self._families[target]

    def names(self, entity_ids: Collection[str]) -> set[str]:
        self._resolve(entity_ids)
        targets = filter(None, map(self._targets.get, entity_ids))
        return {name for one in targets for name in (one.name, *one.aliases)}

    def note(self, memory: Memory) -> None:
        """One that is being added."""
        if memory.attribute:
            self._with_attribute(memory).append(memory)

    def with_same_value(self, memory: Memory) -> list[Memory]:
        others = self._with_attribute(memory) if memory.attribute else []
        return [one for one in others if one.id != memory.id and same_value(memory, one)]

    def with_other_value(self, memory: Memory, most: int | None = None) -> list[Memory]:
        """For the same subject, attribute and scope; the latest first."""
        rivals: list[Memory] = []
        for one in reversed(self._with_attribute(memory) if memory.attribute else []):
            if len(rivals) == most:
                break
            if one.id != memory.id and not same_value(memory, one):
                rivals.append(one)
        return rivals

    def clashing(self, memory: Memory) -> list[Memory]:
        if memory.kind is Kind.EPISODE:
            return []
        return self.that_clash(memory, self.neighbours(memory))[:MOST_RIVALS]

    def that_clash(self, memory: Memory, others: Iterable[Memory]) -> list[Memory]:
        """By their words. Where both name the attribute, its values decide instead."""
        return [
            other
            for other in others
            if Kind.EPISODE not in (memory.kind, other.kind)
            and not same_attribute(memory, other)
            and self.target(memory.project_id) == self.target(other.project_id)
            and (claims := self.claims(memory, other))
            and claims[0].clash_with(claims[1])
        ]

    def filed_alike(self, one: Memory, other: Memory) -> bool:
        ids = ((one.subject_id, other.subject_id), (one.project_id, other.project_id))
        return all(self.target(own) == self.target(its) for own, its in ids)

    def has_other_value(self, one: Memory, other: Memory) -> bool:
        differs = same_attribute(one, other) and not same_value(one, other)
        return differs and self.filed_alike(one, other)

    def disagree(self, one: Memory, other: Memory) -> bool:
        return self.has_other_value(one, other) or bool(self.that_clash(one, [other]))

    def repeats(self, one: Memory, other: Memory) -> bool:
        """They give the same value, or differ only in spelling."""
        if same_attribute(one, other):
            return same_value(one, other) and self.filed_alike(one, other)
        claims = self.claims(one, other)
        return claims is not None and claims[0].same_as(claims[1])

    def neighbours(self, memory: Memory, within: Condition = LIVE) -> list[Memory]:
        """Those in its scope that share the most words with it."""
        if within is not LIVE:
            scope = InScope(frozenset(self.family(memory.project_id)))
            return worded_alike(self._tx, memory, AllOf((within, scope)))
        return self.nearest(memory, LIVE_STATUSES, _CANDIDATES)

    def nearest(self, memory: Memory, statuses: Collection[Status], most: int) -> list[Memory]:
        """In its scope, and under its subject or none, so that others crowd nothing out."""
        terms = self._own_claim(memory).search_terms()
        subjects, projects = self.family(memory.subject_id), self.family(memory.project_id)
        name = self._name(memory.project_id or memory.subject_id)
        ids = self._lookalikes.in_scope(terms, statuses, subjects, projects, most, name)
        return self._others(memory, ids)

    def possible_twins(self, memory: Memory, within: Condition) -> list[Memory]:
        """Those that are worded most like it, in its project or in none."""
        terms = self._own_claim(memory).twin_terms()
        subjects, projects = self.family(memory.subject_id), self.family(memory.project_id)
        names = self._name(memory.subject_id), self._name(memory.project_id)
        ids = self._lookalikes.near_scope(terms, within, subjects, projects, _CANDIDATES, names)
        return self._others(memory, ids)

    def claims(self, one: Memory, other: Memory) -> tuple[Claim, Claim] | None:
        """None when they are about different people or things."""
        own, others = self.target(one.subject_id), self.target(other.subject_id)
        if own and others and own != others:
            return None
        # Someone can lead two projects.
        ends = self.target(one.object_id), self.target(other.object_id)
        if all(ends) and ends[0] != ends[1]:
            return None
        # A name counts as understood only where both are filed under it.
        shared = {self.target(id_) for id_ in one.entity_ids} & {
            self.target(id_) for id_ in other.entity_ids
        }
        about = frozenset(filter(None, shared))
        return self._claim(one.statement, about), self._claim(other.statement, about)

    def _name(self, entity_id: str | None) -> str:
        target = self._targets.get(entity_id) if entity_id else None
        return target.name if target else ""

    def _own_claim(self, memory: Memory) -> Claim:
        self._resolve(memory.entity_ids)
        about = frozenset(filter(None, map(self.target, memory.entity_ids)))
        return self._claim(memory.statement, about)

    def _claim(self, statement: str, about: frozenset[str]) -> Claim:
        if (statement, about) not in self._claims:
            self._claims[statement, about] = Claim(statement, self.names(about))
        return self._claims[statement, about]

    def _others(self, memory: Memory, ids: Sequence[str]) -> list[Memory]:
        found = self._tx.memories.get(ids)
        self._resolve({id_ for one in found.values() for id_ in one.entity_ids})
        return [found[id_] for id_ in ids if id_ != memory.id]

    def _resolve(self, entity_ids: Iterable[str]) -> None:
        unknown = [id_ for id_ in entity_ids if id_ not in self._targets]
        found = self._tx.entities.resolve(unknown)
        self._targets |= {id_: found.get(id_) for id_ in unknown}
        self._targets |= {target.id: target for target in found.values()}

    def _with_attribute(self, memory: Memory) -> list[Memory]:
        """Current and waiting ones with its subject, project and attribute; the oldest first."""
        filed = self.target(memory.subject_id), self.target(memory.project_id)
        attribute = normal_form(memory.attribute or "")
        if (key := (*filed, attribute)) not in self._valued:
            if filed not in self._attributes:
                self._attributes[filed] = self._stored_attributes(*filed)
            stored = self._tx.memories.numbered(self._attributes[filed].get(attribute, ()))
            live = (one for one in stored if one.status in LIVE_STATUSES)
            self._valued[key] = sorted(live, key=_age)
        return self._valued[key]

    def _stored_attributes(self, subject: str | None, project: str | None) -> dict[str, list[int]]:
        if any(id_ and not self._targets[id_] for id_ in (subject, project)):
            return {}
        seqs = defaultdict(list)
        families = (self.family(id_) or [None] for id_ in (subject, project))
        for subject_id, project_id in product(*families):
            for seq, attribute in self._tx.memories.attributes_of(subject_id, project_id):
                seqs[normal_form(attribute)].append(seq)
        return seqs


def standing_rivals(
    tx: Transaction, memory: Memory, comparer: Comparer | None = None
) -> list[Memory]:
    """The current and waiting memories that say otherwise, unless the owner let both stand."""
    comparer = comparer or Comparer(tx)
    pairs = tx.conflicts.involving([memory.id])
    seen = tx.memories.get(pair.opposite(memory.id) for pair in pairs)
    live = [one for one in seen.values() if one.status in (Status.CURRENT, Status.PENDING)]
    # Either may have been edited since, so the pair is compared again.
    rivals = [*comparer.with_other_value(memory), *comparer.that_clash(memory, live)]
    settled = {pair.opposite(memory.id) for pair in pairs if pair.settled_at}
    return [
        one
        for one in rivals
        # A decision that was undone settles nothing.
        if one.id not in settled or Status.PENDING in (one.status, memory.status)
    ]


def _age(memory: Memory) -> tuple[object, ...]:
    return memory.created_at, memory.id

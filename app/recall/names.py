"""Who and what a question names. A name is known only through the memories in the pool."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from app.beliefs.names import OWNER_NAME, is_owner, is_owner_name
from app.recall.reading import Need, Reading
from store.records import Entity
from store.tables.conditions import About, AllOf, AnyOf, Condition, Terms
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import identity, words


@dataclass(frozen=True, slots=True, repr=False)
class Named:
    people: frozenset[str] = frozenset()
    projects: frozenset[str] = frozenset()
    # The words of the question that are their names.
    needs: frozenset[Need] = frozenset()
    # The people whom one name could mean, when there are several.
    namesakes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Person:
    """Whom the question was narrowed to."""

    memories: Condition
    namesakes: tuple[str, ...] = ()


def named_in(reading: Reading, entities: Iterable[Entity]) -> Named:
    """Any part of a person's name will do, but a project needs all of its own."""
    asked = {need.folded: need for need in reading.needs}
    capitals = {
        word for word, need in asked.items() if reading.uncased or need.written[0].isupper()
    }
    projects: set[str] = set()
    used: set[str] = set()
    people: dict[frozenset[str], dict[str, Entity]] = defaultdict(dict)
    for entity in entities:
        for name in (entity.name, *entity.aliases):
            parts = frozenset(words(name))
            if entity.kind is EntityKind.PROJECT and parts and parts <= set(reading.folded):
                projects.add(entity.id)
                used |= parts
            elif entity.kind is EntityKind.PERSON and not is_owner(entity):
                said = parts if parts <= asked.keys() else parts & capitals
                people[said][entity.id] = entity
    # "Sam Lee" does not name Sam Ortiz as well.
    meant = {
        said: found
        for said, found in people.items()
        if said and not any(said < other for other in people)
    }
    unclear = (found for said, found in meant.items() if len(found) > 1)
    return Named(
        frozenset(id_ for found in meant.values() for id_ in found),
        frozenset(projects),
        frozenset(asked[word] for word in used.union(*meant) if word in asked),
        _names(next(unclear, {}).values()),
    )


def find_person(tx: Transaction, name: str, pool: Pool) -> Person | None:
    """None alike for someone who is unknown and someone with no memory in the pool."""
    if is_owner_name(name):
        own = [one.id for one in tx.entities.named(OWNER_NAME) if is_owner(one)]
        # Agents often file what they learn of the owner under nobody.
        told = AnyOf(tuple(Terms((word,)) for word in ("i", "my", "user")))
        return Person(AnyOf((_about(tx, own), told)))
    parts = words(name)
    if not parts:
        return None
    ids = tx.recall.entity_ids(AllOf(tuple(Terms((part,)) for part in parts)), pool)
    found = {one.id: one for one in tx.entities.resolve(ids).values()}
    called = [
        (one, other)
        for one in found.values()
        if one.kind is not EntityKind.PROJECT
        for member in tx.entities.family([one.id])
        for other in (member.name, *member.aliases)
    ]
    people = (
        {one for one, other in called if identity(other) == identity(name)}
        or {one for one, other in called if words(other) == parts}
        or {one for one, other in called if set(parts) <= set(words(other))}
    )
    if not people:
        return None
    namesakes = _names(people) if len(people) > 1 else ()
    return Person(_about(tx, [one.id for one in people]), namesakes=namesakes)


def _about(tx: Transaction, entity_ids: Collection[str]) -> About:
    targets = tx.entities.resolve(entity_ids).values()
    return About(frozenset(tx.entities.family_ids(one.id for one in targets)))


def _names(entities: Iterable[Entity]) -> tuple[str, ...]:
    return tuple(sorted(one.name for one in entities))

"""What else the owner may want to forget: mentions, paraphrases and linked entities."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.forgetting.passages import said_in
from app.forgetting.plan import Plan
from app.forgetting.target import Target, all_names
from app.forgetting.tombstones import topic_of
from app.search.meaningful import meaningful_stems
from store.records import Memory
from store.tables.listing import AnyOf, Terms
from store.transaction import Transaction
from store.vocabulary import EntityKind, Status
from store.words import stem, words

# Beyond this many, the owner is forgetting in bulk and could not weigh paraphrases of each.
_MOST_COMPARED = 50
_CANDIDATES_EACH = 10
_MOST_PARTIAL_NAMES = 200
_SIMILAR, _LIKELY_THE_SAME = 0.25, 0.6


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    text: str
    # In plain words.
    reason: str
    # None for a person, project, organisation or thing.
    status: Status | None
    # Almost surely the same information, so it starts out ticked.
    likely: bool = False
    # Taken along when the owner asks for everything related without seeing the list.
    related: bool = False


def including(target: Target, offers: list[Offer]) -> Target:
    return Target(
        target.memory_ids + tuple(offer.id for offer in offers if offer.status),
        target.entity_ids + tuple(offer.id for offer in offers if not offer.status),
        target.source_ids,
    )


def find_offers(tx: Transaction, target: Target, plan: Plan) -> tuple[Offer, ...]:
    offers: dict[str, Offer] = {}
    for offer in (
        *_mentions(tx, plan),
        *_paraphrases(tx, target, plan),
        *_partial_names(tx, plan),
        *_linked_entities(tx, plan),
    ):
        if offer.id not in plan.doomed.memories | plan.doomed.entities:
            offers.setdefault(offer.id, offer)
    return tuple(sorted(offers.values(), key=lambda one: (not one.likely, not one.related)))


def _offer(memory: Memory, reason: str, *, likely: bool = False, related: bool = False) -> Offer:
    return Offer(memory.id, memory.statement, reason, memory.status, likely, related or likely)


def _mentions(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    topics = {topic_of(memory) for memory in plan.wordings}
    for memory in tx.memories.get(plan.mentions).values():
        if plan.mentions[memory.id] & plan.names:
            yield _offer(memory, "mentions the name", related=True)
        elif topic_of(memory) in topics or (not memory.subject_id and not plan.names):
            yield _offer(memory, "repeats its words", likely=True)
        else:
            yield _offer(memory, "same words, about someone or something else")
    for entity in tx.entities.get(plan.mentions).values():
        yield Offer(entity.id, entity.name, f"a {entity.kind} whose name holds it", None)


def _paraphrases(tx: Transaction, target: Target, plan: Plan) -> Iterator[Offer]:
    if target.entity_ids or len(plan.doomed.memories) > _MOST_COMPARED:
        return
    names = all_names(tx, {id_ for memory in plan.wordings for id_ in memory.entity_ids})
    name_stems = meaningful_stems(name for group in names.values() for name in group)
    best: dict[str, tuple[float, Offer]] = {}
    for original in {memory.statement: memory for memory in plan.wordings}.values():
        stems = meaningful_stems(said_in(original)) - name_stems
        if not stems:
            continue
        any_stem = AnyOf(tuple(Terms((one,)) for one in sorted(stems)[:_MOST_COMPARED]))
        found = tx.listing.find(any_stem, limit=_CANDIDATES_EACH + len(plan.doomed.memories))
        for other in tx.memories.get(id_ for id_, _ in found).values():
            score, offer = _compare(original, stems, other, name_stems)
            if score >= max(_SIMILAR, best.get(other.id, (0.0,))[0]):
                best[other.id] = score, offer
    yield from (offer for _, offer in sorted(best.values(), key=lambda pair: -pair[0]))


def _compare(
    original: Memory, stems: set[str], other: Memory, name_stems: set[str]
) -> tuple[float, Offer]:
    other_stems = meaningful_stems(said_in(other)) - name_stems
    shared = stems & other_stems
    score = 2 * len(shared) / (len(stems) + len(other_stems))
    same_subject = None in (original.subject_id, other.subject_id) or (
        original.subject_id == other.subject_id
    )
    if len(shared) < 2 and not original.entity_ids & other.entity_ids:
        score = 0
    likely = same_subject and _say_the_same(stems, other_stems, score)
    reason = "nearly the same words" if likely else "similar words"
    return score, _offer(other, reason, likely=likely)


def _say_the_same(first: set[str], second: set[str], score: float) -> bool:
    """Room 204 is not room 205, nor an oak worktop a slate one, however alike they read."""
    numbers, other_numbers = ({one for one in stems if one.isdigit()} for stems in (first, second))
    anchored = bool(numbers) or first <= second or second <= first
    return score >= _LIKELY_THE_SAME and numbers == other_numbers and anchored


def _partial_names(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    """A first name alone may be the same person, or another."""
    people = [
        e for e in tx.entities.get(plan.doomed.entities).values() if e.kind is EntityKind.PERSON
    ]
    parts = {word for person in people for word in words(person.name) if len(word) > 2}
    parts -= plan.names | {"you"}
    if not parts:
        return
    found = tx.listing.find(AnyOf(tuple(Terms((stem(part),)) for part in sorted(parts))))
    others = [id_ for id_, _ in found if id_ not in plan.doomed.memories][:_MOST_PARTIAL_NAMES]
    for memory in tx.memories.get(others).values():
        if parts.intersection(words(" ".join(said_in(memory)))):
            yield _offer(memory, "has part of the name")


def _linked_entities(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    if not plan.doomed.entities:
        return
    linked = {id_ for memory in plan.wordings for id_ in memory.entity_ids} - plan.doomed.entities
    by_relation = {i for m in plan.wordings if m.relation for i in (m.subject_id, m.object_id)}
    in_use = tx.memories.entities_in_use(linked, ignoring=plan.doomed.memories)
    for id_, entity in tx.entities.resolve(linked).items():
        if id_ not in in_use and tx.entities.family_ids([entity.id]) == {id_}:
            reason = f"a linked {entity.kind} with no other memories"
            yield Offer(entity.id, entity.name, reason, None, related=True)
        elif id_ in by_relation:
            yield Offer(
                entity.id, entity.name, f"a linked {entity.kind}, with all its memories", None
            )

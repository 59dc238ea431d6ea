"""What else the owner may want to forget: mentions, paraphrases and linked entities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.forgetting.passages import said_in
from app.forgetting.plan import Plan
from app.forgetting.sought import everyday_names
from app.forgetting.target import Target, all_names
from app.forgetting.tombstones import names_itself
from app.search.meaningful import is_negated, meaningful_stems, meaningful_words, signs
from app.translation import marked
from store.records import Entity, Memory
from store.tables.listing import AnyOf, Terms
from store.transaction import Transaction
from store.vocabulary import EntityKind, Status
from store.words import normal_form

CLOSE_IN_MEANING = marked("close in meaning")

# Beyond this many, the owner is forgetting in bulk and could not weigh paraphrases of each.
_MOST_COMPARED = 50
_CANDIDATES_EACH = 10
_MOST_LOOSELY_LINKED = 200
_SIMILAR, _SIMILAR_THOUGH_APART, _LIKELY_THE_SAME = 0.25, 0.5, 0.6
# They say what kind of memory it is, as in "We decided to use", and not what it is about.
_FRAMING = meaningful_stems(
    [
        "decided decision chose choose agreed use using will would should must can do don does",
        "still need want plan prefer like always usually only remember user",
    ]
)
_NAME_HOLDS_IT = {
    EntityKind.PERSON: marked("a person whose name holds it"),
    EntityKind.PROJECT: marked("a project whose name holds it"),
    EntityKind.ORGANISATION: marked("an organisation whose name holds it"),
    EntityKind.THING: marked("a thing whose name holds it"),
}
_LINKED_ALONE = {
    EntityKind.PERSON: marked("a linked person with no other memories"),
    EntityKind.PROJECT: marked("a linked project with no other memories"),
    EntityKind.ORGANISATION: marked("a linked organisation with no other memories"),
    EntityKind.THING: marked("a linked thing with no other memories"),
}
_LINKED_WITH_ALL = {
    EntityKind.PERSON: marked("a linked person, with all its memories"),
    EntityKind.PROJECT: marked("a linked project, with all its memories"),
    EntityKind.ORGANISATION: marked("a linked organisation, with all its memories"),
    EntityKind.THING: marked("a linked thing, with all its memories"),
}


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
        target.conversation_ids,
    )


def find_offers(
    tx: Transaction, target: Target, plan: Plan, close: Iterable[Memory] = ()
) -> tuple[Offer, ...]:
    """What is `close` in meaning may as well say the opposite, so it never goes unseen."""
    doomed = plan.doomed.memories | plan.doomed.entities
    offers: dict[str, Offer] = {}
    for offer in (
        *_mentions(tx, plan),
        *_paraphrases(tx, target, plan),
        *_partial_names(tx, plan),
        *(_offer(memory, CLOSE_IN_MEANING) for memory in close),
        *_echoes(tx, plan),
        *_linked_entities(tx, plan),
    ):
        if offer.id not in doomed:
            offers.setdefault(offer.id, offer)
    return tuple(sorted(offers.values(), key=lambda one: (not one.likely, not one.related)))


def _offer(memory: Memory, reason: str, *, likely: bool = False, related: bool = False) -> Offer:
    return Offer(memory.id, memory.statement, reason, memory.status, likely, related or likely)


def _could_be_same(tx: Transaction, one: Memory, other: Memory) -> bool:
    """Nothing sets the two apart: not their subjects, projects or values, nor a "not"."""
    for field in ("subject_id", "project_id", "value"):
        if len({getattr(one, field), getattr(other, field)} - {None}) > 1:
            return False
    for with_subject, without in ((one, other), (other, one)):
        if (subject := with_subject.subject_id) and not without.subject_id:
            names = all_names(tx, [subject])[subject]
            if not names_itself(without.statement, names):
                return False
    first, second = one.statement, other.statement
    return is_negated(first) == is_negated(second) and signs(first) == signs(second)


def _mentions(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    worded = defaultdict(list)
    for wording in plan.wordings:
        worded[normal_form(wording.statement)].append(wording)
    named = tx.entities.get(plan.mentions).values()
    doubtful = everyday_names() | _handed_on(tx, plan, named)
    for memory in tx.memories.get(plan.mentions).values():
        held = plan.mentions[memory.id]
        if names := held & plan.names:
            yield _offer(memory, marked("mentions the name"), related=not names <= doubtful)
        elif any(_could_be_same(tx, one, memory) for phrase in held for one in worded[phrase]):
            yield _offer(memory, marked("repeats its words"), likely=not plan.names, related=True)
        else:
            yield _offer(memory, marked("same words, but perhaps another fact"))
    for entity in named:
        yield Offer(entity.id, entity.name, _NAME_HOLDS_IT[entity.kind], None)


def _handed_on(tx: Transaction, plan: Plan, others: Iterable[Entity]) -> set[str]:
    """Names that the forgotten once had, and that now mean someone else."""

    def names_of(entities: Iterable[Entity]) -> set[str]:
        return {normal_form(name) for one in entities for name in (one.name, *one.aliases)}

    return names_of(others) - names_of(tx.entities.get(plan.doomed.entities).values())


def _paraphrases(tx: Transaction, target: Target, plan: Plan) -> Iterator[Offer]:
    if target.entity_ids or len(plan.doomed.memories) > _MOST_COMPARED:
        return
    names = all_names(tx, {id_ for memory in plan.wordings for id_ in memory.entity_ids})
    name_stems = meaningful_stems(name for group in names.values() for name in group)
    scored = []
    for original in {memory.statement: memory for memory in plan.wordings}.values():
        stems = meaningful_stems(said_in(original)) - name_stems
        telling = stems - _FRAMING or stems
        any_stem = AnyOf(tuple(Terms((one,)) for one in sorted(telling)[:_MOST_COMPARED]))
        found = tx.listing.find(any_stem, limit=_CANDIDATES_EACH + len(plan.doomed.memories))
        for other in tx.memories.get(id_ for id_, _ in found).values():
            other_stems = meaningful_stems(said_in(other)) - name_stems
            if telling.isdisjoint(other_stems):
                continue
            shared = len(stems & other_stems)
            score = 2 * shared / (len(stems) + len(other_stems))
            # Two shared words are chance between memories about different people or projects.
            ours, theirs = original.entity_ids, other.entity_ids
            apart = ours and theirs and ours.isdisjoint(theirs)
            named = not name_stems.isdisjoint(meaningful_stems(said_in(other)))
            least = _SIMILAR_THOUGH_APART if apart and not named else _SIMILAR
            if score >= least and (shared > 1 or original.entity_ids & other.entity_ids):
                likely = _say_the_same(stems, other_stems, score) and _could_be_same(
                    tx, original, other
                )
                reason = marked("nearly the same words") if likely else marked("similar words")
                scored.append((likely, score, _offer(other, reason, likely=likely)))
    yield from (offer for *_, offer in sorted(scored, key=lambda one: one[:2], reverse=True))


def _say_the_same(first: set[str], second: set[str], score: float) -> bool:
    """Room 204 is not room 205, nor an oak worktop a slate one, however alike they read."""
    numbers, other_numbers = ({one for one in stems if one.isdigit()} for stems in (first, second))
    anchored = bool(numbers) or first <= second or second <= first
    return score >= _LIKELY_THE_SAME and numbers == other_numbers and anchored


def _partial_names(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    """A first name alone may be the same person, or another. Names also take endings."""
    entities = tx.entities.get(plan.doomed.entities).values()
    parts = meaningful_words(one.name for one in entities if one.kind is EntityKind.PERSON)
    starts = tuple(
        part[:-1] if len(part) > 4 else part for part in parts - everyday_names() if len(part) > 2
    )
    found = tx.listing.find(AnyOf(tuple(Terms((start,), prefix=True) for start in starts)))
    others = [id_ for id_, _ in found if id_ not in plan.doomed.memories][:_MOST_LOOSELY_LINKED]
    for memory in tx.memories.get(others).values():
        if any(word.startswith(starts) for word in meaningful_words(said_in(memory))):
            yield _offer(memory, marked("has something like the name"))


def _echoes(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    for memory in tx.memories.get(sorted(plan.echoes)[:_MOST_LOOSELY_LINKED]).values():
        yield _offer(memory, marked("its quote, notes or history share a word"))


def _linked_entities(tx: Transaction, plan: Plan) -> Iterator[Offer]:
    if not plan.doomed.entities:
        return
    linked = {id_ for memory in plan.wordings for id_ in memory.entity_ids} - plan.doomed.entities
    by_relation = {i for m in plan.wordings if m.relation for i in (m.subject_id, m.object_id)}
    in_use = tx.memories.entities_in_use(linked, ignoring=plan.doomed.memories)
    in_use |= tx.conversations.project_ids(ignoring=plan.messages.conversation_ids)
    for id_, entity in tx.entities.resolve(linked).items():
        if id_ not in in_use and tx.entities.family_ids([entity.id]) == {id_}:
            reason = _LINKED_ALONE[entity.kind]
            yield Offer(entity.id, entity.name, reason, None, related=True)
        elif id_ in by_relation:
            reason = _LINKED_WITH_ALL[entity.kind]
            yield Offer(entity.id, entity.name, reason, None)

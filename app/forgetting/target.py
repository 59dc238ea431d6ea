"""What the owner asks to forget, and the records that this comes to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from app.beliefs.lookup import load_memories, load_resolved_entity
from app.beliefs.names import is_owner
from app.forgetting.tombstones import names_itself
from app.translation import tr
from store.errors import InvalidInputError, NotFoundError
from store.needles import Matcher, Needles
from store.records import Memory
from store.tables.eraser import Doomed
from store.tables.memories import wording_key
from store.transaction import Transaction
from store.words import identity, normal_form


@dataclass(frozen=True, slots=True)
class Target:
    memory_ids: tuple[str, ...] = ()
    entity_ids: tuple[str, ...] = ()
    source_ids: tuple[str, ...] = ()
    conversation_ids: tuple[str, ...] = ()


def doomed_by(tx: Transaction, target: Target) -> Doomed:
    """Follows merges, sources and derivation, and adds exact copies."""
    if target == Target():
        raise InvalidInputError(tr("Nothing was chosen to forget."))
    if set(target.source_ids) - tx.provenance.sources().keys():
        raise NotFoundError(tr("There is no imported file with that id."))
    if set(target.conversation_ids) - tx.conversations.get(target.conversation_ids).keys():
        raise NotFoundError(tr("There is no conversation with that id."))
    chosen = load_memories(tx, target.memory_ids)
    roots = {load_resolved_entity(tx, id_).id for id_ in target.entity_ids}
    entity_ids = tx.entities.family_ids(roots)
    swept = {*tx.memories.ids_about(entity_ids), *tx.provenance.memory_ids_from(target.source_ids)}
    swept.update(tx.conversations.memory_ids_from(target.conversation_ids))
    memory_ids = {memory.id for memory in chosen} | swept
    memory_ids |= _exact_copies(tx, chosen, any_project=True)
    memory_ids |= _exact_copies(tx, tx.memories.get(swept).values(), any_project=False)
    memory_ids |= _lessons_quoting(tx, chosen)
    doomed = Doomed(
        with_offspring(tx, memory_ids),
        frozenset(entity_ids),
        frozenset(target.source_ids),
        frozenset(target.conversation_ids),
    )
    doomed = replace(doomed, sources=doomed.sources | emptied_sources(tx, doomed))
    return replace(doomed, entities=doomed.entities | _left_with_nothing(tx, doomed))


def with_offspring(tx: Transaction, memory_ids: Collection[str]) -> frozenset[str]:
    ids = frozenset(memory_ids)
    while derived := set(tx.memories.derived_from(ids)) - ids:
        ids |= derived
    return ids


def all_names(tx: Transaction, entity_ids: Collection[str]) -> dict[str, set[str]]:
    """For each entity, every name that it or anything merged with it ever had."""
    targets = tx.entities.resolve(entity_ids)
    members = tx.entities.family({target.id for target in targets.values()})
    target_of = tx.entities.resolve(member.id for member in members)
    names: dict[str, set[str]] = defaultdict(set)
    for state in (*members, *tx.entities.earlier(target_of)):
        names[target_of[state.id].id].update((state.name, *state.aliases))
    return {id_: names[target.id] for id_, target in targets.items()}


def _exact_copies(tx: Transaction, memories: Iterable[Memory], *, any_project: bool) -> set[str]:
    """The same words about someone else, or with another value, are another fact."""
    originals: dict[int, list[Memory]] = defaultdict(list)
    present = {memory.id: memory for memory in memories}
    for state in (*present.values(), *tx.memories.earlier(present)):
        originals[wording_key(state.statement)].append(state)
    statements = [states[0].statement for states in originals.values()]
    others = [other for other in tx.memories.worded_like(statements) if other.id not in present]
    pairs = [(one, other) for other in others for one in originals[wording_key(other.statement)]]
    entity_ids = {id_ for pair in pairs for one in pair for id_ in one.entity_ids}
    names = all_names(tx, entity_ids)
    merged: dict[str | None, str] = {
        i: one.id for i, one in tx.entities.resolve(entity_ids).items()
    }

    def same_fact(one: Memory, other: Memory) -> bool:
        if one.value and other.value and identity(one.value) != identity(other.value):
            return False
        same_project = merged.get(one.project_id) == merged.get(other.project_id)
        if not (same_project or (any_project and one is present[one.id])):
            return False
        if one.subject_id and other.subject_id:
            return merged[one.subject_id] == merged[other.subject_id]
        subject = one.subject_id or other.subject_id
        return subject is None or names_itself(one.statement, names[subject])

    return {other.id for one, other in pairs if same_fact(one, other)}


def _lessons_quoting(tx: Transaction, memories: Collection[Memory]) -> set[str]:
    """Episodes that Memlens wrote from a rejection, whose card or reason repeats a statement."""
    if not memories:
        return set()
    written = tx.memories.get(tx.eraser.lesson_ids()).values()
    if not written:
        return set()
    states = (*memories, *tx.memories.earlier(memory.id for memory in memories))
    forms = {normal_form(state.statement) for state in states}
    matcher = Matcher(Needles(frozenset(form for form in forms if form.count(" ") > 1)))
    return {lesson.id for lesson in written if matcher.found(lesson.statement)}


def emptied_sources(tx: Transaction, doomed: Doomed) -> set[str]:
    """The files of which neither a conversation nor a memory would be left."""
    going = tx.conversations.get(tx.eraser.conversation_ids(doomed)).values()
    stored = tx.conversations.counts_by_source()
    return {
        source_id
        for source_id, count in Counter(one.source_id for one in going).items()
        if count == stored[source_id]
        and doomed.memories.issuperset(tx.provenance.memory_ids_from([source_id]))
    }


def _left_with_nothing(tx: Transaction, doomed: Doomed) -> set[str]:
    """The people and projects that only these files ever spoke of."""
    created = {one.id for one in tx.entities.created_by(doomed.sources) if not is_owner(one)}
    unused = created - tx.memories.entities_in_use(created, ignoring=doomed.memories)
    unused -= tx.conversations.project_ids(ignoring=tx.eraser.conversation_ids(doomed))
    return {id_ for id_ in unused if tx.entities.family_ids([id_]) <= unused}

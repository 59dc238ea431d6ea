"""Finds the memories that may say in other words what is being forgotten."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from app import wording
from app.conversations.views import title_of
from app.forgetting.plan import Plan
from app.meaning.access import meaning_of
from app.meaning.gist import gists, names_of, without_names
from app.meaning.named import Names
from app.progress import Progress
from app.review.detectors import sentences
from app.search.meaningful import meaningful_stems
from app.translation import tr
from store.records import Memory
from store.tables.conditions import AnyOf, Readable, Terms, WithId, Without, clause
from store.tables.filing import Where, with_any_subject, with_subject
from store.transaction import Transaction
from store.vocabulary import EntityKind

if TYPE_CHECKING:
    from app.meaning.comparing import Comparing
    from app.meaning.finding import Meaning, Near, Vector

MOST_COMPARED = 1_000
_MOST_EARLIER = 50
_MOST_EACH, _MOST_FOUND = 8, 200
# With many to forget, much is close to one of them by chance.
_FEW, _CLOSE_TO_FEW, _CLOSE_TO_MANY = 20, 0.4, 0.7
# Little is said of one person, and an offer too many costs less than one that is missed.
_LOOSELY_CLOSE, _MOST_LOOSE_EACH = 0.22, 4
# A name makes any two texts close, so this many that have it are read again without it.
_MOST_READ_AGAIN = 16
_CLOSE_MESSAGE, _CLOSE_MESSAGE_WITH_NAME, _TITLES_SHOWN = 0.6, 0.3, 3

_NO_MODEL = tr("The model for search by meaning could not be loaded, so only words were compared.")


@dataclass(frozen=True, slots=True)
class Close:
    # The closest first.
    memories: tuple[Memory, ...] = ()
    # What could not be compared or cannot be offered, in plain words.
    note: str | None = None


class _Sought(NamedTuple):
    memory: Memory
    vector: "Vector"
    # Of the people it is about. The vector is made without them.
    names: frozenset[str] = frozenset()


def find_close(tx: Transaction, plan: Plan, progress: Progress) -> Close:
    """A memory about someone else is another fact, and is not looked at."""
    if not (plan.wordings and tx.meaning_models.chosen()):
        return Close()
    if not (meaning := meaning_of(tx)):
        return Close(note=_NO_MODEL)
    from app.meaning.comparing import Comparing

    comparing, doomed = Comparing(tx, meaning), plan.doomed.memories
    sought, few = [_Sought(*one) for one in _sought(comparing, plan)], len(doomed) <= _FEW
    if few:
        sought = _with_names(tx, meaning, [one.memory for one in sought])
    at_least = _CLOSE_TO_FEW if few else _CLOSE_TO_MANY
    staying = clause(Without(WithId(doomed)))
    near: list[Near] = []
    for vectors, where in progress.over(tr("Looking for other words"), _searches(tx, sought)):
        for own in comparing.nearest(vectors, (where, staying), _MOST_EACH, at_least):
            near += own
    for one in progress.over(tr("Looking for other words"), [one for one in sought if one.names]):
        near += _of_the_same_person(tx, meaning, comparing, one, staying)
    near.sort(key=lambda one: -one.closeness)
    best = list(dict.fromkeys(one.id for one in near))[:_MOST_FOUND]
    found = tx.memories.get(best)
    notes = [*_gaps(comparing.unread, len({one.memory.id for one in sought}), len(doomed))]
    if few and (ids := _conversations(tx, meaning, plan, sought)):
        # A message cannot be forgotten alone, so the owner is told where to look.
        titles = sorted(f"“{title_of(tx, one)}”" for one in tx.conversations.get(ids).values())
        notes.append(
            tr(
                "Something close in meaning stays in {conversations}. To erase that too, forget "
                "the conversation.",
                conversations=wording.listed_in_part(titles, _TITLES_SHOWN),
            )
        )
    return Close(tuple(found[id_] for id_ in best), " ".join(notes) or None)


def count_close_conversations(tx: Transaction, plan: Plan) -> int:
    """Those that the preview names. A receipt only counts them, as a title may give it away."""
    few = 0 < len(plan.doomed.memories) <= _FEW
    if not (few and tx.message_vectors.count() and (meaning := meaning_of(tx))):
        return 0
    wordings = list({one.statement: one for one in plan.wordings}.values())[:_FEW]
    return len(_conversations(tx, meaning, plan, _with_names(tx, meaning, wordings)))


def _with_names(tx: Transaction, meaning: "Meaning", wordings: Sequence[Memory]) -> list[_Sought]:
    named, sought = Names(tx), []
    for one in wordings:
        if one.subject_id:
            family = tx.entities.family([one.subject_id])
            names = names_of(each for each in family if each.kind is EntityKind.PERSON)
        else:
            names = named.of_people(one.statement)
        gist = without_names(gists(tx, [one])[one.id], names)
        if (vector := meaning.vector(gist)) is not None:
            sought.append(_Sought(one, vector, frozenset(names)))
    return sought


def _of_the_same_person(
    tx: Transaction, meaning: "Meaning", comparing: "Comparing", sought: _Sought, staying: Where
) -> list["Near"]:
    """What is filed under them, or has their name."""
    from app.meaning.finding import Near

    terms = AnyOf(tuple(Terms((one,)) for one in sorted(meaningful_stems(sought.names))))
    wheres = [clause(terms)] if terms.parts else []
    if subject_id := sought.memory.subject_id:
        wheres.append(with_subject(tx.entities.family_ids([subject_id])))
    ids = {
        one.id
        for where in wheres
        for one in comparing.nearest([sought.vector], (where, staying), _MOST_READ_AGAIN, -1)[0]
    }
    said = gists(tx, tx.memories.get(ids).values())
    near = [Near(id_, _closeness(meaning, sought, said[id_])) for id_ in sorted(said)]
    near.sort(key=lambda one: -one.closeness)
    loose = [one for one in near[:_MOST_LOOSE_EACH] if one.closeness >= _LOOSELY_CLOSE]
    return loose + [one for one in near[:_MOST_EACH] if one.closeness >= _CLOSE_TO_FEW]


def _closeness(meaning: "Meaning", sought: _Sought, text: str) -> float:
    vector = meaning.vector(without_names(text, sought.names))
    return 0 if vector is None else float(vector @ sought.vector)


def _sought(comparing: "Comparing", plan: Plan) -> Iterator[tuple[Memory, "Vector"]]:
    latest = {one.id: one for one in sorted(plan.wordings, key=lambda one: one.revision)}
    vectors = comparing.vectors(list(latest.values())[:MOST_COMPARED])
    yield from ((latest[id_], vector) for id_, vector in vectors.items())
    earlier = {
        one.statement: one
        for one in plan.wordings
        if one.id in vectors and one.statement != latest[one.id].statement
    }
    for one in list(earlier.values())[:_MOST_EARLIER]:
        if (vector := comparing.vector_of(one)) is not None:
            yield one, vector


def _searches(tx: Transaction, sought: Sequence[_Sought]) -> list[tuple[list["Vector"], Where]]:
    """Together they compare no memory with the same vector twice."""
    resolved = tx.entities.resolve({one.subject_id for one, *_ in sought if one.subject_id})
    about: dict[str | None, list[Vector]] = defaultdict(list)
    for one, vector, names in sought:
        if one.subject_id in resolved:
            about[resolved[one.subject_id].id].append(vector)
        elif not names:
            about[None].append(vector)
    return [
        ([one.vector for one in sought], with_subject(())),
        *(
            (vectors, with_subject(tx.entities.family_ids([id_])) if id_ else with_any_subject())
            for id_, vectors in about.items()
        ),
    ]


def _gaps(unread: int, compared: int, doomed: int) -> Iterator[str]:
    if unread > 0:
        yield (
            tr(
                "Search by meaning has yet to read {memories}, so one that says this in other "
                "words may be missed.",
                memories=wording.memories(unread),
            )
        )
    if compared < doomed:
        yield tr(
            "Only {compared:,} of these {doomed:,} were compared by meaning.",
            compared=compared,
            doomed=doomed,
        )


def _conversations(
    tx: Transaction, meaning: "Meaning", plan: Plan, sought: Sequence[_Sought]
) -> set[str]:
    """The ids of those in which a message that is close in meaning stays."""
    going, found = {*plan.messages.erased_ids, *plan.messages.cut_ids}, set[str]()
    for one in sought[:_FEW]:
        least = _LOOSELY_CLOSE if one.names else _CLOSE_MESSAGE
        near = dict(
            meaning.messages(one.vector, Readable()).best(_MOST_READ_AGAIN + len(going), least)
        )
        for id_, message in tx.messages.get(near.keys() - going).items():
            if near[id_] >= _CLOSE_MESSAGE or _says_it_of_them(meaning, one, message.content):
                found.add(message.conversation_id)
    return found


def _says_it_of_them(meaning: "Meaning", sought: _Sought, text: str) -> bool:
    parts = (text[start:end] for start, end in sentences(text))
    naming = (part for part in parts if without_names(part, sought.names) != part)
    return any(
        _closeness(meaning, sought, part) >= _CLOSE_MESSAGE_WITH_NAME
        for part in islice(naming, _MOST_LOOSE_EACH)
    )

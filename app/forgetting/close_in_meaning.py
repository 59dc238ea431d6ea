"""Finds the memories that may say in other words what is being forgotten."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from app import wording
from app.conversations.views import title_of
from app.forgetting.plan import Plan
from app.meaning.access import meaning_of
from app.progress import Progress
from store.records import Memory
from store.tables.conditions import Readable, WithId, Without, clause
from store.tables.filing import Where, with_any_subject, with_subject
from store.transaction import Transaction

if TYPE_CHECKING:
    from app.meaning.comparing import Comparing
    from app.meaning.finding import Meaning, Vector

MOST_COMPARED = 1_000
_MOST_EARLIER = 50
_MOST_EACH, _MOST_FOUND = 8, 200
# With many to forget, much is close to one of them by chance.
_FEW, _CLOSE_TO_FEW, _CLOSE_TO_MANY = 20, 0.5, 0.7
_CLOSE_MESSAGE, _TITLES_SHOWN = 0.6, 3

_NO_MODEL = "The model for search by meaning could not be loaded, so only words were compared."


@dataclass(frozen=True, slots=True)
class Close:
    # The closest first.
    memories: tuple[Memory, ...] = ()
    # What could not be compared or cannot be offered, in plain words.
    note: str | None = None


def find_close(tx: Transaction, plan: Plan, progress: Progress) -> Close:
    """A memory about someone else is another fact, and is not looked at."""
    if not (plan.wordings and tx.meaning_models.chosen()):
        return Close()
    if not (meaning := meaning_of(tx)):
        return Close(note=_NO_MODEL)
    from app.meaning.comparing import Comparing

    comparing, doomed = Comparing(tx, meaning), plan.doomed.memories
    sought = list(_sought(comparing, plan))
    at_least = _CLOSE_TO_FEW if len(doomed) <= _FEW else _CLOSE_TO_MANY
    staying = clause(Without(WithId(doomed)))
    scores: dict[str, float] = {}
    for vectors, where in progress.over("Looking for other words", _searches(tx, sought)):
        for own in comparing.nearest(vectors, (where, staying), _MOST_EACH, at_least):
            scores.update((id_, max(score, scores.get(id_, 0))) for id_, score in own)
    best = sorted(scores, key=lambda id_: -scores[id_])[:_MOST_FOUND]
    found = tx.memories.get(best)
    compared = len({memory.id for memory, _ in sought})
    notes = [*_gaps(comparing.unread, compared, len(doomed))]
    if len(doomed) <= _FEW:
        notes += _of_messages(tx, meaning, plan, [vector for _, vector in sought[:_FEW]])
    return Close(tuple(found[id_] for id_ in best), " ".join(notes) or None)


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


def _searches(
    tx: Transaction, sought: Sequence[tuple[Memory, "Vector"]]
) -> list[tuple[list["Vector"], Where]]:
    """Together they compare no memory with the same vector twice."""
    resolved = tx.entities.resolve({one.subject_id for one, _ in sought if one.subject_id})
    about: dict[str | None, list[Vector]] = defaultdict(list)
    for one, vector in sought:
        about[resolved[one.subject_id].id if one.subject_id in resolved else None].append(vector)
    return [
        ([vector for _, vector in sought], with_subject(())),
        *(
            (vectors, with_subject(tx.entities.family_ids([id_])) if id_ else with_any_subject())
            for id_, vectors in about.items()
        ),
    ]


def _gaps(unread: int, compared: int, doomed: int) -> Iterator[str]:
    if unread > 0:
        yield (
            f"Search by meaning has yet to read {wording.memories(unread)}, "
            "so one that says this in other words may be missed."
        )
    if compared < doomed:
        yield f"Only {compared:,} of these {doomed:,} were compared by meaning."


def _of_messages(
    tx: Transaction, meaning: "Meaning", plan: Plan, vectors: Sequence["Vector"]
) -> Iterator[str]:
    """A message cannot be forgotten alone, so the owner is told where to look."""
    going = {*plan.messages.erased_ids, *plan.messages.cut_ids}
    rankings = (meaning.messages(vector, Readable()) for vector in vectors)
    close = {
        one.id for own in rankings for one in own.best(_MOST_EACH + len(going), _CLOSE_MESSAGE)
    }
    if staying := tx.messages.get(close - going).values():
        within = tx.conversations.get({one.conversation_id for one in staying}).values()
        titles = sorted(f"“{title_of(tx, one)}”" for one in within)
        yield (
            f"Something close in meaning stays in {wording.listed_in_part(titles, _TITLES_SHOWN)}. "
            "To erase that too, forget the conversation."
        )

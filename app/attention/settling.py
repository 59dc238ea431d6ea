"""The owner settles what needs a look. Each is one change, which can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from app.attention.comparing import are_alike, pair_of
from app.beliefs.change import Change, Done, changing
from app.beliefs.editing import revise_content
from app.beliefs.lifecycle import renew, stop_believing, supersede
from app.beliefs.lookup import load_memories, load_resolved_entity
from app.beliefs.views import MemoryView, describe
from app.progress import Progress
from app.recall.disputes import Disputes
from app.review.inbox import check_snooze
from app.review.rivals import Comparer, standing_rivals
from store.errors import InvalidInputError, MemlensError
from store.ids import new_id
from store.records import Memory
from store.tables.conditions import AllOf
from store.tables.conflicts import Conflicts
from store.tables.recall import Pool
from store.tables.upkeep import ToldApart
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Status

PUT_OFF_DAYS = 30


@dataclass(frozen=True, slots=True)
class Sides:
    one: MemoryView
    other: MemoryView
    # The one that recall answers with meanwhile. With None, it says that they conflict.
    leading_id: str | None


def side_by_side(vault: Vault, one_id: str, other_id: str) -> Sides:
    with vault.read() as tx:
        one, other = _two(tx, one_id, other_id)
        disputes = Disputes(tx, Pool(AllOf()))
        leading = (a.id for a, b in ((one, other), (other, one)) if disputes.beats(a, b))
        first, second = describe(tx, [one, other], vault.clock())
        return Sides(first, second, next(leading, None))


def keep_one(vault: Vault, kept_id: str, other_id: str) -> Done:
    """It supersedes the other, with any of its rivals that only repeat the other."""
    with changing(vault, Action.SETTLE) as change:
        kept, other = _two(change.tx, kept_id, other_id)
        comparer = Comparer(change.tx)
        rivals = standing_rivals(change.tx, kept, comparer)
        for loser in (other, *(one for one in rivals if comparer.repeats(one, other))):
            supersede(change, loser, kept)
        renew(change, change.revise(kept, replaces_id=kept.replaces_id or other.id))
    return change.done([kept.id, *(id_ for id_ in change.memories.ids if id_ != kept.id)])


def keep_neither(vault: Vault, one_id: str, other_id: str) -> Done:
    with changing(vault, Action.RETIRE) as change:
        for memory in _two(change.tx, one_id, other_id):
            stop_believing(change, memory)
    return change.done()


def keep_both_in(
    vault: Vault, one_id: str, other_id: str, projects: tuple[str | None, str | None]
) -> Done:
    """Each in its own scope: a project by name, made if it is new, or None for personal."""
    with changing(vault, Action.SETTLE) as change:
        both = _two(change.tx, one_id, other_id)
        for memory, project in zip(both, projects, strict=True):
            _move(change, memory, project)
        one, other = map(change.memories.latest, both)
        if len({_scope(change, memory) for memory in (one, other)}) == 1:
            raise InvalidInputError(
                "Give the two different projects, or make one personal. Nothing was changed."
            )
    return change.done([memory.id for memory in both])


def keep_both(vault: Vault, one_id: str, other_id: str) -> Done:
    """They neither disagree nor repeat each other. Rewording either opens the question again."""
    with changing(vault, Action.SETTLE) as change:
        one, other = _two(change.tx, one_id, other_id)
        comparer = Comparer(change.tx)
        disagree = comparer.disagree(one, other)
        table = change.tx.conflicts if disagree else change.tx.duplicates
        if not (disagree or are_alike(comparer, one, other)):
            raise MemlensError("These two neither disagree nor repeat each other, so both stand.")
        _let_stand(change, table, one, other)
    return change.done([one.id, other.id])


def join(vault: Vault, kept_id: str, other_id: str) -> Done:
    """Of two that say the same, one stays. It takes over the other's exceptions and marks."""
    with changing(vault, Action.JOIN) as change:
        kept, other = _two(change.tx, kept_id, other_id)
        supersede(change, other, kept)
        change.revise(other, Action.JOIN)
        change.revise(
            kept,
            exceptions=tuple(dict.fromkeys(kept.exceptions + other.exceptions)),
            sensitive=kept.sensitive or other.sensitive,
            pinned=kept.pinned or other.pinned,
            link=kept.link or other.link,
            triggers=tuple(dict.fromkeys(kept.triggers + other.triggers)),
            confirmed_at=max(kept.confirmed_at, other.confirmed_at),
        )
    return change.done([kept.id, other.id])


def tell_apart(vault: Vault, one_id: str, other_id: str) -> Done:
    """Two people or projects with similar names are not the same."""
    with changing(vault, Action.SETTLE) as change:
        one, other = (load_resolved_entity(change.tx, id_) for id_ in (one_id, other_id))
        if one.id == other.id:
            raise MemlensError("These are one and the same, or have been merged.")
        change.told_apart.append(ToldApart(new_id(), one.id, other.id))
    return replace(change.done(), entity_ids=(one.id, other.id))


def put_off(
    vault: Vault, ids: Sequence[str], progress: Progress | None = None, *, days: int = PUT_OFF_DAYS
) -> Done:
    """Old memories leave the list for a while. They go on fading."""
    check_snooze(days)
    with changing(vault, Action.SNOOZE, progress) as change:
        for memory in _current(load_memories(change.tx, ids, progress)):
            change.revise(memory, snoozed_until=change.now + timedelta(days=days))
    return change.done()


def _two(tx: Transaction, one_id: str, other_id: str) -> tuple[Memory, Memory]:
    found = _current(load_memories(tx, [one_id, other_id]))
    if len(found) != 2:
        raise InvalidInputError("That is one memory twice. Name two.")
    return found[0], found[1]


def _current(memories: list[Memory]) -> list[Memory]:
    if ended := [memory for memory in memories if memory.status is not Status.CURRENT]:
        raise MemlensError(
            f"The memory {ended[0].id} is {ended[0].status}, not current. Nothing was changed."
        )
    return memories


def _move(change: Change, memory: Memory, project: str | None) -> None:
    before = describe(change.tx, [memory], change.now)[0].as_proposal()
    if project != before.project:
        # A milestone belongs to the project that it leaves.
        revise_content(change, memory, replace(before, project=project, milestone=None))


def _scope(change: Change, memory: Memory) -> str | None:
    """A project that is being made is known by its name alone."""
    if new := change.entities.added.get(memory.project_id or ""):
        return new.name.casefold()
    return Comparer(change.tx).target(memory.project_id)


def _let_stand(change: Change, table: Conflicts, one: Memory, other: Memory) -> None:
    if not table.between(one.id, other.id):
        table.add([pair_of(one, other, change.now)])
    for pair in table.between(one.id, other.id):
        change.settle(table, pair, change.now)

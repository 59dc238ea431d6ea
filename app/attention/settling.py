"""The owner settles what needs a look. Each is one change, which can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import islice, product

from app.attention.comparing import are_alike, pair_of
from app.attention.nearby import Nearby
from app.beliefs.change import Change, Done, changing
from app.beliefs.editing import revise_content
from app.beliefs.lifecycle import renew, stop_believing, supersede
from app.beliefs.lookup import load_memories, load_resolved_entity
from app.beliefs.views import MemoryView, describe
from app.progress import Progress
from app.recall.disputes import Disputes
from app.review.inbox import check_snooze
from app.review.rivals import Comparer
from app.translation import tr
from store.errors import InvalidInputError, MemlensError
from store.ids import new_id
from store.records import Memory
from store.tables.conditions import AllOf
from store.tables.conflicts import Conflict, Conflicts
from store.tables.pools import Pool
from store.tables.upkeep import ToldApart
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Status

PUT_OFF_DAYS = 30

# Every copy of one side pairs with every copy of the other. The rest are asked about again.
_MOST_LET_STAND = 10_000


@dataclass(frozen=True, slots=True)
class Sides:
    one: MemoryView
    other: MemoryView
    # The one that recall answers with meanwhile. With None, it says that they conflict.
    leading_id: str | None
    # For each side of a conflict, the others that say the same. They share its fate.
    copy_ids: tuple[tuple[str, ...], ...] = ((), ())


def side_by_side(vault: Vault, one_id: str, other_id: str) -> Sides:
    with vault.read() as tx:
        one, other = _two(tx, one_id, other_id)
        disputes = Disputes(tx, Pool(AllOf()))
        leading = (a.id for a, b in ((one, other), (other, one)) if disputes.beats(a, b))
        first, second = describe(tx, [one, other], vault.clock())
        copy_ids = tuple(tuple(copy.id for copy in camp[1:]) for camp in _camps(tx, one, other))
        return Sides(first, second, next(leading, None), copy_ids)


def keep_one(vault: Vault, kept_id: str, other_id: str) -> Done:
    """It supersedes the other, and the other's copies."""
    with changing(vault, Action.SETTLE) as change:
        kept, other = _two(change.tx, kept_id, other_id)
        seen = Comparer(change.tx).disagree(kept, other)
        losers = [other, *Nearby(change.tx).copies(other, kept)]
        for loser in losers:
            supersede(change, loser, kept)
        renew(change, change.revise(kept, replaces_id=kept.replaces_id or other.id))
    notice = tr(
        "Their words neither clash nor repeat each other, so check that these were the two you "
        "meant. The one that stays took over no exceptions or marks."
    )
    return change.done([memory.id for memory in (kept, *losers)], None if seen else notice)


def prefer(vault: Vault, kept_id: str, other_id: str) -> Done:
    """`join` for two that say the same, and otherwise `keep_one`."""
    with vault.read() as tx:
        alike = are_alike(Comparer(tx), *_two(tx, kept_id, other_id))
    return (join if alike else keep_one)(vault, kept_id, other_id)


def kept_first(vault: Vault, kept_id: str, ids: tuple[str, str]) -> tuple[str, str]:
    """For ids that the owner typed, any of which may be shortened."""
    with vault.read() as tx:
        one, other = _two(tx, *ids)
        [kept] = load_memories(tx, [kept_id])
    if kept.id not in (one.id, other.id):
        raise InvalidInputError(tr("The one to keep must be one of the two. Nothing was changed."))
    return kept.id, other.id if kept.id == one.id else one.id


def keep_neither(vault: Vault, one_id: str, other_id: str) -> Done:
    """Their copies are retired too, or those would be believed in their place."""
    with changing(vault, Action.SETTLE) as change:
        ours, theirs = _camps(change.tx, *_two(change.tx, one_id, other_id))
        for memory in ours + theirs:
            stop_believing(change, memory)
    return change.done()


def keep_both_in(
    vault: Vault, one_id: str, other_id: str, projects: tuple[str | None, str | None]
) -> Done:
    """Each in its own scope: a project by name, made if it is new, or None for personal."""
    with changing(vault, Action.SETTLE) as change:
        camps = _camps(change.tx, *_two(change.tx, one_id, other_id))
        one, other = (
            _move(change, camp, project) for camp, project in zip(camps, projects, strict=True)
        )
        if _scope(change, one) == _scope(change, other):
            raise InvalidInputError(
                tr("Give the two different projects, or make one personal. Nothing was changed.")
            )
    return change.done(list(dict.fromkeys((one.id, other.id, *change.memories.ids))))


def keep_both(vault: Vault, one_id: str, other_id: str) -> Done:
    """They neither disagree nor repeat each other. Rewording either opens the question again."""
    with changing(vault, Action.SETTLE) as change:
        one, other = _two(change.tx, one_id, other_id)
        comparer = Comparer(change.tx)
        disagree = comparer.disagree(one, other)
        table = change.tx.conflicts if disagree else change.tx.duplicates
        if not (disagree or are_alike(comparer, one, other)):
            raise MemlensError(
                tr("These two neither disagree nor repeat each other, so both stand.")
            )
        _let_stand(change, table, *_camps(change.tx, one, other))
        change.tx.upkeep.note_uncompared([one.id, other.id])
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
            raise MemlensError(tr("These are one and the same, or have been merged."))
        apart = ({pair.entity_id, pair.other_entity_id} for pair in change.tx.upkeep.told_apart())
        if {one.id, other.id} in apart:
            raise MemlensError(tr("You have already said that these are not the same."))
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
        raise InvalidInputError(tr("That is one memory twice. Name two."))
    return found[0], found[1]


def _current(memories: list[Memory]) -> list[Memory]:
    if ended := [memory for memory in memories if memory.status is not Status.CURRENT]:
        raise MemlensError(
            tr(
                "The memory {id} is {status}, not current. Nothing was changed.",
                id=ended[0].id,
                status=ended[0].status,
            )
        )
    return memories


def _camps(tx: Transaction, one: Memory, other: Memory) -> tuple[list[Memory], list[Memory]]:
    """Each of the two, followed by its copies."""
    nearby = Nearby(tx)
    return [one, *nearby.copies(one, other)], [other, *nearby.copies(other, one)]


def _move(change: Change, camp: Sequence[Memory], project: str | None) -> Memory:
    """Returns the first as it then is. The copies follow it, so a new project is made once."""
    before = describe(change.tx, camp[:1], change.now)[0].as_proposal()
    if project != before.project:
        # A milestone belongs to the project that it leaves.
        revise_content(change, camp[0], replace(before, project=project, milestone=None))
    moved = change.memories.latest(camp[0])
    for copy in camp[1:] if moved.project_id != camp[0].project_id else ():
        change.revise(copy, project_id=moved.project_id, milestone_id=None)
    return moved


def _scope(change: Change, memory: Memory) -> str | None:
    """A project that is being made is known by its name alone."""
    if new := change.entities.added.get(memory.project_id or ""):
        return new.name.casefold()
    return Comparer(change.tx).target(memory.project_id)


def _let_stand(
    change: Change, table: Conflicts, ours: Sequence[Memory], theirs: Sequence[Memory]
) -> None:
    combined = islice(product(ours, theirs), _MOST_LET_STAND)
    wanted = {frozenset((one.id, other.id)): (one, other) for one, other in combined}
    pairs = [pair for pair in table.involving([one.id for one in ours]) if _ends(pair) in wanted]
    known = set(map(_ends, pairs))
    new = [pair_of(*both, change.now) for ends, both in wanted.items() if ends not in known]
    table.add(new)
    unsettled = [pair for pair in (*pairs, *new) if not pair.settled_at]
    if not unsettled:
        raise MemlensError(tr("You have already said that both of these stand."))
    for pair in unsettled:
        change.settle(table, pair, change.now)


def _ends(pair: Conflict) -> frozenset[str]:
    return frozenset((pair.memory_id, pair.other_memory_id))

"""Everything that needs a look. It holds only ids, so that a long list stays light."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakKeyDictionary

from app.attention.comparing import are_alike
from app.attention.items import OLD, Item, Reason
from app.attention.namesakes import alike_names, worth_asking
from app.beliefs.ageing import SOONEST_FADING, is_fading, is_untouched, next_review
from app.progress import Progress
from app.review.rivals import Comparer
from app.translation import tr
from store.days import local_day, start_of
from store.records import Memory
from store.tables.conflicts import Conflicts
from store.tables.upkeep import Age
from store.transaction import Transaction
from store.vault import Vault


@dataclass(frozen=True, slots=True)
class Look:
    # By reason. Among those that are old, a memory is listed once.
    items: tuple[Item, ...]
    # Memories that may hide more conflicts and duplicates, until `compare_new` has read them.
    uncompared: int

    @property
    def counts(self) -> dict[Reason, int]:
        counted = Counter(item.reason for item in self.items)
        return {reason: counted[reason] for reason in Reason}


@dataclass(frozen=True, slots=True)
class _Names:
    stamp: tuple[int, ...] = ()
    alike: tuple[tuple[str, str], ...] = ()
    closed_ids: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class _Ages:
    stamp: tuple[object, ...] = ()
    # By memory: the revision that was judged, and its item if it has one.
    judged: dict[str, tuple[int, Item | None]] = field(default_factory=dict)


# Windows ask after every change, so what has not changed is not judged again. It holds only ids.
_LAST: WeakKeyDictionary[Vault, tuple[_Names, _Ages]] = WeakKeyDictionary()


def needs_a_look(vault: Vault, progress: Progress | None = None) -> Look:
    progress = progress or Progress()
    names, ages = _LAST.get(vault, (_Names(), _Ages()))
    with vault.read() as tx, progress.stopping_lists():
        progress.report(tr("Comparing names"))
        names = _judge_names(tx, names)
        ages = _judge_ages(tx, ages, vault.clock(), names.closed_ids, progress)
        progress.report(tr("Gathering conflicts and duplicates"))
        comparer = Comparer(tx)
        conflicts = _pairs(tx, tx.conflicts, comparer.disagree)
        duplicates = _pairs(tx, tx.duplicates, lambda one, other: are_alike(comparer, one, other))
        progress.stop_if_cancelled()
        old = [item for _, item in ages.judged.values() if item]
        items = (
            *(Item(Reason.CONFLICT, ids) for ids in conflicts),
            *(Item(Reason.DUPLICATE, ids) for ids in duplicates),
            *(Item(Reason.NAMESAKE, ids) for ids in worth_asking(tx, names.alike)),
            *(item for reason in OLD for item in old if item.reason is reason),
        )
        uncompared = tx.upkeep.count_uncompared()
    _LAST[vault] = names, ages
    return Look(items, uncompared)


def attention_counts(vault: Vault) -> dict[Reason, int]:
    return needs_a_look(vault).counts


def _pairs(
    tx: Transaction, table: Conflicts, still_holds: Callable[[Memory, Memory], bool]
) -> list[tuple[str, str]]:
    """The latest first. A memory that waits to be compared may have changed since it was paired."""
    pairs = list(dict.fromkeys((one.other_memory_id, one.memory_id) for one in table.open()))
    changed = tx.upkeep.uncompared_among(id_ for pair in pairs for id_ in pair)
    doubtful = [pair for pair in pairs if changed.intersection(pair)]
    memories = tx.memories.get({id_ for pair in doubtful for id_ in pair})
    over = {pair for pair in doubtful if not still_holds(memories[pair[0]], memories[pair[1]])}
    return _latest_first(tx, [pair for pair in pairs if pair not in over])


def _latest_first(tx: Transaction, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """By their memories: a pair that an undo brings back is found anew, but keeps its place."""
    ages = tx.upkeep.ages({id_ for pair in pairs for id_ in pair})
    ranks = {age.id: (age.believed_from or age.confirmed_at, age.id) for age in ages}
    return sorted(pairs, key=lambda pair: sorted(map(ranks.__getitem__, pair))[::-1], reverse=True)


def _judge_names(tx: Transaction, last: _Names) -> _Names:
    stamp = (tx.activity.version().generation, *tx.upkeep.entities_stamp())
    if stamp == last.stamp:
        return last
    entities = tx.entities.all()
    closed = tx.entities.family_ids(
        one.id for one in entities if one.closed and not one.merged_into
    )
    return _Names(stamp, tuple(alike_names(entities)), frozenset(closed))


def _judge_ages(
    tx: Transaction, last: _Ages, now: datetime, closed_ids: frozenset[str], progress: Progress
) -> _Ages:
    """What time alone does to a memory shows within the hour."""
    today, hour = local_day(now), now.replace(minute=0, second=0, microsecond=0)
    stamp = (tx.activity.version().generation, today, hour, closed_ids)
    known = last.judged if stamp == last.stamp else {}
    progress.report(tr("Finding old memories"))
    revisions = tx.upkeep.ageing(now, now - SOONEST_FADING, today)
    new = [id_ for id_, number in revisions.items() if id_ not in known or known[id_][0] != number]
    fresh = {}
    for age in progress.over(tr("Judging old memories"), tx.upkeep.ages(new)):
        reason = _why_old(age, now, project_closed=age.project_id in closed_ids)
        fresh[age.id] = revisions[age.id], Item(reason, (age.id,)) if reason else None
    return _Ages(stamp, {id_: fresh.get(id_) or known[id_] for id_ in revisions})


def _why_old(age: Age, now: datetime, *, project_closed: bool) -> Reason | None:
    if is_fading(age, now):
        return Reason.FADING
    review = next_review(age, project_closed=project_closed)
    if review and start_of(review) <= now:
        return Reason.DUE
    return Reason.UNTOUCHED if is_untouched(age, now) else None

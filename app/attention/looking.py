"""Everything that needs a look. It holds only ids, so that a long list stays light."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from app.attention.comparing import are_alike
from app.attention.items import Item, Reason
from app.attention.namesakes import alike_names
from app.beliefs.ageing import SOONEST_FADING, is_fading, is_untouched, next_review
from app.review.rivals import Comparer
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


def needs_a_look(vault: Vault) -> Look:
    with vault.read() as tx:
        comparer = Comparer(tx)
        conflicts = _pairs(tx, tx.conflicts, comparer.disagree)
        duplicates = _pairs(tx, tx.duplicates, lambda one, other: are_alike(comparer, one, other))
        items = [
            *(Item(Reason.CONFLICT, ids) for ids in conflicts),
            *(Item(Reason.DUPLICATE, ids) for ids in duplicates),
            *(Item(Reason.NAMESAKE, ids) for ids in alike_names(tx)),
            *_aged(tx, vault.clock()),
        ]
        uncompared = tx.upkeep.count_uncompared()
    order = list(Reason)
    return Look(tuple(sorted(items, key=lambda item: order.index(item.reason))), uncompared)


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
    return [pair for pair in reversed(pairs) if pair not in over]


def _aged(tx: Transaction, now: datetime) -> Iterator[Item]:
    ages = tx.upkeep.ages(now, now - SOONEST_FADING, local_day(now))
    projects = tx.entities.resolve({age.project_id for age in ages if age.project_id})
    closed = {id_ for id_, project in projects.items() if project.closed}
    for age in ages:
        if reason := _why_old(age, now, project_closed=age.project_id in closed):
            yield Item(reason, (age.id,))


def _why_old(age: Age, now: datetime, *, project_closed: bool) -> Reason | None:
    if is_fading(age, now):
        return Reason.FADING
    review = next_review(age, project_closed=project_closed)
    if review and start_of(review) <= now:
        return Reason.DUE
    return Reason.UNTOUCHED if is_untouched(age, now) else None

"""The owner's limits on how long ended memories are kept. They are erased by forgetting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from app.forgetting.erase import forget_chosen
from app.forgetting.receipts import Receipt
from app.forgetting.target import Target, doomed_by
from app.progress import Progress
from store.errors import InvalidInputError
from store.tables.memories import wording_key
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Status

ENDED = (Status.EXPIRED, Status.RETIRED, Status.SUPERSEDED)
MOST_MONTHS = 1200

_BETWEEN_RUNS = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Overdue:
    ids: tuple[str, ...]
    # Also past their time, but forgetting them would take a memory along that is not.
    held_back: int


def retention(vault: Vault) -> dict[Status, int | None]:
    """In months. None is for ever."""
    with vault.read() as tx:
        return dict.fromkeys(ENDED) | _stored(tx)


def overdue(vault: Vault, months: Mapping[Status, int | None] | None = None) -> Overdue:
    """What the stored limits would erase now, or would with these changes to them."""
    _check(months or {})
    with vault.read() as tx:
        return _overdue(tx, {**_stored(tx), **(months or {})}, vault.clock())


def set_retention(vault: Vault, months: Mapping[Status, int | None]) -> None:
    """Erases nothing yet. That follows with `apply_retention`, or by itself at the next unlock."""
    _check(months)
    with vault.write() as tx:
        for status, limit in months.items():
            tx.upkeep.set_retention(status, limit)
        tx.activity.log(vault.clock(), Actor.OWNER, Action.SET_RULE, count=len(months))


def apply_retention(vault: Vault, progress: Progress | None = None) -> Receipt | None:
    """None when nothing is overdue."""

    def choose(tx: Transaction) -> Target | None:
        tx.upkeep.note_retention_applied(vault.clock())
        ids = _overdue(tx, _stored(tx), vault.clock()).ids
        return Target(memory_ids=ids) if ids else None

    return forget_chosen(vault, choose, progress or Progress(), by_retention=True)


def apply_retention_daily(vault: Vault, progress: Progress | None = None) -> Receipt | None:
    """Forgetting reads the whole vault, and each time leaves a receipt."""
    now = vault.clock()
    with vault.read() as tx:
        runs = [rule.applied_at for rule in tx.upkeep.retention()]
    if all(last and abs(now - last) < _BETWEEN_RUNS for last in runs):
        return None
    return apply_retention(vault, progress)


def _stored(tx: Transaction) -> dict[Status, int | None]:
    return {rule.status: rule.months for rule in tx.upkeep.retention()}


def _check(months: Mapping[Status, int | None]) -> None:
    for status, limit in months.items():
        if status not in ENDED:
            raise InvalidInputError("Only expired, retired and replaced memories can have a limit.")
        if limit is not None and not 1 <= limit <= MOST_MONTHS:
            raise InvalidInputError(f"A limit must be from 1 to {MOST_MONTHS:,} months.")


def _overdue(tx: Transaction, months: Mapping[Status, int | None], now: datetime) -> Overdue:
    due = [
        id_
        for status, limit in months.items()
        if limit
        for id_ in tx.upkeep.unchanged_since(status, now - relativedelta(months=limit))
    ]
    memories = tx.memories.get(due)
    twins = tx.memories.worded_like(memory.statement for memory in memories.values())
    still_said = {wording_key(one.statement) for one in twins if one.id not in memories}
    unsaid = [id_ for id_ in due if wording_key(memories[id_].statement) not in still_said]
    ids = _that_go_alone(tx, unsaid, set(due))
    return Overdue(tuple(ids), len(due) - len(ids))


def _that_go_alone(tx: Transaction, ids: Sequence[str], due: set[str]) -> list[str]:
    """Halving finds the few whose copies or offspring are not due."""
    if not ids or doomed_by(tx, Target(memory_ids=tuple(ids))).memories <= due:
        return list(ids)
    half = len(ids) // 2
    parts = (ids[:half], ids[half:]) if half else ()
    return [id_ for part in parts for id_ in _that_go_alone(tx, part, due)]

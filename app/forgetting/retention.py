"""The owner's limits on how long ended memories are kept. They are erased by forgetting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from app.doctor.clock import is_doubtful
from app.forgetting.erase import forget_chosen
from app.forgetting.receipts import Receipt
from app.forgetting.target import Target, doomed_by
from app.progress import Progress
from app.translation import tr
from store.columns import Erase
from store.errors import InvalidInputError, VaultBusyError
from store.needles import Matcher, Needles
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Status
from store.words import normal_form

ENDED = (Status.EXPIRED, Status.RETIRED, Status.SUPERSEDED)
MOST_MONTHS = 1200

_BETWEEN_RUNS = timedelta(days=1)
_WORDING = ("statement", "value", "exceptions")


@dataclass(frozen=True, slots=True)
class Overdue:
    ids: tuple[str, ...]
    # Also past their time, but forgetting them would take or alter a memory that is not.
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
    return forget_chosen(vault, _chooser(vault), progress or Progress(), by_retention=True)


def apply_retention_daily(vault: Vault, progress: Progress | None = None) -> Receipt | None:
    """Forgetting reads the whole vault, and each time leaves a receipt."""
    now = vault.clock()
    with vault.read() as tx:
        runs = [rule.applied_at for rule in tx.upkeep.retention()]
    if all(last and abs(now - last) < _BETWEEN_RUNS for last in runs) or is_doubtful(vault):
        return None
    try:
        return forget_chosen(
            vault, _chooser(vault), progress or Progress(), by_retention=True, wait_seconds=0
        )
    except VaultBusyError:
        # Unlocking must not wait for another erasure. The next call tries again.
        return None


def _chooser(vault: Vault) -> Callable[[Transaction], Target | None]:
    def choose(tx: Transaction) -> Target | None:
        tx.upkeep.note_retention_applied(vault.clock())
        ids = _overdue(tx, _stored(tx), vault.clock()).ids
        return Target(memory_ids=ids) if ids else None

    return choose


def _stored(tx: Transaction) -> dict[Status, int | None]:
    return {rule.status: rule.months for rule in tx.upkeep.retention()}


def _check(months: Mapping[Status, int | None]) -> None:
    for status, limit in months.items():
        if status not in ENDED:
            raise InvalidInputError(
                tr("Only expired, retired and replaced memories can have a limit.")
            )
        if limit is not None and not 1 <= limit <= MOST_MONTHS:
            raise InvalidInputError(
                tr("A limit must be from 1 to {most_months:,} months.", most_months=MOST_MONTHS)
            )


def _overdue(tx: Transaction, months: Mapping[Status, int | None], now: datetime) -> Overdue:
    due = [
        id_
        for status, limit in months.items()
        if limit
        for id_ in tx.upkeep.unchanged_since(status, now - relativedelta(months=limit))
    ]
    ids = due
    # One that is held back can hold back others in turn.
    while (free := _that_go_alone(tx, _not_retold(tx, ids), set(ids))) != ids:
        ids = free
    return Overdue(tuple(ids), len(due) - len(ids))


def _not_retold(tx: Transaction, ids: Sequence[str]) -> list[str]:
    """Erasing words that another memory has would leave them there, or blank its history."""
    if not ids:
        return []
    histories = tx.memories.histories(ids).items()
    statements = {id_: {normal_form(one.statement) for one in states} for id_, states in histories}
    exceptions = {
        id_: {normal_form(case.text) for one in states for case in one.exceptions}
        for id_, states in histories
    }
    sought = frozenset[str]().union(*statements.values(), *exceptions.values())
    matcher = Matcher(Needles(sought - {""}))
    present, earlier = set[str](), set[str]()
    for hit in tx.eraser.surviving_texts(Doomed(frozenset(ids)), matcher, lambda: None):
        if hit.memory_id == hit.record_id and hit.cell.column in _WORDING:
            (present if hit.erase is Erase.OFFER else earlier).update(
                *map(matcher.found, hit.texts)
            )
    retold, blanked = present | earlier, earlier - present
    return [
        i for i in ids if retold.isdisjoint(statements[i]) and blanked.isdisjoint(exceptions[i])
    ]


def _that_go_alone(tx: Transaction, ids: Sequence[str], due: set[str]) -> list[str]:
    """Halving finds the few whose copies or offspring are not due."""
    if not ids or doomed_by(tx, Target(memory_ids=tuple(ids))).memories <= due:
        return list(ids)
    half = len(ids) // 2
    parts = (ids[:half], ids[half:]) if half else ()
    return [id_ for part in parts for id_ in _that_go_alone(tx, part, due)]

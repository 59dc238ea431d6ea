"""Finding and reading entries of the log, newest first."""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.activity.deeds import DEEDS, DeedKind, actions_of
from app.activity.naming import Names
from app.activity.telling import sentence
from app.progress import Progress
from app.translation import tr
from store.days import start_of
from store.errors import InvalidInputError
from store.records import Moment
from store.tables.activity_search import Logged, Sieve
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor

OWNER, MEMLENS = Actor.OWNER.value, Actor.MEMLENS.value

_FOUND_AT_ONCE = 100_000
_READ_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class LogFilter:
    # OWNER, MEMLENS or an agent's id.
    actor: str | None = None
    kinds: tuple[DeedKind, ...] = ()
    # Both are included; a date stands for its whole day.
    since: Moment | None = None
    until: Moment | None = None
    # The people or projects that an entry must all concern, by what its memories are about now.
    entity_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class EntryView:
    number: int
    # These three are None in a row that was altered beyond reading.
    at: datetime | None
    action: Action | None
    kind: DeedKind | None
    actor: str
    who: str
    sentence: str
    # Only what is still stored.
    memory_ids: tuple[str, ...]
    entity_ids: tuple[str, ...]
    agent_ids: tuple[str, ...]


def entry_numbers(
    vault: Vault,
    wanted: LogFilter,
    progress: Progress | None = None,
    *,
    above: int = 0,
    limit: int | None = None,
) -> Sequence[int]:
    """Newest first, eight bytes each. `above` leaves out what the caller has already."""
    found = array("q")
    while limit is None or len(found) < limit:
        (progress or Progress()).report(tr("Searching the log"))
        most = min(_FOUND_AT_ONCE, limit - len(found) if limit else _FOUND_AT_ONCE)
        with vault.read() as tx:
            below = found[-1] if found else None
            more = tx.activity.search.numbers(_sieve(tx, wanted), above, below, most)
        found.extend(more)
        if len(more) < most:
            break
    return found


def read_entries(
    vault: Vault, numbers: Sequence[int], progress: Progress | None = None
) -> list[EntryView]:
    views: list[EntryView] = []
    for start in range(0, len(numbers), _READ_AT_ONCE):
        (progress or Progress()).report(tr("Reading the log"), start, len(numbers))
        views += _read(vault, numbers[start : start + _READ_AT_ONCE])
    return views


def actors(vault: Vault) -> dict[str, str]:
    """The name of everyone who can be in the log, by id."""
    with vault.read() as tx:
        agents = sorted(tx.provenance.agents().values(), key=lambda one: one.name.casefold())
    return {OWNER: tr("You"), MEMLENS: "Memlens", **{one.id: one.name for one in agents}}


def _read(vault: Vault, numbers: Collection[int]) -> list[EntryView]:
    with vault.read() as tx:
        entries = tx.activity.search.entries(numbers)
        names = Names(vault, tx, {id_ for entry in entries for id_ in entry.record_ids})
        return [_view(entry, names) for entry in entries]


def _view(entry: Logged, names: Names) -> EntryView:
    action = next((one for one in DEEDS if one == entry.action), None)
    named, who = names.of(entry.record_ids), names.actor(entry.actor)
    deed = DEEDS[action] if action else None
    return EntryView(
        entry.number,
        entry.at,
        action,
        deed.kind if deed else None,
        entry.actor,
        who,
        sentence(entry, deed, named, names) if deed else tr("{who} did something unknown", who=who),
        tuple(named.memory_ids),
        tuple(entity.id for entity in named.entities),
        tuple(named.agent_ids),
    )


def _sieve(tx: Transaction, wanted: LogFilter) -> Sieve:
    since = start_of(wanted.since) if wanted.since else None
    until = _last_instant(wanted.until) if wanted.until else None
    if since and until and since > until:
        raise InvalidInputError(tr("The first date is after the last. Swap them."))
    return Sieve(
        wanted.actor,
        [action for kind in wanted.kinds for action in actions_of(kind)],
        since,
        until,
        tuple(frozenset(tx.entities.family_ids([id_])) for id_ in wanted.entity_ids),
    )


def _last_instant(moment: Moment) -> datetime:
    if isinstance(moment, datetime):
        return moment
    return start_of(moment + timedelta(days=1)) - timedelta(microseconds=1)

"""What changed and what agents read in the last seven days, and what ends in the next seven.

A number is the length of its list. Both come from one function, except that plain additions,
which may be a whole import, are counted without being listed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import zip_longest

from app.beliefs.views import MemoryView, views_of
from app.forgetting.receipts import receipts
from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.turns import Event, Turn, turns_of
from store.days import local_day, start_of
from store.errors import DamagedVaultError, StorageError
from store.tables.calls import LoggedCall
from store.tables.history import Given
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Tool

MOST_READ = 4

_QUESTIONS = (Tool.RECALL, Tool.SEARCH_NODES, Tool.OPEN_NODES)
_TOPICS = {
    Event.BEGAN: Topic.ADDED,
    Event.CORRECTED: Topic.CORRECTED,
    Event.REPLACED: Topic.CORRECTED,
    Event.RETIRED: Topic.RETIRED,
    Event.ENDED: Topic.RETIRED,
}
_Lists = dict[Figure, list[str]]


@dataclass(frozen=True, slots=True)
class Asked:
    agent: str
    at: datetime
    # None when it was sensitive, or was erased with a memory.
    query: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Week:
    # Where the owner is. Today is the last.
    days: tuple[date, ...]
    counts: Counter[Figure]
    # The names of the agents that read something, by id; the one that read most comes first.
    readers: dict[str, str]
    most_read: tuple[MemoryView, ...]
    # The latest first.
    unanswered: tuple[Asked, ...]
    # None when the receipts cannot be read.
    forgotten: int | None
    # It has no memories, and nothing was just asked or forgotten.
    vault_is_empty: bool

    def times_read(self, memory_id: str) -> int:
        return self.counts[Figure(Topic.READINGS, None, memory_id)]


def this_week(vault: Vault) -> Week:
    now = vault.clock()
    days = last_days(now)
    with vault.read() as tx:
        given = tx.history.given(_midnights(days))
        lists = _changed(tx, days, {}) | _read(given, days) | _ending(tx, days)
        counts = Counter({figure: len(ids) for figure, ids in lists.items()})
        for figure, span in _additions(days).items():
            added = tx.history.count_plain(*span)
            counts.update({figure: added, Figure(Topic.ADDED): added})
        most_read = lists.get(Figure(Topic.READ), [])[:MOST_READ]
        for one in given:
            if one.memory_id in most_read:
                counts[Figure(Topic.READINGS, None, one.memory_id)] += one.times
        unanswered = _asked(tx, tx.history.unanswered(_QUESTIONS, _midnights(days)[0]))
        counts[Figure(Topic.UNANSWERED)] = len(unanswered)
        agents = tx.provenance.agents()
        read = {id_: counts[Figure(Topic.READ, None, id_)] for id_ in agents}
        readers = {id_: agents[id_].name for id_, count in Counter(read).most_common() if count}
        views = tuple(views_of(tx, most_read, now))
        is_empty = not (unanswered or tx.listing.count())
    forgotten = _forgotten(vault, days)
    return Week(
        days=days,
        counts=counts,
        readers=readers,
        most_read=views,
        unanswered=tuple(unanswered),
        forgotten=forgotten,
        vault_is_empty=is_empty and not forgotten,
    )


def week_stamp(vault: Vault) -> tuple[date, str | None]:
    """Cheap enough to poll. It differs after midnight, and after any call of an agent."""
    with vault.read() as tx:
        return last_days(vault.clock())[-1], tx.history.last_call()


def memories_behind(vault: Vault, figure: Figure) -> list[str]:
    """Changes latest first, readings most often first, ends soonest first."""
    days = last_days(vault.clock())
    with vault.read() as tx:
        if figure.topic in CHANGES:
            spans = _additions(days) if figure.topic is Topic.ADDED else {}
            plain = {one: tx.history.plain_ids(*span) for one, span in spans.items()}
            lists = _changed(tx, days, plain)
        elif figure.topic is Topic.READ:
            lists = _read(tx.history.given(_midnights(days)), days)
        else:
            lists = _ending(tx, days)
    return lists.get(figure, [])


def calls_behind(vault: Vault, figure: Figure) -> list[Asked]:
    """The latest first."""
    since = _midnights(last_days(vault.clock()))[0]
    with vault.read() as tx:
        if figure.topic is Topic.UNANSWERED:
            return _asked(tx, tx.history.unanswered(_QUESTIONS, since))
        return _asked(tx, tx.history.calls_given(figure.record_id, since))


def last_days(now: datetime) -> tuple[date, ...]:
    today = now.astimezone().date()
    return tuple(today - timedelta(days=back) for back in reversed(range(DAYS)))


def _midnights(days: Iterable[date]) -> list[datetime]:
    return [start_of(day) for day in days]


def _additions(days: tuple[date, ...]) -> dict[Figure, tuple[datetime, datetime | None]]:
    """Today has no end, in case the clock was put back."""
    starts = _midnights(days)
    spans = zip(starts, [*starts[1:], None], strict=True)
    return {Figure(Topic.ADDED, day): span for day, span in zip(days, spans, strict=True)}


def _changed(tx: Transaction, days: tuple[date, ...], plain: _Lists) -> _Lists:
    histories = tx.history.revised_since(start_of(days[0]))
    daily: _Lists = defaultdict(list, plain)
    turns = [turn for states in histories.values() for turn in _lasting([*turns_of(states)])]
    for turn in sorted(turns, key=lambda turn: turn.after.changed_at):
        if (day := local_day(turn.after.changed_at)) >= days[0]:
            daily[Figure(_topic(turn), min(day, days[-1]))].append(turn.after.id)
    lists = {figure: list(dict.fromkeys(reversed(ids))) for figure, ids in daily.items()}
    for topic in CHANGES:
        ids = (id_ for day in reversed(days) for id_ in lists.get(Figure(topic, day), ()))
        lists[Figure(topic)] = list(dict.fromkeys(ids))
    return lists


def _lasting(turns: list[Turn]) -> Iterator[Turn]:
    """A memory that came back was not added, and has not ended."""
    for turn, following in zip_longest(turns, turns[1:]):
        came_back = following and following.event is Event.REINSTATED
        if turn.event in _TOPICS and not (came_back and _TOPICS[turn.event] is Topic.RETIRED):
            yield turn


def _topic(turn: Turn) -> Topic:
    waited = turn.event is Event.BEGAN and turn.before is not None
    return Topic.APPROVED if waited else _TOPICS[turn.event]


def _read(given: Iterable[Given], days: tuple[date, ...]) -> _Lists:
    """Of those that were read equally often, the one that was read on a later day is first."""
    times: dict[tuple[date | None, str], Counter[str]] = defaultdict(Counter)
    for agent_id, day, memory_id, count in sorted(given, key=lambda one: -one.day):
        for key in ((days[day], agent_id), (days[day], ""), (None, agent_id), (None, "")):
            times[key][memory_id] += count
    return {
        Figure(Topic.READ, *key): [id_ for id_, _ in counts.most_common()]
        for key, counts in times.items()
    }


def _ending(tx: Transaction, days: tuple[date, ...]) -> _Lists:
    [limit] = _midnights([days[-1] + timedelta(days=DAYS + 1)])
    ends = ((end, id_) for id_, end in tx.memories.end_dates())
    soon = sorted(
        (start_of(end), id_)
        for end, id_ in ends
        if (end < limit if isinstance(end, datetime) else end < limit.date())
    )
    return {Figure(Topic.ENDING): [id_ for _, id_ in soon]}


def _asked(tx: Transaction, calls: Iterable[LoggedCall]) -> list[Asked]:
    agents = tx.provenance.agents()
    return [Asked(agents[call.agent_id].name, call.read_at, call.query) for call in calls]


def _forgotten(vault: Vault, days: tuple[date, ...]) -> int | None:
    since = _midnights(days)[0]
    try:
        return sum(one.memories for one in receipts(vault) if one.erased_at >= since)
    except (DamagedVaultError, StorageError):
        return None

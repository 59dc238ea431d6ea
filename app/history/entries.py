"""What a timeline is made of."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from app.history.turns import Event
from app.search.marks import match_spans
from store.days import local_time
from store.records import Moment
from store.tables.conditions import Terms
from store.tables.history import State as State
from store.vocabulary import Status
from store.words import Span

# The longest part of a chain of replacements that one entry tells.
CHAIN_SHOWN = 4


class Held(NamedTuple):
    """A stretch of time in which a memory was believed."""

    since: datetime
    # None while it still is.
    until: datetime | None


class Fold(NamedTuple):
    """The memories that ended, or came back, with one event of a project."""

    memories: int
    is_open: bool


class Entry(NamedTuple):
    event: Event
    at: datetime
    # The memory as this left it; after a replacement, the new one. None for a project's events.
    state: State | None = None
    # The memory before a correction, or the one that was replaced.
    previous: State | None = None
    # The one that was completed, or that the memory ended with.
    milestone: str | None = None
    # The one that was closed or reopened, unless the timeline is its own.
    project: str | None = None
    # The project's event that ended the memory, or brought it back.
    cause: "Entry | None" = None
    # Only in a folded timeline: what belongs under this entry, and whether it is under another.
    fold: Fold | None = None
    nested: bool = False
    # The other program that did it, and whether all that is known is that it was by then.
    program: str | None = None
    undated: bool = False

    @property
    def memory_id(self) -> str | None:
        return self.state.id if self.state else None

    @property
    def key(self) -> tuple[object, ...]:
        """The same when the timeline is read again, and free of text."""
        key = self.event, self.at, self.memory_id, self.previous and self.previous.id
        return (*key, self.state.revision) if self.program and self.state else key


class Belief(NamedTuple):
    held: tuple[Held, ...]
    # Its latest state.
    state: State
    # When its statement was corrected.
    reworded: tuple[datetime, ...] = ()

    def as_worded(self, at: datetime) -> "Belief":
        """Only for as long as it had the wording of that moment."""
        start = max((moment for moment in self.reworded if moment <= at), default=None)
        end = min((moment for moment in self.reworded if moment > at), default=None)
        held = tuple(
            Held(max(since, start or since), min(filter(None, (until, end)), default=None))
            for since, until in self.held
            if not ((end and since > end) or (start and until and until < start))
        )
        state = self.state._replace(
            valid_from=None if start else self.state.valid_from,
            valid_until=None if end else self.state.valid_until,
        )
        return Belief(held or self.held, state)

    @property
    def true_from(self) -> Moment | None:
        """Only when that is another day than the one on which it was first believed."""
        return _if_another_day(self.state.valid_from, self.held[0].since)

    @property
    def true_until(self) -> Moment | None:
        return _if_another_day(self.state.valid_until, self.held[-1].until)


@dataclass(frozen=True, slots=True, eq=False)
class Timeline:
    # Newest first.
    entries: list[Entry]
    # The whole period, whichever entries were asked for.
    start: datetime
    now: datetime
    beliefs: dict[str, Belief] = field(default_factory=dict)
    # For each memory that replaced another, the id of that one.
    replaced: dict[str, str] = field(default_factory=dict)
    # The names of what relations point to.
    names: dict[str, str] = field(default_factory=dict)
    # How many entries the search and the filter left out.
    left_out: int = 0
    sought: tuple[Terms, ...] = ()
    # The latest state of each memory that has a past in another program.
    imported: dict[str, State] = field(default_factory=dict)

    def latest(self, memory_id: str) -> State:
        return self.imported.get(memory_id) or self.beliefs[memory_id].state

    def stands(self, entry: Entry) -> bool:
        """Whether its memory is still believed, in these words."""
        if not (state := entry.state):
            return False
        if entry.program:
            latest = self.latest(state.id)
            return latest.status is Status.CURRENT and latest.statement == state.statement
        return (self.belief(entry) or self.beliefs[state.id]).held[-1].until is None

    def marks(self, text: str) -> list[Span]:
        return match_spans(text, self.sought)

    def belief(self, entry: Entry) -> Belief | None:
        """In the entry's wording. An episode happened; it is not held for a time."""
        state = entry.state if entry.event not in (Event.EPISODE, Event.ELSEWHERE) else None
        return self.beliefs[state.id].as_worded(entry.at) if state else None

    def before(self, entry: Entry) -> list[Belief]:
        """What the entry's wording followed, oldest first."""
        if entry.program or not (previous := entry.previous):
            return []
        if entry.event is Event.REPLACED:
            return self.chain(previous.id)
        return [self.beliefs[previous.id].as_worded(previous.changed_at)]

    def chain(self, memory_id: str) -> list[Belief]:
        """This belief and the last few that it followed, oldest first."""
        ids = [memory_id]
        while len(ids) < CHAIN_SHOWN and (id_ := self.replaced.get(ids[-1])) and id_ not in ids:
            ids.append(id_)
        return [self.beliefs[id_] for id_ in reversed(ids)]

    def gist(self, state: State) -> str | None:
        """What sets it apart within a chain: its named value, or the other end of its relation."""
        return state.value or self.names.get(state.object_id or "")


def day_of(moment: Moment) -> date:
    """The date as it was where the moment happened."""
    return moment.date() if isinstance(moment, datetime) else moment


def _if_another_day(moment: Moment | None, believed: datetime | None) -> Moment | None:
    if moment is None or believed is None:
        return moment
    return None if moment == believed or day_of(moment) == local_time(believed).date() else moment

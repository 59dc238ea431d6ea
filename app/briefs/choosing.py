"""Fills a budget with lines, the most important first, loading only what has a chance to fit."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from app.briefs.brief import HEADINGS, Heading, Line
from app.briefs.candidates import Candidates, Standing
from app.briefs.entries import Writer, one_line
from app.briefs.rendering import heading_text, line_text
from app.briefs.sides import Sides
from app.briefs.tokens import count_tokens
from store.records import Memory
from store.tables.briefing import Outline
from store.transaction import Transaction
from store.vocabulary import Kind

# How much of a contested budget each kind gets. None stands for the conflicts.
_SHARES: dict[Kind | None, int] = {
    Kind.CONSTRAINT: 4,
    Kind.DECISION: 4,
    Kind.OPEN_LOOP: 3,
    None: 2,
    Kind.PREFERENCE: 2,
    Kind.FACT: 2,
    Kind.EPISODE: 1,
}
# Of the room that is left when their turn comes. They get any more only after the rest.
_TOPIC_WORDS_PART = 2 / 3
_HABITS_PART = 1 / 8
# Of the whole room: a small project's brief should not fill up with the owner's life.
_BACKGROUND_PART = 1 / 8
_LOADED_AT_ONCE = 24
# A queue is given up after so many that were too long, or so many that gave way to others.
_MOST_TOO_LONG = 24
_MOST_OUTWEIGHED = 200
_CLASHES_WITH_SHOWN = "in conflict with another memory in this brief"


@dataclass(frozen=True, slots=True, repr=False)
class Pick:
    heading: Heading
    line: Line


@dataclass(slots=True, repr=False)
class _Queue:
    waiting: deque[Outline]
    share: int = 1
    # None files each under its kind.
    heading: Heading | None = None
    # The most tokens that it may spend.
    limit: float = float("inf")
    spent: int = 0
    too_long: int = 0
    outweighed: int = 0

    @property
    def is_open(self) -> bool:
        hopeless = self.too_long >= _MOST_TOO_LONG or self.outweighed >= _MOST_OUTWEIGHED
        return bool(self.waiting) and not hopeless


class Chooser:
    def __init__(self, tx: Transaction, writer: Writer, sides: Sides, room: int) -> None:
        self._tx, self._writer, self._sides, self._room = tx, writer, sides, room
        self._loaded: dict[str, Memory] = {}
        self._shown: set[str] = set()
        self._texts: set[str] = set()
        self._headings: set[Heading] = set()
        # In the order of their claim, so that the last is the first to go.
        self.picks: list[Pick] = []
        self.outweighed: set[str] = set()

    def choose(self, candidates: Candidates) -> None:
        def queue(standing: Standing, heading: Heading | None = None, part: float = 1) -> _Queue:
            return _Queue(deque(candidates.of(standing)), 2, heading, part * self._room)

        background = queue(Standing.BACKGROUND, part=_BACKGROUND_PART)
        self._take(queue(Standing.PINNED, Heading.PINNED))
        self._take(queue(Standing.TRIGGERED, Heading.TASK))
        self._take(queue(Standing.ON_TOPIC, Heading.TASK, _TOPIC_WORDS_PART))
        standing = self._by_kind(candidates.of(Standing.DUE, Standing.ALWAYS))
        self._take(*standing, queue(Standing.HABIT, part=_HABITS_PART))
        self._take(*self._by_kind(candidates.of(Standing.IF_ROOM)))
        self._take(queue(Standing.ON_TOPIC, Heading.TASK))
        self._take(queue(Standing.HABIT))
        self._take(background)

    def _by_kind(self, outlines: Sequence[Outline]) -> list[_Queue]:
        queues = {kind: _Queue(deque(), share) for kind, share in _SHARES.items()}
        for outline in outlines:
            disputed = self._sides.may_be_disputed(outline.id)
            queues[None if disputed else outline.kind].waiting.append(outline)
        return list(queues.values())

    def _take(self, *queues: _Queue) -> None:
        """The turn goes to the queue that has had least for its share, so that none starves."""
        while open_ := [queue for queue in queues if queue.is_open]:
            queue = min(open_, key=lambda one: one.spent / one.share)
            id_ = queue.waiting[0].id
            if id_ not in self._shown and id_ not in self.outweighed:
                if id_ not in self._loaded:
                    next_up = islice(queue.waiting, _LOADED_AT_ONCE)
                    self._loaded |= self._tx.memories.get(one.id for one in next_up)
                self._try(self._loaded[id_], queue)
            queue.waiting.popleft()

    def _try(self, memory: Memory, queue: _Queue) -> None:
        room = min(self._room, queue.limit - queue.spent)
        # Wording and comparing it take far longer than this.
        if count_tokens(one_line(memory.statement)) > room:
            queue.too_long += 1
            return
        pick = self._pick(memory, queue.heading)
        if pick is None:
            self.outweighed.add(memory.id)
            queue.outweighed += 1
            return
        cost = count_tokens(line_text(pick.line))
        if pick.heading not in self._headings:
            cost += count_tokens(heading_text(pick.heading))
        if cost > room:
            queue.too_long += 1
            return
        self._room -= cost
        queue.spent += cost
        self.picks.append(pick)
        self._headings.add(pick.heading)
        self._shown.update(pick.line.memory_ids)
        self._texts.update(entry.text for entry in pick.line.entries)

    def _pick(self, memory: Memory, heading: Heading | None) -> Pick | None:
        """None for one that gives way to another, or adds nothing to what is shown."""
        equals = self._sides.equals_of(memory)
        if equals is None:
            return None
        sides = [memory, *(one for one in equals if one.id not in self._shown)]
        entries = [self._writer.entry(one, with_kind=bool(heading or equals)) for one in sides]
        if entries[0].text in self._texts:
            return None
        if len(sides) <= len(equals):
            entries[0] = replace(entries[0], notes=(_CLASHES_WITH_SHOWN, *entries[0].notes))
        heading = heading or (Heading.CONFLICTS if equals else HEADINGS[memory.kind])
        return Pick(heading, Line(tuple(entries)))

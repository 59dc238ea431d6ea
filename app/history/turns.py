"""The turns in one memory's life, read from how its status and wording changed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from store.records import Memory
from store.tables.history import State
from store.vocabulary import UNDECIDED, Action, Actor, Status


class Event(StrEnum):
    BEGAN = "began"
    EPISODE = "episode"
    CORRECTED = "corrected"
    REPLACED = "replaced"
    RETIRED = "retired"
    ENDED = "ended"
    REINSTATED = "reinstated"
    # In the program that it was imported from, before the import.
    ELSEWHERE = "elsewhere"
    # Of a project, not of a memory.
    MILESTONE = "milestone"
    CLOSED = "closed"
    REOPENED = "reopened"
    MILESTONE_REOPENED = "milestone_reopened"


ENDINGS = {
    Status.SUPERSEDED: Event.REPLACED,
    Status.RETIRED: Event.RETIRED,
    Status.EXPIRED: Event.ENDED,
}


class Turn(NamedTuple):
    event: Event
    # None when the memory was stored by this turn.
    before: State | None
    after: State


class _Revision(Protocol):
    @property
    def action(self) -> Action: ...


R = TypeVar("R", bound=_Revision)


def standing(states: Sequence[R]) -> list[R]:
    """Without what was undone. Each undo takes back the last revision that still stood."""
    kept: list[R] = []
    for state in states:
        if state.action is Action.UNDO and len(kept) > 1:
            kept.pop()
        else:
            kept.append(state)
    return kept


def turns_of(states: Sequence[State]) -> Iterator[Turn]:
    """Oldest first. A proposal that was never approved has none."""
    before = None
    for after in standing(states):
        if after.status not in UNDECIDED:
            # It did not wait here for as long as another program had it.
            here = before if before and before.changed_by != Actor.SOURCE else None
            yield from (Turn(event, here, after) for event in _events(before, after))
        before = after


def is_undated(state: State | Memory, following: State | Memory) -> bool:
    """A step that the other program gave no date for is stored with the time of the next."""
    if state.changed_by != Actor.SOURCE or state.changed_at != following.changed_at:
        return False
    return state.action is Action.RETIRE or state.said_at is None


def _events(before: State | None, after: State) -> Iterator[Event]:
    held = after.status is Status.CURRENT
    if before is None or before.status in UNDECIDED:
        if not (held or after.believed_from):
            return
        yield Event.BEGAN
    elif before.status is not Status.CURRENT:
        if held:
            yield Event.REINSTATED
        return
    elif _said(before) != _said(after):
        yield Event.CORRECTED
    if ending := ENDINGS.get(after.status):
        yield ending


def _said(state: State) -> tuple[object, ...]:
    cases = [case.text for case in state.exceptions]
    return state.statement, state.value, state.certainty, cases

"""Gives an imported memory the history that it had in the other program."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from app.beliefs.change import Change
from app.review.proposal import Past, Standing, Wording
from store.days import start_of
from store.records import Memory, Moment
from store.vocabulary import Action, Actor, Status


def put_away(change: Change, memory: Memory) -> None:
    """What the other program no longer uses is never offered to agents, so it need not wait."""
    change.revise(
        memory,
        status=Status.RETIRED,
        believed_from=change.now,
        believed_until=change.now,
        sensitive=memory.sensitive or bool(memory.flags),
        flags=(),
    )


def record_past(change: Change, memory: Memory, past: Past, wordings: Sequence[Wording]) -> None:
    """These revisions were never current here: the vault did not believe them at the time."""
    ended = past.standing is not Standing.IN_USE
    if not (wordings or ended):
        return
    present = replace(
        change.memories.latest(memory),
        status=Status.PENDING,
        flags=(),
        believed_from=None,
        believed_until=None,
        valid_until=None,
        changed_by=Actor.SOURCE,
        action=Action.EDIT,
    )
    states = [
        replace(
            present, statement=one.statement, said_at=one.written_at, attribute=None, value=None
        )
        for one in wordings
    ]
    states.append(present)
    states[0] = replace(states[0], action=Action.ADD)
    times = [state.said_at for state in states]
    if ended:
        states.append(replace(present, status=Status.RETIRED, action=Action.RETIRE))
        times.append(past.ended_at)
    change.memories.earlier += [
        replace(state, revision=number, changed_at=at)
        for number, (state, at) in enumerate(
            zip(states, _in_order(times, change.now), strict=True), 1
        )
    ]
    change.revise(memory, revision=len(states) + 1)


def _in_order(times: Sequence[Moment | None], now: datetime) -> list[datetime]:
    """Of a step without a date, all that is known is that it came before the next."""
    latest, ordered = now, []
    for moment in reversed(times):
        latest = min(start_of(moment), latest) if moment else latest
        ordered.append(latest)
    return ordered[::-1]

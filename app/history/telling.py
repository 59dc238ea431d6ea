"""A timeline's entries in plain words, for the window and the command line alike."""

from collections.abc import Callable
from itertools import groupby

from app.beliefs.ageing import never_held
from app.history.entries import Belief, Entry, State, Timeline
from app.history.turns import Event
from app.translation import tr
from app.wording import day, memories
from store.days import local_time
from store.records import Moment
from store.vocabulary import Action, Certainty

DayWords = Callable[[Moment], str]

_EVENTS = {
    Event.BEGAN: tr("Began to be believed"),
    Event.EPISODE: tr("Episode"),
    Event.CORRECTED: tr("Corrected"),
    Event.REPLACED: tr("Replaced"),
    Event.RETIRED: tr("Retired"),
    Event.ENDED: tr("Ended"),
    Event.REINSTATED: tr("Believed again"),
    Event.MILESTONE: tr("Milestone completed"),
    Event.CLOSED: tr("The project was closed"),
    Event.REOPENED: tr("The project was reopened"),
    Event.MILESTONE_REOPENED: tr("Milestone reopened"),
}
_CAUSES = {
    (Event.RETIRED, Action.RETIRE_ENTITY): tr("Retired with its person or project"),
    (Event.RETIRED, Action.SETTLE): tr("Retired to settle a conflict"),
    (Event.REPLACED, Action.JOIN): tr("Joined to its duplicate"),
    (Event.ENDED, Action.EXPIRE): tr("Ended, as its date had passed"),
    (Event.ENDED, Action.COMPLETE): tr("Marked as done"),
    (Event.ENDED, Action.END_WITH_MILESTONE): tr("Ended with its milestone"),
    (Event.ENDED, Action.CLOSE): tr("Ended when the project closed"),
    (Event.REINSTATED, Action.REOPEN): tr("Believed again on reopening"),
}
_DEEDS_ELSEWHERE = {Action.ADD: tr("stored it"), Action.RETIRE: tr("stopped using it")}
DOUBTS = {
    Certainty.PROPOSED: tr("proposed, not approved"),
    Certainty.CONSIDERED: tr("only considered"),
    Certainty.UNVERIFIED: tr("not verified"),
}


def what_happened(entry: Entry) -> str:
    event, state, previous = entry.event, entry.state, entry.previous
    if state is None:
        return _EVENTS[event]
    if entry.program:
        return _elsewhere(entry, state)
    if entry.milestone:
        return tr("Ended with the milestone “{milestone}”", milestone=entry.milestone)
    if previous:
        if event is Event.CORRECTED or is_narrowing(entry):
            return _correction(previous, state)
        return tr("Took in its duplicate") if previous.action is Action.JOIN else _EVENTS[event]
    usual = tr("Replaced by another memory") if event is Event.REPLACED else _EVENTS[event]
    return _CAUSES.get((event, state.action), usual)


def deed_elsewhere(action: Action) -> str:
    """What another program did to a memory before it was imported."""
    return _DEEDS_ELSEWHERE.get(action, tr("reworded it"))


def what_it_did(entry: Entry) -> str | None:
    """To the memories that are folded under it."""
    if not entry.fold:
        return None
    back = entry.event in (Event.REOPENED, Event.MILESTONE_REOPENED)
    count = memories(entry.fold.memories)
    if back:
        return tr("{memories} came back", memories=count)
    return tr("{memories} ended with it", memories=count)


def is_narrowing(entry: Entry) -> bool:
    """By an edit, or by a successor in the same words, as an agent's exception is stored."""
    before, after = entry.previous, entry.state
    if not (before and after) or (before.action is Action.JOIN and before.id != after.id):
        return False
    same = (before.statement, before.value) == (after.statement, after.value)
    return same and set(_cases(before)) < set(_cases(after))


def exception_words(entry: Entry) -> list[str]:
    """Those that this entry added come first."""
    cases = _cases(entry.state) if entry.state else []
    old = _cases(entry.previous) if entry.previous and is_narrowing(entry) else cases
    added = [tr("new exception: {text}", text=text) for text in cases if text not in old]
    return added + [tr("exception: {text}", text=text) for text in cases if text in old]


def what_went(entry: Entry) -> str | None:
    """The wording, exception or value that no longer stands after this entry."""
    before, after = entry.previous, entry.state
    if not (before and after) or is_narrowing(entry):
        return None
    if entry.event is Event.REPLACED or before.statement != after.statement:
        return before.statement
    gone = [text for text in _cases(before) if text not in _cases(after)]
    return "; ".join(gone) or (before.value if before.value != after.value else None)


def chain_words(timeline: Timeline, entry: Entry, longest: int = 40) -> list[str]:
    """Such as Alder, Birch, Cobalt: what followed what, up to this replacement."""
    if entry.event is not Event.REPLACED or not (entry.state and entry.previous):
        return []
    if entry.previous.action is Action.JOIN or is_narrowing(entry):
        return []
    earlier = timeline.before(entry)
    states = [*(belief.state for belief in earlier[:-1]), entry.previous, entry.state]
    follows_more = states[0].id in timeline.replaced
    # A narrowing is no link of its own.
    states = [next(same) for _, same in groupby(states, lambda one: (one.statement, one.value))]
    gists = [timeline.gist(state) for state in states]
    if not all(gists) or len(set(gists)) == 1:
        gists = [*_differences([state.statement for state in states])] if len(states) > 2 else []
    words = [text if len(text) <= longest else text[: longest - 1] + "…" for text in gists if text]
    return ["…", *words] if words and follows_more else words


def held_words(belief: Belief, words: DayWords = day) -> str:
    """From first to last, whatever gaps lie between."""
    since, until = words(local_time(belief.held[0].since)), belief.held[-1].until
    if until is None:
        return tr("since {since}", since=since)
    last = words(local_time(until))
    return (
        tr("only {since}", since=since)
        if last == since
        else tr("{since} to {last}", since=since, last=last)
    )


def truth_words(belief: Belief, words: DayWords = day) -> str | None:
    """Only where it differs from when it was believed."""
    if never_held(belief.state.valid_from, belief.state.valid_until):
        return tr("never true, as it turned out")
    first, last = (words(one) if one else None for one in (belief.true_from, belief.true_until))
    if first and last:
        return tr("true from {first} until {last}", first=first, last=last)
    if first:
        return tr("true from {first}", first=first)
    return tr("true until {last}", last=last) if last else None


def _elsewhere(entry: Entry, state: State) -> str:
    told = tr("{who} {did}", who=entry.program, did=deed_elsewhere(state.action))
    if entry.undated:
        told = tr("{told} (on or before this day)", told=told)
    return tr("{told} from", told=told) if what_went(entry) else told


def _correction(before: State, after: State) -> str:
    if before.statement != after.statement:
        return tr("Corrected from")
    old, new = set(_cases(before)), set(_cases(after))
    if old != new:
        if old <= new:
            return tr("Narrowed")
        return tr("An exception ended") if new <= old else tr("Exception corrected from")
    if before.value != after.value:
        return tr("Value corrected from") if before.value else tr("Given a value")
    if before.certainty is not after.certainty:
        return tr("Became firm") if after.certainty is Certainty.FIRM else tr("Became less sure")
    return _EVENTS[Event.CORRECTED]


def _cases(state: State) -> list[str]:
    return [case.text for case in state.exceptions]


def _differences(statements: list[str]) -> list[str]:
    """Each without the words that all of them begin and end with."""
    parts = [statement.split() for statement in statements]
    for end in (0, -1):
        while min(map(len, parts)) > 1 and len({words[end] for words in parts}) == 1:
            for words in parts:
                words.pop(end)
    return [" ".join(words) for words in parts]

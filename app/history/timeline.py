"""The timeline of a person, project, organisation or thing."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter

from app.beliefs.lookup import load_resolved_entity
from app.history.elsewhere import entries_elsewhere
from app.history.entries import Belief, Entry, Held, Timeline
from app.history.turns import ENDINGS, Event, Turn, standing, turns_of
from app.search.browse import Selection, browse
from app.search.marks import match_spans
from app.search.query import parse_query
from store.days import start_of
from store.records import Entity, Milestone
from store.tables.conditions import AllOf, AnyOf, Condition, Terms, Without, match_query
from store.tables.history import Histories, State
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Kind

_Lives = dict[str, list[Turn]]


class Show(StrEnum):
    EVERYTHING = "everything"
    CHANGES = "changes"
    EPISODES = "episodes"


_SHOWN = {
    Show.EVERYTHING: set(Event),
    Show.CHANGES: set(Event) - {Event.BEGAN, Event.EPISODE},
    Show.EPISODES: {Event.EPISODE},
}


def timeline(
    vault: Vault,
    entity_id: str,
    show: Show = Show.EVERYTHING,
    text: str = "",
    *,
    typing: bool = False,
) -> Timeline:
    """`text` is a search. It keeps the entries of the memories that it finds, in any status."""
    now = vault.clock()
    with vault.read() as tx:
        entity = load_resolved_entity(tx, entity_id)
        family = tx.entities.family_ids([entity.id])
        histories = tx.history.about(family)
        own = _lives(histories)
        lives = own | _neighbours(tx, own)
        milestones = tx.provenance.milestones()
        filed = {id_ for turns in own.values() for one in turns if (id_ := one.after.project_id)}
        projects = {id_: one.name for id_, one in tx.entities.resolve(filed - {*family}).items()}
        entries = list(entries_elsewhere(tx, histories))
        imported = {id_: histories[id_][-1] for one in entries if (id_ := one.memory_id)}
        entries += _memory_entries(lives, own.keys(), milestones, projects)
        entries += _project_entries(tx, entity, family, milestones)
        pairs = [(one.state, one.previous) for one in entries if one.state and one.previous]
        ends = {state.object_id for pair in pairs for state in pair if state.object_id}
        names = {id_: end.name for id_, end in tx.entities.resolve(ends).items()}
    # Of entries made in one instant, the one that was stored last comes first.
    entries.sort(key=attrgetter("at"))
    entries.reverse()
    kept = [entry for entry in entries if entry.event in _SHOWN[show]]
    parsed = parse_query(text, lambda _kind, _name: frozenset(), typing=typing)
    if text.strip():
        search = Selection(text=text, status=None, entity_ids=(entity.id,), typing=typing)
        ids = set(browse(vault, search).ids)
        kept = [entry for entry in kept if _is_found(entry, ids, parsed.condition, lives)]
    return Timeline(
        kept,
        min(entries[-1].at, now) if entries else now,
        now,
        {id_: _belief(turns) for id_, turns in lives.items()},
        {
            new.id: old.id
            for new, old in pairs
            if new.id != old.id and old.action is not Action.JOIN
        },
        names,
        len(entries) - len(kept),
        tuple(parsed.sought),
        imported,
    )


def _lives(histories: Histories) -> _Lives:
    return {id_: turns for id_, states in histories.items() if (turns := list(turns_of(states)))}


def _neighbours(tx: Transaction, own: _Lives) -> _Lives:
    """What these replaced or were replaced by may be about someone else."""
    earlier = {id_ for turns in own.values() if (id_ := turns[-1].after.replaces_id)}
    later = {id_ for turns in own.values() for one in turns if (id_ := one.after.replaced_by_id)}
    return _lives(tx.history.of((earlier | later) - own.keys()))


def _memory_entries(
    lives: _Lives,
    own: Collection[str],
    milestones: Mapping[str, Milestone],
    projects: Mapping[str, str],
) -> list[Entry]:
    replacements = list(_replacements(lives))
    # A replacement is one entry, which tells the end of one memory and the start of the other.
    told = {(old.id, Event.REPLACED, old.changed_at) for old, _ in replacements}
    told |= {(new.id, Event.BEGAN, old.changed_at) for old, new in replacements}
    entries = [
        _entry(turn, milestones, _cause(turn, last, milestones, projects))
        for id_ in own
        for last, turn in pairwise([lives[id_][0], *lives[id_]])
        if (id_, turn.event, turn.after.changed_at) not in told
    ]
    return entries + [
        Entry(Event.REPLACED, old.changed_at, new, old)
        for old, new in replacements
        if old.id in own or new.id in own
    ]


def _replacements(lives: _Lives) -> Iterator[tuple[State, State]]:
    """Both memories as they were at that moment."""
    for turns in lives.values():
        for event, _, old in turns:
            if event is Event.REPLACED:
                states = (turn.after for turn in lives.get(old.replaced_by_id or "", ()))
                if then := [state for state in states if state.changed_at <= old.changed_at]:
                    yield old, then[-1]


def _cause(
    turn: Turn, last: Turn, milestones: Mapping[str, Milestone], projects: Mapping[str, str]
) -> Entry | None:
    """What was reopened shows in how the memory had ended, which is its `last` turn."""
    back = turn.event is Event.REINSTATED and turn.after.action is Action.REOPEN
    if not (back or turn.event is Event.ENDED):
        return None
    ended, at = (last if back else turn).after, turn.after.changed_at
    if ended.action is Action.CLOSE:
        project = projects.get(ended.project_id or "")
        return Entry(Event.REOPENED if back else Event.CLOSED, at, project=project)
    milestone = milestones.get(ended.milestone_id or "")
    if milestone and ended.action is Action.END_WITH_MILESTONE:
        event = Event.MILESTONE_REOPENED if back else Event.MILESTONE
        return Entry(event, at, milestone=milestone.name)
    return None


def _entry(turn: Turn, milestones: Mapping[str, Milestone], cause: Entry | None) -> Entry:
    event, before, after = turn
    if event is Event.BEGAN and after.kind is Kind.EPISODE:
        # An episode belongs where it happened, however much later it was stored.
        happened = start_of(after.valid_from or after.changed_at)
        return Entry(Event.EPISODE, min(happened, after.changed_at), after)
    if event is Event.ENDED and after.action is Action.END_WITH_MILESTONE:
        milestone = milestones.get(after.milestone_id or "")
        name = milestone.name if milestone else None
        return Entry(event, after.changed_at, after, milestone=name, cause=cause)
    previous = before if event is Event.CORRECTED else None
    return Entry(event, after.changed_at, after, previous, cause=cause)


def _project_entries(
    tx: Transaction, entity: Entity, family: Collection[str], milestones: Mapping[str, Milestone]
) -> Iterator[Entry]:
    for milestone in milestones.values():
        if milestone.project_id in family and milestone.completed_at:
            yield Entry(Event.MILESTONE, milestone.completed_at, milestone=milestone.name)
    for before, after in pairwise(standing(tx.entities.histories([entity.id])[entity.id])):
        if before.closed != after.closed:
            yield Entry(Event.CLOSED if after.closed else Event.REOPENED, after.changed_at)


def _belief(turns: list[Turn]) -> Belief:
    held, reworded = [], []
    for event, before, after in turns:
        if event in (Event.BEGAN, Event.REINSTATED):
            held.append(Held(after.changed_at, None))
        elif event in ENDINGS.values():
            held[-1] = Held(held[-1].since, after.changed_at)
        elif before and before.statement != after.statement:
            reworded.append(after.changed_at)
    return Belief(tuple(held), turns[-1].after, tuple(reworded))


def _is_found(entry: Entry, ids: Collection[str], condition: Condition, lives: _Lives) -> bool:
    states = [state for state in (entry.state, entry.previous) if state]
    if any(state.id in ids for state in states):
        return True
    # The search index has neither earlier wordings nor the names of milestones.
    texts = [
        one.statement
        for one in states
        if entry.program or one.statement != lives[one.id][-1].after.statement
    ]
    return any(_has_words(text, condition) for text in (*texts, entry.milestone) if text)


def _has_words(text: str, condition: Condition) -> bool:
    """Words are all that a bare text can be asked for."""
    match condition:
        case Terms():
            return bool(match_spans(text, [condition]))
        case AllOf(parts):
            return all(_has_words(text, part) for part in parts)
        case AnyOf(parts):
            return any(_has_words(text, part) for part in parts)
        case Without(part):
            return match_query(part) is not None and not _has_words(text, part)
    return False

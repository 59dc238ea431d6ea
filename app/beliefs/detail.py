"""Everything about one memory: its history, its neighbours in time, and where copies live."""

from dataclasses import dataclass
from datetime import datetime

from app.beliefs.lookup import load_memories
from app.beliefs.names import namesakes
from app.beliefs.untouched import program_name
from app.beliefs.views import EntityLabel, MemoryView, describe, views_of
from app.beliefs.whereabouts import copies_inside, copies_outside
from app.history.turns import is_undated
from app.review.promotion import rule_names
from app.review.rivals import MOST_RIVALS, standing_rivals
from app.translation import tr
from store.records import Memory
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import LIVE_STATUSES, Action, Actor, Status

_PARTS = {
    tr("wording"): ("statement", "relation"),
    tr("exceptions"): ("exceptions",),
    tr("kind"): ("kind",),
    tr("subject"): ("subject_id", "object_id"),
    tr("project"): ("project_id",),
    tr("value"): ("attribute", "value"),
    tr("certainty"): ("certainty",),
    tr("authority"): ("authority",),
    tr("date"): ("said_at",),
    tr("end"): ("expires", "milestone_id"),
    tr("link"): ("link",),
    tr("pin"): ("pinned",),
    tr("sensitive mark"): ("sensitive",),
}
_LONGEST_LINEAGE = 50
_ACTORS: dict[str, str] = {Actor.OWNER: tr("You"), Actor.MEMLENS: "Memlens"}


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """The memory as one change left it."""

    revision: int
    at: datetime
    # "You", "Memlens", an agent's name, a rule's, or that of the program that it came from.
    by: str
    action: Action
    status: Status
    statement: str
    # In plain words, such as "wording" or "exceptions".
    changed: tuple[str, ...]
    # The statement before, when this change reworded it.
    previous_statement: str | None
    reason: str | None
    # Another program did it, before the import, so `status` says nothing about the inbox.
    elsewhere: bool = False
    # That program recorded no date: it happened by `at`.
    undated: bool = False


@dataclass(frozen=True, slots=True)
class Reader:
    agent: str
    last_read_at: datetime
    times: int


@dataclass(frozen=True, slots=True)
class MemoryDetail:
    memory: MemoryView
    # Oldest first.
    history: tuple[HistoryEntry, ...]
    replaces: MemoryView | None
    replaced_by: MemoryView | None
    # In plain words.
    copies_inside: tuple[str, ...]
    copies_outside: tuple[str, ...]
    # The latest first.
    read_by: tuple[Reader, ...] = ()
    # Current and waiting memories that say otherwise, besides the one that it replaces.
    rivals: tuple[MemoryView, ...] = ()
    # Whom its unclear name could mean.
    could_be: tuple[EntityLabel, ...] = ()
    # It and what came before and after it, oldest first; empty when it stands alone.
    lineage: tuple[MemoryView, ...] = ()


def memory_detail(vault: Vault, memory_id: str) -> MemoryDetail:
    now = vault.clock()
    with vault.read() as tx:
        [memory] = load_memories(tx, [memory_id])
        [view] = describe(tx, [memory], now)
        states = [*tx.memories.earlier([memory.id]), memory]
        replaces = views_of(tx, [memory.replaces_id] if memory.replaces_id else [], now)
        replaced_by = describe(tx, _successors(tx, memory), now)
        lineage = _lineage(tx, memory)
        return MemoryDetail(
            view,
            _history(tx, states, view),
            next(iter(replaces), None),
            next(iter(replaced_by), None),
            copies_inside(vault.folder, tx, view, states),
            copies_outside(tx, view),
            _readers(tx, memory.id),
            tuple(describe(tx, _rivals(tx, memory), now)),
            tuple(
                map(EntityLabel.of, namesakes(tx, view.unclear_name) if view.unclear_name else ())
            ),
            tuple(describe(tx, lineage if len(lineage) > 1 else [], now)),
        )


def open_rivals(vault: Vault, memory_id: str) -> list[MemoryView]:
    """The current memories that say otherwise than this one, if it is current too."""
    detail = memory_detail(vault, memory_id)
    rivals = detail.rivals if detail.memory.status is Status.CURRENT else ()
    return [one for one in rivals if one.status is Status.CURRENT]


def _successors(tx: Transaction, memory: Memory) -> list[Memory]:
    if memory.status is not Status.SUPERSEDED:
        return []
    if memory.replaced_by_id:
        return list(tx.memories.get([memory.replaced_by_id]).values())
    # An older export has only the link that points back.
    return [one for one in tx.memories.replacing([memory.id]) if one.believed_from]


def _predecessors(tx: Transaction, memory: Memory) -> list[Memory]:
    named = tx.memories.get([memory.replaces_id] if memory.replaces_id else []).values()
    found = [*named, *tx.memories.replaced_by([memory.id])]
    return [one for one in found if memory.id in {later.id for later in _successors(tx, one)}]


def _lineage(tx: Transaction, memory: Memory) -> list[Memory]:
    """Earlier ones that it superseded together come in a row."""
    chain = {memory.id: memory}
    for step in (_predecessors, _successors):
        reached = [memory]
        while reached and len(chain) < _LONGEST_LINEAGE:
            found = {one.id: one for near in reached for one in step(tx, near)}
            reached = [one for one in found.values() if one.id not in chain][:_LONGEST_LINEAGE]
            more = {one.id: one for one in reached}
            chain = more | chain if step is _predecessors else chain | more
    return list(chain.values())


def _readers(tx: Transaction, memory_id: str) -> tuple[Reader, ...]:
    agents = tx.provenance.agents()
    readings = reversed(tx.calls.readings([memory_id]))
    return tuple(Reader(agents[one.agent_id].name, one.read_at, one.times) for one in readings)


def _rivals(tx: Transaction, memory: Memory) -> list[Memory]:
    """A current memory stands, whatever waits against it."""
    if memory.status not in LIVE_STATUSES:
        return []
    rivals = [
        one
        for one in standing_rivals(tx, memory)
        if one.id != memory.replaces_id and one.status in (Status.CURRENT, memory.status)
    ]
    return sorted(rivals, key=lambda one: one.status is not Status.CURRENT)[:MOST_RIVALS]


def _history(tx: Transaction, states: list[Memory], view: MemoryView) -> tuple[HistoryEntry, ...]:
    actors = _ACTORS | {id_: agent.name for id_, agent in tx.provenance.agents().items()}
    actors |= rule_names(tx)
    actors[Actor.SOURCE] = program_name(one.source_format for one in view.evidence)
    return tuple(
        HistoryEntry(
            state.revision,
            state.changed_at,
            actors.get(
                state.changed_by, tr("A rule") if state.action is Action.PROMOTE else tr("An agent")
            ),
            state.action,
            state.status,
            state.statement,
            _changed_parts(before, state),
            before.statement if before.statement != state.statement else None,
            state.reason,
            elsewhere=state.changed_by == Actor.SOURCE,
            undated=is_undated(state, after),
        )
        for before, state, after in zip(
            [states[0], *states], states, [*states[1:], states[-1]], strict=False
        )
    )


def _changed_parts(before: Memory, after: Memory) -> tuple[str, ...]:
    if before.changed_by == Actor.SOURCE:
        # Of what another program had, only the wording is known.
        return ("wording",) if before.statement != after.statement else ()
    # A change of status sets the last day too, which is no news.
    parts = _PARTS | ({tr("last day"): ("valid_until",)} if before.status is after.status else {})
    return tuple(
        part
        for part, names in parts.items()
        if any(getattr(after, name) != getattr(before, name) for name in names)
    )

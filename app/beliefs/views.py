"""A memory as lists and commands show it: names instead of ids, and confidence as of now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from app.beliefs.ageing import Ending, confidence, ending_of, in_force, is_fading, next_review
from app.beliefs.lifecycle import says_the_same
from app.beliefs.then import Then
from app.beliefs.untouched import origins_among
from app.exchange.origins import Origin
from app.exchange.sources import source_name
from app.review.lapses import lapses_at
from app.review.proposal import CONTENT_FIELDS, EntityRef, Proposal
from app.selection.scores import Score
from store.records import Agent, Entity, Evidence, ExceptionCase, Memory, Moment, Source
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import (
    UNDECIDED,
    Action,
    Actor,
    Authority,
    Certainty,
    EntityKind,
    Flag,
    Kind,
    SourceFormat,
    SourceType,
    Status,
    Worth,
)

_COPIED_FIELDS = (
    *CONTENT_FIELDS,
    *("id", "revision", "status", "flags", "reason", "valid_from", "valid_until"),
    *("believed_from", "believed_until", "created_at", "confirmed_at", "review_on", "replaces_id"),
    *("worth", "replaced_by_id", "milestone_id"),
)


@dataclass(frozen=True, slots=True)
class EntityLabel:
    id: str
    name: str
    kind: EntityKind

    @classmethod
    def of(cls, entity: Entity) -> "EntityLabel":
        return cls(entity.id, entity.name, entity.kind)

    def as_ref(self) -> EntityRef:
        return EntityRef(self.name, self.kind)


@dataclass(frozen=True, slots=True, kw_only=True)
class EvidenceView:
    """With no agent and no source, the owner typed the memory in."""

    agent: str | None
    source_id: str | None
    source_path: str | None
    source_ref: str | None
    speaker: str | None
    said_at: Moment | None
    recorded_at: datetime
    quote: str | None
    quote_found: bool | None
    # The stored message that has the quote.
    message_id: str | None = None
    source_format: SourceFormat | None = None
    source_name: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MemoryView:
    id: str
    revision: int
    statement: str
    status: Status
    kind: Kind
    subject: EntityLabel | None
    relation: str | None
    object: EntityLabel | None
    # None makes it personal.
    project: EntityLabel | None
    attribute: str | None
    value: str | None
    exceptions: tuple[ExceptionCase, ...]
    certainty: Certainty
    authority: Authority
    source_type: SourceType
    confidence: float
    fading: bool
    sensitive: bool
    pinned: bool
    flags: tuple[Flag, ...]
    # Why it was rejected.
    reason: str | None
    said_at: Moment | None
    valid_from: Moment | None
    valid_until: Moment | None
    believed_from: datetime | None
    believed_until: datetime | None
    created_at: datetime
    confirmed_at: datetime
    expires: Moment | None
    milestone: str | None
    review_on: Moment | None
    # Only while the snooze lasts.
    snoozed_until: datetime | None
    replaces_id: str | None
    link: str | None
    triggers: tuple[str, ...]
    # Oldest first.
    evidence: tuple[EvidenceView, ...]
    # Why an agent's proposal was recommended or set aside.
    worth: Worth | None = None
    # Known only while it is undecided: how often agents have proposed it, a name in it that
    # could mean several people, and when it is erased unless the owner approves it.
    times_proposed: int = 0
    unclear_name: str | None = None
    lapses_at: datetime | None = None
    replaced_by_id: str | None = None
    milestone_id: str | None = None
    ending: Ending = Ending.REVIEW
    # When the owner is asked about it. None when something else will end it.
    next_review: Moment | None = None
    # `exceptions` also has those that have ended.
    exceptions_in_force: tuple[ExceptionCase, ...] = ()
    # Another current memory was seen to say otherwise, and that is not settled.
    disputed: bool = False
    # Of the passage that it was picked from.
    salience: Score | None = None
    carry: Score | None = None
    # When an imported memory was given words that its source does not have.
    reworded_at: datetime | None = None

    @property
    def source_ref(self) -> str | None:
        return approved_ref(self.evidence, self.believed_from)

    @property
    def origins(self) -> tuple[Origin, ...]:
        """The other programs that it was imported from."""
        return origins_among(one.source_format for one in self.evidence)

    def as_proposal(self) -> Proposal:
        """The starting point of an edit."""
        return Proposal(
            **{name: getattr(self, name) for name in CONTENT_FIELDS},
            subject=self.subject.as_ref() if self.subject else None,
            object=self.object.as_ref() if self.object else None,
            project=self.project.name if self.project else None,
            milestone=self.milestone,
        )


def approved_ref(
    evidence: Iterable[Evidence | EvidenceView], believed_from: datetime | None
) -> str | None:
    """Never one that an agent added later: agents are given this, and no one approved it."""
    for one in evidence:
        by_agent = one.agent_id if isinstance(one, Evidence) else one.agent
        if one.source_ref and not (by_agent and believed_from and one.recorded_at > believed_from):
            return one.source_ref
    return None


def memory_views(vault: Vault, ids: Sequence[str], then: Then | None = None) -> list[MemoryView]:
    """In the order asked. Those that were erased meanwhile are left out."""
    now = vault.clock()
    with vault.read() as tx:
        if then is None:
            return views_of(tx, ids, now)
        at = then.instant(now)
        found = tx.memories.as_they_stood(ids, at if then.believed else None)
        return describe(tx, [found[id_] for id_ in ids if id_ in found], at)


def views_of(tx: Transaction, ids: Sequence[str], now: datetime) -> list[MemoryView]:
    found = tx.memories.get(ids)
    return describe(tx, [found[id_] for id_ in ids if id_ in found], now)


def describe(tx: Transaction, memories: Sequence[Memory], now: datetime) -> list[MemoryView]:
    entities = tx.entities.resolve(set().union(*(memory.entity_ids for memory in memories)))
    labels: dict[str | None, EntityLabel] = {
        id_: EntityLabel.of(entity) for id_, entity in entities.items()
    }
    evidence = tx.provenance.evidence_for(memory.id for memory in memories)
    sources, agents = tx.provenance.sources(), tx.provenance.agents()
    milestones = tx.provenance.milestones()
    undecided = _while_undecided(tx, memories)
    closed = {id_ for id_, entity in entities.items() if entity.closed}
    current = [memory.id for memory in memories if memory.status is Status.CURRENT]
    pairs = tx.conflicts.open(current) if current else []
    disputed = {id_ for pair in pairs for id_ in (pair.memory_id, pair.other_memory_id)}
    imported = [one for one in memories if any(e.source_id for e in evidence[one.id][:1])]
    reworded = _reworded(tx, imported)
    return [
        MemoryView(
            **{name: getattr(memory, name) for name in _COPIED_FIELDS}
            | undecided.get(memory.id, {}),
            subject=labels.get(memory.subject_id),
            object=labels.get(memory.object_id),
            project=labels.get(memory.project_id),
            confidence=confidence(memory, now),
            fading=is_fading(memory, now),
            ending=ending_of(memory, project_closed=memory.project_id in closed),
            next_review=next_review(memory, project_closed=memory.project_id in closed),
            exceptions_in_force=in_force(memory.exceptions, now),
            disputed=memory.id in disputed,
            reworded_at=reworded.get(memory.id),
            salience=_score(memory.salience, memory.salience_reasons),
            carry=_score(memory.carry, memory.carry_reasons),
            milestone=milestones[memory.milestone_id].name if memory.milestone_id else None,
            snoozed_until=until if (until := memory.snoozed_until) and until > now else None,
            evidence=tuple(_evidence_view(one, sources, agents) for one in evidence[memory.id]),
        )
        for memory in memories
    ]


def _score(value: float | None, reasons: tuple[str, ...]) -> Score | None:
    return None if value is None else Score(value, reasons)


def _reworded(tx: Transaction, memories: Sequence[Memory]) -> dict[str, datetime]:
    """Each is judged as of its own revision, which is an earlier one on a past day."""
    revised = {one.id: one for one in memories if one.revision > 1}
    found = {}
    for id_, states in (tx.memories.histories(revised) if revised else {}).items():
        theirs = latest = states[0]
        for state in states[1:]:
            if state.revision <= revised[id_].revision and state.statement != latest.statement:
                latest = state
                if state.changed_by == Actor.SOURCE or state.action is Action.IMPORT:
                    theirs = state
        if latest.statement != theirs.statement:
            found[id_] = latest.changed_at
    return found


def _while_undecided(tx: Transaction, memories: Sequence[Memory]) -> dict[str, dict[str, Any]]:
    waiting = [one for one in memories if one.status in UNDECIDED]
    if not waiting:
        return {}
    proposed = tx.proposals.of(memory.id for memory in waiting)
    replaced = tx.memories.histories(one.replaces_id for one in waiting if one.replaces_id)
    return {
        memory.id: {
            "flags": _flags_now(memory, replaced.get(memory.replaces_id or "", ())),
            "times_proposed": sum(one.times for one in proposed[memory.id]),
            "unclear_name": None
            if memory.subject_id
            else next((one.unclear_name for one in proposed[memory.id]), None),
            "lapses_at": lapses_at(memory),
        }
        for memory in waiting
    }


def _flags_now(memory: Memory, replaced_states: Sequence[Memory]) -> tuple[Flag, ...]:
    """What it would replace may have changed while it waited."""
    then = [state for state in replaced_states if state.changed_at <= memory.created_at]
    if then and not says_the_same(then[-1], replaced_states[-1]):
        return tuple(dict.fromkeys((*memory.flags, Flag.STALE)))
    return memory.flags


def _evidence_view(
    record: Evidence, sources: Mapping[str, Source], agents: Mapping[str, Agent]
) -> EvidenceView:
    return EvidenceView(
        agent=agents[record.agent_id].name if record.agent_id else None,
        source_id=record.source_id,
        source_path=sources[record.source_id].path if record.source_id else None,
        source_ref=record.source_ref,
        speaker=record.speaker,
        said_at=record.said_at,
        recorded_at=record.recorded_at,
        quote=record.quote,
        quote_found=record.quote_found,
        message_id=record.message_id,
        source_format=sources[record.source_id].format if record.source_id else None,
        source_name=source_name(sources[record.source_id]) if record.source_id else None,
    )

"""The one way in. Whatever the route, a new memory passes `take_in`: gate, recognise, store."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from app.beliefs.ageing import review_date, starting_confidence
from app.beliefs.change import Change
from app.beliefs.lifecycle import believe
from app.beliefs.lookup import load_memories
from app.beliefs.names import NameBook, is_owner, references
from app.forgetting.keeping_out import TurnedAway, blank_in_new_evidence
from app.forgetting.passages import BLANK
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.review.gate import has_secret, without_secrets
from app.review.limits import tidy_proposal
from app.review.proposal import Proposal
from app.review.recognise import KnownMemories
from store.errors import InvalidInputError, NotFoundError
from store.ids import new_id
from store.records import Entity, Evidence, Memory
from store.tables.memories import start_of
from store.vocabulary import Action, Consent, EntityKind, Flag, SourceType, Status


class Verdict(StrEnum):
    SAVED = "saved"
    PENDING = "pending"
    DUPLICATE = "duplicate"
    FORGOTTEN = "forgotten"
    SECRET = "secret"
    NEVER_STORE = "never_store"
    INVALID = "invalid"


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    memory_id: str | None = None
    reason: str | None = None
    # Stored although it was once forgotten, because the owner asked for it.
    brought_back: bool = False


@dataclass(frozen=True, slots=True)
class Route:
    """How something arrives. The default is the owner, by hand."""

    source_id: str | None = None
    agent_id: str | None = None
    review: bool = False
    keep_sensitive: bool = False
    bring_back: bool = False

    @property
    def by_hand(self) -> bool:
        return self.source_id is None and self.agent_id is None


@dataclass(frozen=True, slots=True)
class Exported:
    """A memory from our own export. It keeps its id, status and history."""

    memory: Memory
    history: tuple[Memory, ...]
    evidence: tuple[Evidence, ...]
    # Of what it is about, for recognising what was forgotten.
    names: tuple[str, ...] = ()
    about_forgotten: bool = False


def take_in(
    change: Change,
    arrivals: Sequence[Proposal | Exported],
    route: Route,
    progress: Progress | None = None,
    names: NameBook | None = None,
) -> list[Outcome]:
    """One outcome per arrival. A bad one never stops the rest."""
    progress = progress or Progress()
    gated = [_gate(arrival, route) for arrival in progress.over("Checking for secrets", arrivals)]
    intake = _Intake(change, route, names or NameBook(change, route.source_id), gated)
    outcomes = [intake.admit(arrival) for arrival in progress.over("Looking for duplicates", gated)]
    blank_in_new_evidence(change, intake.turned_away)
    for outcome in outcomes:
        if refusal := _COUNTED_REFUSALS.get(outcome.verdict):
            change.refusals[refusal] = change.refusals.get(refusal, 0) + 1
    return outcomes


_COUNTED_REFUSALS = {
    Verdict.SECRET: Action.REFUSE_SECRET,
    Verdict.NEVER_STORE: Action.REFUSE_PERSON,
}


@dataclass(frozen=True, slots=True)
class _Passed:
    arrival: Proposal | Exported
    masked: bool = False

    @property
    def statement(self) -> str:
        arrival = self.arrival
        return arrival.statement if isinstance(arrival, Proposal) else arrival.memory.statement


def _gate(arrival: Proposal | Exported, route: Route) -> _Passed | Outcome:
    if isinstance(arrival, Exported):
        if arrival.memory.sensitive or not has_secret(arrival):
            return _Passed(arrival)
        if route.keep_sensitive:
            return _Passed(replace(arrival, memory=replace(arrival.memory, sensitive=True)))
        return _Passed(without_secrets(arrival), masked=True)
    try:
        proposal = tidy_proposal(arrival)
    except InvalidInputError as error:
        return Outcome(Verdict.INVALID, reason=str(error))
    if not has_secret(proposal):
        return _Passed(proposal)
    if route.keep_sensitive:
        return _Passed(replace(proposal, sensitive=True))
    if route.source_id and not has_secret(tuple(references(proposal).values())):
        # Seeing what another program kept is the point of importing it.
        return _Passed(without_secrets(proposal), masked=True)
    return Outcome(Verdict.SECRET, reason="It looks like a password, key or other secret.")


class _Intake:
    def __init__(
        self, change: Change, route: Route, names: NameBook, gated: Sequence[_Passed | Outcome]
    ) -> None:
        self._change = change
        self._route = route
        self._names = names
        passed = [one for one in gated if isinstance(one, _Passed)]
        self._known = KnownMemories(
            change.tx, (one.statement for one in passed), live_only=route.by_hand
        )
        self._stored_ids = change.tx.memories.existing(
            one.arrival.memory.id for one in passed if isinstance(one.arrival, Exported)
        )
        self._tombstones = Tombstones(change.vault)
        self._cited: dict[str, set[str | None]] = defaultdict(set)
        self.turned_away: list[TurnedAway] = []

    def admit(self, gated: _Passed | Outcome) -> Outcome:
        if isinstance(gated, Outcome):
            return gated
        if isinstance(gated.arrival, Exported):
            return self._admit_exported(gated.arrival, masked=gated.masked)
        try:
            return self._admit_proposal(gated.arrival, masked=gated.masked)
        except (InvalidInputError, NotFoundError) as error:
            return Outcome(Verdict.INVALID, reason=str(error))

    def _admit_proposal(self, proposal: Proposal, *, masked: bool) -> Outcome:
        refs = {field: ref for field, ref in references(proposal).items() if ref}
        known = {field: self._names.find(ref) for field, ref in refs.items()}
        if any(entity and entity.consent is Consent.NEVER_STORE for entity in known.values()):
            return Outcome(Verdict.NEVER_STORE, reason="It is about someone marked “never store”.")
        draft = self._draft(proposal)
        if all(known.values()):
            ids: dict[str, Any] = {field: entity and entity.id for field, entity in known.items()}
            if duplicate := self._known.duplicate_of(replace(draft, **ids)):
                return self._join(duplicate, proposal)
        names = tuple(ref.name for ref in refs.values())
        forgotten = self._tombstones.covers(proposal.statement, names)
        if forgotten and not (self._route.by_hand or self._route.bring_back):
            quotes = (proposal.quote,) if proposal.quote else ()
            self.turned_away.append(TurnedAway(proposal.statement, quotes, names))
            return Outcome(Verdict.FORGOTTEN)
        replaced = (
            load_memories(self._change.tx, [proposal.replaces])[0] if proposal.replaces else None
        )
        waits = masked or self._route.review or self._route.agent_id is not None
        flags = self._flags(proposal, known.get("subject_id"), masked=masked) if waits else ()
        memory = replace(
            draft,
            **self._names.links(proposal),
            replaces_id=replaced.id if replaced else None,
            flags=flags,
        )
        self._change.memories.added[memory.id] = memory
        self._known.note(memory)
        self._cite(memory.id, proposal)
        if not waits:
            believe(self._change, memory)
        return Outcome(Verdict.PENDING if waits else Verdict.SAVED, memory.id, None, forgotten)

    def _admit_exported(self, exported: Exported, *, masked: bool) -> Outcome:
        memory = exported.memory
        if memory.id in self._stored_ids or memory.id in self._change.memories.added:
            return Outcome(Verdict.DUPLICATE, memory.id)
        if not exported.about_forgotten and (duplicate := self._known.duplicate_of(memory)):
            return Outcome(Verdict.DUPLICATE, duplicate)
        forgotten = memory.id in self._tombstones.ids or self._tombstones.covers(
            memory.statement, exported.names
        )
        if (forgotten and not self._route.bring_back) or exported.about_forgotten:
            quotes = tuple(one.quote for one in exported.evidence if one.quote)
            self.turned_away.append(TurnedAway(memory.statement, quotes, exported.names))
            return Outcome(Verdict.FORGOTTEN)
        if memory.status is Status.CURRENT and (masked or self._route.review):
            memory = replace(memory, status=Status.PENDING)
        if masked:
            memory = replace(memory, flags=(Flag.SECRET,))
        self._change.memories.added[memory.id] = memory
        self._change.memories.earlier += exported.history
        self._change.evidence += exported.evidence
        verdict = Verdict.PENDING if memory.status is Status.PENDING else Verdict.SAVED
        return Outcome(verdict, memory.id, None, forgotten)

    def _draft(self, proposal: Proposal) -> Memory:
        now = self._change.now
        return Memory(
            id=new_id(),
            status=Status.PENDING,
            **proposal.content(),
            valid_from=proposal.valid_from or proposal.said_at,
            base_confidence=starting_confidence(proposal.source_type, proposal.certainty),
            confirmed_at=min(start_of(proposal.said_at or now), now),
            review_on=review_date(proposal.kind, now),
            created_at=now,
            **self._change.stamp(),
        )

    def _flags(
        self, proposal: Proposal, subject: Entity | None, *, masked: bool
    ) -> tuple[Flag, ...]:
        about_person = proposal.subject is not None and proposal.subject.kind is EntityKind.PERSON
        raised = {
            Flag.SECRET: masked,
            Flag.SENSITIVE: proposal.sensitive,
            Flag.REPLACES: proposal.replaces is not None,
            Flag.EXTERNAL: proposal.source_type is SourceType.EXTERNAL,
            Flag.NEW_PERSON: self._route.agent_id is not None
            and about_person
            and not self._is_accepted(subject),
        }
        return tuple(flag for flag, applies in raised.items() if applies)

    def _is_accepted(self, person: Entity | None) -> bool:
        """The owner has let something be remembered about them."""
        if person is None:
            return False
        tx = self._change.tx
        return (
            is_owner(person)
            or person.consent is Consent.AGREED
            or bool(tx.memories.ids_about(tx.entities.family_ids([person.id]), Status.CURRENT))
        )

    def _join(self, memory_id: str, proposal: Proposal) -> Outcome:
        change = self._change
        if self._route.by_hand:
            [memory] = load_memories(change.tx, [memory_id])
            exceptions = tuple(dict.fromkeys(memory.exceptions + proposal.exceptions))
            if exceptions != memory.exceptions:
                change.revise(memory, Action.EDIT, exceptions=exceptions)
            if memory.status is Status.PENDING:
                believe(change, memory, Action.APPROVE)
        if proposal.source_ref:
            if memory_id not in self._cited:
                stored = change.tx.provenance.evidence_for([memory_id])[memory_id]
                self._cited[memory_id] = {record.source_ref for record in stored}
            cited = self._cited[memory_id]
            # Citing a passage again would bring back what was blanked in it.
            if not any(ref and (ref == proposal.source_ref or BLANK in ref) for ref in cited):
                self._cite(memory_id, proposal)
        return Outcome(Verdict.DUPLICATE, memory_id)

    def _cite(self, memory_id: str, proposal: Proposal) -> None:
        self._cited[memory_id].add(proposal.source_ref)
        self._change.evidence.append(
            Evidence(
                id=new_id(),
                memory_id=memory_id,
                recorded_at=self._change.now,
                source_id=self._route.source_id,
                agent_id=self._route.agent_id,
                source_ref=proposal.source_ref,
                speaker=proposal.speaker,
                said_at=proposal.said_at,
                quote=proposal.quote,
            )
        )

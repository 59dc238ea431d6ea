"""Admits what an agent proposes: recognise, judge, compare, and then wait for the owner."""

from dataclasses import replace
from typing import Any

from app.beliefs.change import Change
from app.beliefs.lifecycle import believe, changed_since_revision
from app.beliefs.names import NameBook, namesakes, references
from app.forgetting.passages import blanked
from app.forgetting.tombstones import names_itself
from app.review.acquaintance import (
    as_owner,
    is_accepted,
    is_someone_else,
    knows_everyone_in,
    with_stranger_named,
)
from app.review.admission import Admission
from app.review.corroboration import bears_out, corroborate, is_independent_witness
from app.review.detectors import judge
from app.review.echoes import find_echoed, new_exceptions
from app.review.likeness import stated_certainty
from app.review.promotion import promoting_rule
from app.review.proposal import Proposal
from app.review.route import Outcome, Route, Verdict
from app.review.rules import PASSING_RULES, WORTH_REASONS
from app.review.screening import NEVER_STORE, Gate, Passed
from store.ids import new_id
from store.records import Memory
from store.tables.proposals import Proposed
from store.vocabulary import (
    Action,
    Certainty,
    EntityKind,
    Flag,
    Kind,
    Rule,
    Setting,
    SourceType,
    Status,
    Worth,
)

# For each agent, so that one cannot bury the others.
MOST_WAITING = 500
MOST_SET_ASIDE = 500
_MOST_SOURCES = 10

_WORTH_OF_KINDS = {
    Kind.DECISION: Worth.DECISION,
    Kind.CONSTRAINT: Worth.CONSTRAINT,
    Kind.PREFERENCE: Worth.PREFERENCE,
}
_NO_ONE_NEW = Outcome(
    Verdict.NEVER_STORE,
    reason="It is about someone whom the owner has not agreed to remember.",
    refusal=Action.REFUSE_PERSON,
)


class AgentsAdmission(Admission):
    def __init__(
        self, change: Change, route: Route, names: NameBook, gate: Gate, agent_id: str
    ) -> None:
        super().__init__(change, route, names)
        self._gate = gate
        self._agent_id = agent_id

    def admit(self, passed: Passed) -> Outcome:
        if not isinstance(passed.arrival, Proposal):
            raise TypeError("An agent cannot bring an export.")
        proposal = _as_worded(passed.arrival)
        if quote := proposal.quote:
            proposal = replace(proposal, quote=blanked(quote, self._tombstones.spans_in(quote)))
        subject = proposal.subject
        is_person = subject and subject.kind is EntityKind.PERSON
        meant = namesakes(self._change.tx, subject.name) if subject and is_person else []
        if meant and all(one.id in self._gate.kept_out.ids for one in meant):
            return NEVER_STORE
        if subject and len(meant) > 1:
            unfiled = replace(proposal, subject=None, relation=None, object=None)
            return self._admit(unfiled, (*passed.flags, Flag.WHICH_PERSON), subject.name)
        return self._admit(proposal, passed.flags, None)

    def _admit(self, proposal: Proposal, flags: tuple[Flag, ...], unclear: str | None) -> Outcome:
        draft = self._draft(proposal)
        if sought := self._as_stored(draft, proposal):
            echoed = find_echoed(self._change.tx, self._comparer, sought, proposal, self._route)
            if echoed and echoed.subject_id and proposal.subject and not sought.subject_id:
                # The same words, about someone known, are not about this new person.
                echoed = None
            if echoed and not new_exceptions(draft, echoed):
                if not flags:
                    self._weigh_as_evidence(echoed, sought, proposal)
                return self._join(echoed, proposal)
            if echoed and echoed.status is Status.CURRENT and not proposal.replaces:
                return self._add_exception(echoed, proposal, flags)
        without_lead_in = replace(proposal, statement=proposal.statement.rpartition(": ")[2])
        if self._was_forgotten(proposal) or self._was_forgotten(without_lead_in):
            self._turn_away(proposal)
            return Outcome(Verdict.FORGOTTEN)
        proposal = with_stranger_named(self._change.tx, proposal)
        refs = filter(None, references(proposal).values())
        people = [self._names.find(ref) for ref in refs if is_someone_else(ref)]
        if not all(is_accepted(self._change.tx, person) for person in people):
            setting = self._gate.settings[Rule.NEW_PERSON]
            if setting is Setting.REFUSE:
                return _NO_ONE_NEW
            flags += (Flag.NEW_PERSON,) if setting is Setting.ASK else ()
        worth = _worth(proposal)
        if self._is_passing(worth) and not (proposal.sensitive or proposal.replaces):
            return self._set_aside(replace(draft, worth=worth), proposal, flags, unclear)
        if full := self._no_room():
            return full
        memory = self._filed(replace(draft, worth=worth), proposal, flags)
        return self._put_forward(memory, proposal, unclear)

    def _as_stored(self, draft: Memory, proposal: Proposal) -> Memory | None:
        """With the ids of what it is about. None when one is new, so that it can repeat nothing."""
        ids: dict[str, Any] = {}
        for field, ref in references(proposal).items():
            if ref and (entity := self._names.find(ref)):
                ids[field] = entity.id
            elif ref and not (
                ref is proposal.subject and names_itself(draft.statement, [ref.name])
            ):
                return None
        return replace(draft, **ids)

    def _add_exception(self, rule: Memory, proposal: Proposal, flags: tuple[Flag, ...]) -> Outcome:
        """A card for the rule as it stands, with one more exception."""
        draft = self._draft(proposal)
        added = [case for case in draft.exceptions if case.text in new_exceptions(draft, rule)]
        memory = replace(
            rule,
            id=draft.id,
            revision=1,
            status=Status.PENDING,
            exceptions=(*rule.exceptions, *added),
            sensitive=rule.sensitive or draft.sensitive,
            flags=flags + _outside(proposal),
            replaces_id=rule.id,
            derived_from_id=rule.id,
            believed_from=None,
            valid_from=None,
            snoozed_until=None,
            first_seen_at=None,
            created_at=draft.created_at,
            **self._change.stamp(),
        )
        return self._no_room() or self._put_forward(memory, proposal, None)

    def _put_forward(self, memory: Memory, proposal: Proposal, unclear: str | None) -> Outcome:
        change = self._change
        memory = self._compared(memory, by_words=True)
        if proposal.replaces and self._read_before_a_change(memory.replaces_id):
            memory = replace(memory, flags=(*memory.flags, Flag.STALE))
        rule = promoting_rule(change, self._agent_id, memory)
        rule = rule if rule and knows_everyone_in(change.tx, self._route.reader, memory) else None
        self._store(memory, proposal)
        self._note(memory.id, unclear, promoted=rule is not None)
        if rule is None:
            return Outcome(Verdict.PENDING, memory.id, flags=memory.flags)
        change.memories.earlier.append(memory)
        believe(change, memory)
        change.revise(memory, revision=2, action=Action.PROMOTE, changed_by=rule.id)
        return Outcome(Verdict.SAVED, memory.id)

    def _set_aside(
        self, draft: Memory, proposal: Proposal, flags: tuple[Flag, ...], unclear: str | None
    ) -> Outcome:
        reason = WORTH_REASONS[draft.worth or Worth.NOISE]
        if self._count(Status.SET_ASIDE) >= MOST_SET_ASIDE:
            full = f"It was not kept, as {MOST_SET_ASIDE} like it are set aside already."
            return Outcome(Verdict.INBOX_FULL, reason=f"{reason} {full}")
        memory = self._filed(draft, proposal, flags)
        memory = replace(memory, status=Status.SET_ASIDE, set_aside_at=self._change.now)
        self._store(memory, proposal)
        self._note(memory.id, unclear)
        return Outcome(Verdict.SET_ASIDE, memory.id, reason)

    def _weigh_as_evidence(self, memory: Memory, draft: Memory, proposal: Proposal) -> None:
        change = self._change
        if (
            bears_out(memory, proposal)
            and is_independent_witness(change.tx, self._agent_id, memory, proposal)
            # It may have matched only a wording that the owner has since corrected.
            and self._comparer.repeats(draft, memory)
            and self._cite_again(memory.id, proposal, _MOST_SOURCES)
        ):
            corroborate(change, memory, change.now)

    def _join(self, memory: Memory, proposal: Proposal) -> Outcome:
        """Being repeated is no evidence, so what the owner has decided on is left as it is."""
        if memory.status in (Status.PENDING, Status.SET_ASIDE):
            self._note(memory.id, None)
            self._cite_again(memory.id, proposal, _MOST_SOURCES)
            self._change.tx.activity.note_change()
        return Outcome(Verdict.DUPLICATE, memory.id, status=memory.status)

    def _note(self, memory_id: str, unclear: str | None, *, promoted: bool = False) -> None:
        self._change.proposed.append(
            Proposed(
                id=new_id(),
                memory_id=memory_id,
                agent_id=self._agent_id,
                created_at=self._change.now,
                promoted=promoted,
                unclear_name=unclear,
            )
        )

    def _no_room(self) -> Outcome | None:
        if self._count(Status.PENDING) < MOST_WAITING:
            return None
        return Outcome(
            Verdict.INBOX_FULL,
            reason=f"{MOST_WAITING} of this agent’s proposals wait already, which is the limit. "
            "The owner must review some before more can be taken.",
        )

    def _count(self, status: Status) -> int:
        added = sum(one.status is status for one in self._change.memories.added.values())
        return added + self._change.tx.proposals.count(self._agent_id, status)

    def _is_passing(self, worth: Worth) -> bool:
        rule = PASSING_RULES.get(worth)
        return rule is not None and self._gate.settings[rule] is Setting.SET_ASIDE

    def _read_before_a_change(self, memory_id: str | None) -> bool:
        tx = self._change.tx
        readings = tx.calls.readings([memory_id] if memory_id else [], self._agent_id)
        return any(changed_since_revision(tx, one.memory_id, one.revision) for one in readings)


def _as_worded(proposal: Proposal) -> Proposal:
    """A hedge in the statement outweighs a certainty that was left at its default."""
    if proposal.certainty is Certainty.FIRM:
        proposal = replace(
            proposal, certainty=stated_certainty(proposal.statement) or Certainty.FIRM
        )
    return replace(proposal, subject=as_owner(proposal.subject), object=as_owner(proposal.object))


def _outside(proposal: Proposal) -> tuple[Flag, ...]:
    return (Flag.EXTERNAL,) if proposal.source_type is SourceType.EXTERNAL else ()


def _worth(proposal: Proposal) -> Worth:
    """The kind that the agent names counts, but cannot make a stack trace a decision."""
    worth = judge(proposal.statement)
    if worth is Worth.NOISE or worth not in (Worth.ORDINARY, *PASSING_RULES):
        return worth
    if proposal.kind in (Kind.OPEN_LOOP, Kind.EPISODE) or proposal.attribute:
        return Worth.ORDINARY
    return _WORTH_OF_KINDS.get(proposal.kind, worth)

"""What is not the owner's own entry is first recognised, and checked for whom it is about."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from app.beliefs.change import Change
from app.beliefs.names import NameBook, namesakes, references
from app.forgetting.passages import blanked
from app.forgetting.tombstones import names_itself
from app.review.acquaintance import (
    as_owner,
    is_accepted,
    is_someone_else,
    with_stranger_named,
)
from app.review.admission import Admission
from app.review.detectors import judge
from app.review.echoes import find_echoed, new_exceptions
from app.review.likeness import stated_certainty
from app.review.proposal import Proposal
from app.review.route import Outcome, Route, Verdict
from app.review.rules import PASSING_RULES
from app.review.screening import NEVER_STORE, Gate, Passed
from app.translation import marked
from store.records import Memory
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

MOST_SOURCES = 10

_WORTH_OF_KINDS = {
    Kind.DECISION: Worth.DECISION,
    Kind.CONSTRAINT: Worth.CONSTRAINT,
    Kind.PREFERENCE: Worth.PREFERENCE,
}
_NO_ONE_NEW = Outcome(
    Verdict.NEVER_STORE,
    reason=marked("It is about someone whom the owner has not agreed to remember."),
    refusal=Action.REFUSE_PERSON,
)


class SuggestedAdmission(Admission, ABC):
    def __init__(self, change: Change, route: Route, names: NameBook, gate: Gate) -> None:
        super().__init__(change, route, names)
        self._gate = gate

    def admit(self, passed: Passed) -> Outcome:
        if not isinstance(passed.arrival, Proposal):
            raise TypeError("Only the owner can bring an export.")
        proposal = _as_worded(passed.arrival)
        if (quote := proposal.quote) and not self._route.bring_back:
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
            if echoed and self._can_amend(echoed, flags) and not proposal.replaces:
                return self._add_exception(echoed, proposal, flags)
        without_lead_in = replace(proposal, statement=proposal.statement.rpartition(": ")[2])
        forgotten = self._was_forgotten(proposal) or self._was_forgotten(without_lead_in)
        if forgotten and not self._route.bring_back:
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
        return self._take_new(replace(draft, worth=_worth(proposal)), proposal, flags, unclear)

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

    def _can_amend(self, rule: Memory, flags: tuple[Flag, ...]) -> bool:
        return rule.status is Status.CURRENT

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
        return self._take_amended(memory, proposal)

    @abstractmethod
    def _take_new(
        self, draft: Memory, proposal: Proposal, flags: tuple[Flag, ...], unclear: str | None
    ) -> Outcome: ...

    @abstractmethod
    def _take_amended(self, memory: Memory, proposal: Proposal) -> Outcome: ...

    @abstractmethod
    def _weigh_as_evidence(self, memory: Memory, draft: Memory, proposal: Proposal) -> None: ...

    @abstractmethod
    def _join(self, memory: Memory, proposal: Proposal) -> Outcome: ...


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
    """The kind that is named counts, but cannot make a stack trace a decision."""
    worth = judge(proposal.statement)
    if worth is Worth.NOISE or worth not in (Worth.ORDINARY, *PASSING_RULES):
        return worth
    if proposal.kind in (Kind.OPEN_LOOP, Kind.EPISODE) or proposal.attribute:
        return Worth.ORDINARY
    return _WORTH_OF_KINDS.get(proposal.kind, worth)

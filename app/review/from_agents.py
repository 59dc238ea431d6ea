"""Admits what an agent proposes: recognise, judge, compare, and then wait for the owner."""

from dataclasses import replace

from app.beliefs.change import Change
from app.beliefs.lifecycle import believe, changed_since_revision
from app.beliefs.names import NameBook
from app.conversations.quotes import with_quote_checked
from app.review.acquaintance import (
    knows_everyone_in,
)
from app.review.corroboration import bears_out, corroborate, is_independent_witness
from app.review.promotion import promoting_rule
from app.review.proposal import Proposal
from app.review.route import Outcome, Route, Verdict
from app.review.rules import PASSING_RULES, WORTH_REASONS
from app.review.screening import Gate, Passed
from app.review.suggested import MOST_SOURCES, SuggestedAdmission
from store.ids import new_id
from store.records import Memory
from store.tables.proposals import Proposed
from store.vocabulary import (
    Action,
    Flag,
    Setting,
    Status,
    Worth,
)

# For each agent, so that one cannot bury the others.
MOST_WAITING = 500
MOST_SET_ASIDE = 500


class AgentsAdmission(SuggestedAdmission):
    def __init__(
        self, change: Change, route: Route, names: NameBook, gate: Gate, agent_id: str
    ) -> None:
        super().__init__(change, route, names, gate)
        self._agent_id = agent_id

    def admit(self, passed: Passed) -> Outcome:
        if isinstance(passed.arrival, Proposal):
            proposal = with_quote_checked(self._change.tx, passed.arrival, self._route.reader)
            missing = (
                (Flag.UNSUPPORTED,) if proposal.heard and not proposal.heard.message_id else ()
            )
            passed = Passed(proposal, passed.flags + missing)
        return super().admit(passed)

    def _take_new(
        self, draft: Memory, proposal: Proposal, flags: tuple[Flag, ...], unclear: str | None
    ) -> Outcome:
        if self._is_passing(draft.worth) and not (proposal.sensitive or proposal.replaces):
            return self._set_aside(draft, proposal, flags, unclear)
        if full := self._no_room():
            return full
        return self._put_forward(self._filed(draft, proposal, flags), proposal, unclear)

    def _take_amended(self, memory: Memory, proposal: Proposal) -> Outcome:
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
        if not self._has_fewer(Status.SET_ASIDE, MOST_SET_ASIDE):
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
            and self._cite_again(memory.id, proposal, MOST_SOURCES)
        ):
            corroborate(change, memory, change.now)

    def _join(self, memory: Memory, proposal: Proposal) -> Outcome:
        """Being repeated is no evidence, so what the owner has decided on is left as it is."""
        if memory.status in (Status.PENDING, Status.SET_ASIDE):
            self._note(memory.id, None)
            self._cite_again(memory.id, proposal, MOST_SOURCES)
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
        if self._has_fewer(Status.PENDING, MOST_WAITING):
            return None
        return Outcome(
            Verdict.INBOX_FULL,
            reason=f"{MOST_WAITING} of this agent’s proposals wait already, which is the limit. "
            "The owner must review some before more can be taken.",
        )

    def _has_fewer(self, status: Status, most: int) -> bool:
        added = sum(one.status is status for one in self._change.memories.added.values())
        return self._change.tx.proposals.has_fewer(self._agent_id, status, most - added)

    def _is_passing(self, worth: Worth | None) -> bool:
        rule = PASSING_RULES.get(worth) if worth else None
        return rule is not None and self._gate.settings[rule] is Setting.SET_ASIDE

    def _read_before_a_change(self, memory_id: str | None) -> bool:
        tx = self._change.tx
        readings = tx.calls.readings([memory_id] if memory_id else [], self._agent_id)
        return any(changed_since_revision(tx, one.memory_id, one.revision) for one in readings)

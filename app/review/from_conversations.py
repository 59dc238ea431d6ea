"""Admits what was picked out of a conversation. No rule promotes it: it always waits."""

from dataclasses import replace

from app.review.admission import scores_of
from app.review.corroboration import bears_out, corroborate
from app.review.echoes import new_exceptions
from app.review.proposal import Proposal
from app.review.route import Outcome, Verdict
from app.review.rules import PASSING_RULES
from app.review.suggested import MOST_SOURCES, SuggestedAdmission
from store.days import start_of
from store.records import Memory
from store.vocabulary import Flag, Kind, Status, Worth


class ConversationsAdmission(SuggestedAdmission):
    def _take_new(
        self, draft: Memory, proposal: Proposal, flags: tuple[Flag, ...], unclear: str | None
    ) -> Outcome:
        if draft.worth is Worth.NOISE:
            return Outcome(Verdict.SET_ASIDE)
        # Its carry value has judged it already.
        worth = Worth.ORDINARY if draft.worth in PASSING_RULES else draft.worth
        # Only an agent's card can hold the name to ask about; this one is simply about no one.
        flags = tuple(flag for flag in flags if flag is not Flag.WHICH_PERSON)
        return self._wait(self._filed(replace(draft, worth=worth), proposal, flags), proposal)

    def _can_amend(self, rule: Memory, flags: tuple[Flag, ...]) -> bool:
        own_card = rule.status is Status.PENDING and rule.carry is not None
        return super()._can_amend(rule, flags) or (own_card and not flags)

    def _add_exception(self, rule: Memory, proposal: Proposal, flags: tuple[Flag, ...]) -> Outcome:
        if rule.status is not Status.PENDING:
            return super()._add_exception(rule, proposal, flags)
        # The rule still waits too, so one card holds both.
        new = new_exceptions(self._draft(proposal), rule)
        added = tuple(case for case in proposal.exceptions if case.text in new)
        self._change.revise(rule, exceptions=rule.exceptions + added)
        self._cite(rule.id, proposal)
        return Outcome(Verdict.DUPLICATE, rule.id, status=rule.status)

    def _take_amended(self, memory: Memory, proposal: Proposal) -> Outcome:
        return self._wait(replace(memory, **scores_of(proposal.heard)), proposal)

    def _wait(self, memory: Memory, proposal: Proposal) -> Outcome:
        memory = self._compared(memory, by_words=True)
        self._store(memory, proposal)
        return Outcome(Verdict.PENDING, memory.id, flags=memory.flags)

    def _clashing(self, memory: Memory) -> list[Memory]:
        """Monday's coffee and Tuesday's differ in their numbers, and both are true."""
        rivals = super()._clashing(memory)
        return [one for one in rivals if not (_is_picked_fact(memory) and _is_picked_fact(one))]

    def _weigh_as_evidence(self, memory: Memory, draft: Memory, proposal: Proposal) -> None:
        """A person saying it again is evidence, as of the day on which they did."""
        if (
            proposal.said_at
            and start_of(proposal.said_at) > memory.confirmed_at
            and bears_out(memory, proposal)
            and self._comparer.repeats(draft, memory)
            and self._cite_again(memory.id, proposal, MOST_SOURCES)
        ):
            corroborate(self._change, memory, proposal.said_at)

    def _join(self, memory: Memory, proposal: Proposal) -> Outcome:
        """Citing the passage lets forgetting find it. It does not renew the memory."""
        is_live = memory.status in (Status.PENDING, Status.CURRENT)
        # A sensitive passage must not become the quote of a memory that is not.
        if is_live and (memory.sensitive or not proposal.sensitive):
            self._cite_again(memory.id, proposal, MOST_SOURCES)
        return Outcome(Verdict.DUPLICATE, memory.id, status=memory.status)


def _is_picked_fact(memory: Memory) -> bool:
    return memory.kind is Kind.FACT and memory.status is Status.PENDING and memory.carry is not None

"""Admits what the owner adds or imports. It is current at once unless the gate flagged it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from app.beliefs.change import Change
from app.beliefs.lifecycle import believe, supersede
from app.beliefs.lookup import load_memories
from app.beliefs.names import NameBook, references
from app.forgetting.keeping_out import TurnedAway
from app.review.admission import Admission
from app.review.corroboration import bears_out, corroborate
from app.review.past import put_away, record_past
from app.review.proposal import Proposal
from app.review.recognise import KnownMemories
from app.review.route import Exported, Outcome, Route, Verdict
from app.review.screening import Passed
from store.records import Memory, Moment, altered
from store.tables.memories import wording_key
from store.vocabulary import Action, Flag, Status


class OwnersAdmission(Admission):
    def __init__(
        self, change: Change, route: Route, names: NameBook, passed: Sequence[Passed]
    ) -> None:
        super().__init__(change, route, names)
        self._known = KnownMemories(
            change.tx, (one.statement for one in passed), live_only=route.by_hand
        )
        if self._known.stored_ids:
            self._load_cited(self._known.stored_ids)
        # One import can read several sources.
        for added in change.memories.added.values():
            self._known.note(added)
        self._stored_ids = change.tx.memories.existing(
            one.arrival.memory.id for one in passed if isinstance(one.arrival, Exported)
        )

    def admit(self, passed: Passed) -> Outcome:
        if isinstance(passed.arrival, Exported):
            return self._admit_exported(passed.arrival, passed.flags)
        return self._admit_proposal(passed.arrival, passed.flags)

    def _admit_proposal(self, proposal: Proposal, gate_flags: tuple[Flag, ...]) -> Outcome:
        route, draft = self._route, self._draft(proposal)
        known = {field: self._names.find(ref) for field, ref in references(proposal).items() if ref}
        if all(known.values()):
            ids: dict[str, Any] = {field: entity and entity.id for field, entity in known.items()}
            unless = partial(self._is_another_time, proposal)
            if duplicate := self._known.duplicate_of(altered(draft, **ids), unless):
                return self._join(duplicate, proposal, flagged=bool(gate_flags))
        forgotten = self._was_forgotten(proposal)
        if forgotten and not (route.by_hand or route.bring_back):
            self._turn_away(proposal)
            return Outcome(Verdict.FORGOTTEN)
        memory = self._filed(draft, proposal, gate_flags)
        if proposal.in_use:
            # Comparing the words of every row would make a large import take hours.
            memory = self._compared(memory, by_words=route.by_hand)
        self._store(memory, proposal)
        self._known.note(memory)
        waits = proposal.in_use and (bool(gate_flags) or route.review)
        if not proposal.in_use:
            put_away(self._change, memory)
        elif not waits:
            believe(self._change, memory)
        self._add_past(memory, proposal)
        verdict = Verdict.PENDING if waits else Verdict.SAVED
        return Outcome(verdict, memory.id, None, forgotten, flags=memory.flags)

    def _is_another_time(self, proposal: Proposal, same_words: Memory) -> bool:
        """What was true once can be true again."""
        if proposal.has_period and (proposal.expires or same_words.expires):
            return proposal.valid_from != same_words.valid_from
        if self._route.by_hand or not proposal.replaces:
            return False
        stored = self._change.tx.memories.get([proposal.replaces, same_words.id])
        replaced, twin = stored.get(proposal.replaces), stored.get(same_words.id)
        if not (replaced and twin and replaced.status is Status.CURRENT):
            return False
        if twin is replaced:
            return wording_key(twin.statement) != wording_key(proposal.statement)
        return twin.status in (Status.SUPERSEDED, Status.SET_ASIDE)

    def _add_past(self, memory: Memory, proposal: Proposal) -> None:
        if past := proposal.past:
            wordings = [
                one
                for one in past.wordings
                if self._route.bring_back
                or not self._was_forgotten(replace(proposal, statement=one.statement))
            ]
            record_past(self._change, memory, past, wordings)

    def _admit_exported(self, exported: Exported, gate_flags: tuple[Flag, ...]) -> Outcome:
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
        if memory.status is Status.CURRENT and (gate_flags or self._route.review):
            memory = replace(memory, status=Status.PENDING)
        if gate_flags:
            memory = replace(memory, flags=gate_flags)
        self._change.memories.added[memory.id] = memory
        self._change.memories.earlier += exported.history
        self._change.evidence += exported.evidence
        verdict = Verdict.PENDING if memory.status is Status.PENDING else Verdict.SAVED
        return Outcome(verdict, memory.id, None, forgotten)

    def _join(self, memory_id: str, proposal: Proposal, *, flagged: bool) -> Outcome:
        change = self._change
        if self._route.by_hand:
            [memory] = load_memories(change.tx, [memory_id])
            exceptions = tuple(dict.fromkeys(memory.exceptions + proposal.exceptions))
            if exceptions != memory.exceptions:
                change.revise(memory, Action.EDIT, exceptions=exceptions)
            if memory.status is Status.PENDING:
                believe(change, memory, Action.APPROVE)
            if proposal.replaces:
                [replaced] = load_memories(change.tx, [proposal.replaces])
                if replaced.id != memory.id:
                    since = proposal.valid_from or proposal.said_at
                    supersede(change, replaced, replace(memory, valid_from=since))
        is_new_source = self._cite_again(memory_id, proposal)
        doubtful = flagged or self._route.review or not proposal.in_use
        if is_new_source and proposal.said_at and not doubtful:
            self._weigh_as_evidence(memory_id, proposal, proposal.said_at)
        return Outcome(Verdict.DUPLICATE, memory_id)

    def _weigh_as_evidence(self, memory_id: str, proposal: Proposal, said_at: Moment) -> None:
        """Only what is dated counts: an undated file may be older than the memory."""
        change = self._change
        memory = change.memories.added.get(memory_id) or load_memories(change.tx, [memory_id])[0]
        same_words = wording_key(memory.statement) == wording_key(proposal.statement)
        if same_words and bears_out(memory, proposal):
            corroborate(change, memory, said_at)

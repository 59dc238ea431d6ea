"""What the owner's and the agents' proposals have in common on their way in."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from app.beliefs.ageing import review_date, starting_confidence
from app.beliefs.change import Change
from app.beliefs.lookup import load_memories
from app.beliefs.names import NameBook, references
from app.forgetting.keeping_out import TurnedAway
from app.forgetting.passages import BLANK
from app.forgetting.tombstones import Tombstones
from app.review.proposal import Heard, Proposal
from app.review.rivals import MOST_RIVALS, Comparer, outranks, same_attribute
from app.review.route import Route
from app.translation import tr
from store.days import start_of
from store.errors import InvalidInputError
from store.ids import new_id
from store.records import Evidence, Memory, altered
from store.tables.conflicts import Conflict
from store.vocabulary import Flag, SourceType, Status


class Admission:
    def __init__(self, change: Change, route: Route, names: NameBook) -> None:
        self._change = change
        self._route = route
        self._names = names
        self._comparer = Comparer(change.tx)
        self._tombstones = Tombstones(change.vault)
        self._cited: dict[str, set[str | None]] = defaultdict(set)
        self._with_blanked_ref: set[str] = set()
        self.turned_away: list[TurnedAway] = []

    def _draft(self, proposal: Proposal) -> Memory:
        now, heard = self._change.now, proposal.heard
        if heard and heard.message_id and not self._change.tx.messages.get([heard.message_id]):
            raise InvalidInputError(tr("The message that it quotes has been erased meanwhile."))
        return Memory(
            id=new_id(),
            status=Status.PENDING,
            **proposal.content(),
            **scores_of(heard),
            valid_from=proposal.valid_from or (None if proposal.has_period else proposal.said_at),
            base_confidence=starting_confidence(proposal.source_type, proposal.certainty),
            confirmed_at=min(start_of(proposal.said_at or now), now),
            review_on=review_date(proposal.kind, now),
            created_at=now,
            **self._change.stamp(),
        )

    def _was_forgotten(self, proposal: Proposal) -> bool:
        return self._tombstones.covers(proposal.statement, _names_in(proposal))

    def _turn_away(self, proposal: Proposal) -> None:
        quotes = (proposal.quote,) if proposal.quote else ()
        self.turned_away.append(TurnedAway(proposal.statement, quotes, _names_in(proposal)))

    def _filed(self, draft: Memory, proposal: Proposal, gate_flags: tuple[Flag, ...]) -> Memory:
        """With its people and project, which are created now if they are new, and its flags."""
        replaced = self._replaceable(proposal.replaces) if proposal.replaces else None
        raised = {
            Flag.SENSITIVE: proposal.sensitive
            and {Flag.HEALTH, Flag.GOSSIP}.isdisjoint(gate_flags),
            Flag.EXTERNAL: proposal.source_type is SourceType.EXTERNAL,
        }
        flags = (*gate_flags, *(flag for flag, applies in raised.items() if applies))
        return altered(draft, **self._names.links(proposal), replaces_id=replaced, flags=flags)

    def _replaceable(self, id_: str) -> str:
        memory = self._change.memories.latest(load_memories(self._change.tx, [id_])[0])
        if memory.status is Status.SUPERSEDED and memory.replaced_by_id:
            raise InvalidInputError(
                tr(
                    "That memory was already replaced, by {replaced_by_id}. Replace that one.",
                    replaced_by_id=memory.replaced_by_id,
                )
            )
        return memory.id

    def _compared(self, memory: Memory, *, by_words: bool) -> Memory:
        """It replaces a current value that it outranks. Any other rival makes a conflict."""
        latest = self._change.memories.latest
        rivals = self._comparer.with_other_value(memory, MOST_RIVALS)
        rivals += self._clashing(memory) if by_words else []
        rivals = [one for one in map(latest, rivals) if one.status is not Status.SUPERSEDED]
        weaker = (
            one.id
            for one in rivals
            if one.status is Status.CURRENT
            and same_attribute(memory, one)
            and outranks(memory, one)
        )
        replaces_id = memory.replaces_id or next(weaker, None)
        flags = [Flag.REPLACES] if replaces_id else []
        for rival in rivals:
            if rival.id != replaces_id:
                flags.append(Flag.CONFLICT if same_attribute(memory, rival) else Flag.CLASH)
                self._change.conflicts.append(
                    Conflict(
                        id=new_id(),
                        memory_id=memory.id,
                        other_memory_id=rival.id,
                        raised_at=self._change.now,
                    )
                )
        if not flags:
            return memory
        all_flags = tuple(dict.fromkeys((*memory.flags, *flags)))
        return altered(memory, replaces_id=replaces_id, flags=all_flags)

    def _clashing(self, memory: Memory) -> list[Memory]:
        return self._comparer.clashing(memory)

    def _store(self, memory: Memory, proposal: Proposal) -> None:
        self._change.memories.added[memory.id] = memory
        if memory.status is Status.PENDING:
            self._comparer.note(memory)
        self._cite(memory.id, proposal)

    def _cite_again(self, memory_id: str, proposal: Proposal, most: int | None = None) -> bool:
        """Whether it was a new source."""
        if not proposal.source_ref:
            return False
        if memory_id not in self._cited:
            self._load_cited([memory_id])
        cited = self._cited[memory_id]
        if most is not None and len(cited) >= most:
            return False
        # Citing a passage again would bring back what was blanked in it.
        if proposal.source_ref in cited or memory_id in self._with_blanked_ref:
            return False
        self._cite(memory_id, proposal)
        return True

    def _load_cited(self, memory_ids: Collection[str]) -> None:
        self._cited.update((id_, set()) for id_ in memory_ids)
        for memory_id, source_ref in self._change.tx.provenance.source_refs(memory_ids):
            self._note_cited(memory_id, source_ref)

    def _note_cited(self, memory_id: str, source_ref: str | None) -> None:
        self._cited[memory_id].add(source_ref)
        if source_ref and BLANK in source_ref:
            self._with_blanked_ref.add(memory_id)

    def _cite(self, memory_id: str, proposal: Proposal) -> None:
        self._note_cited(memory_id, proposal.source_ref)
        heard = proposal.heard
        source_id = self._route.source_id or (heard.source_id if heard else None)
        # With the offset of where the owner is, so that it keeps its date when they travel.
        told_at = None if source_id else self._change.now.astimezone()
        self._change.evidence.append(
            Evidence(
                id=new_id(),
                memory_id=memory_id,
                recorded_at=self._change.now,
                source_id=source_id,
                message_id=heard.message_id if heard else None,
                quote_found=heard.message_id is not None if heard else None,
                agent_id=self._route.agent_id,
                source_ref=proposal.source_ref,
                speaker=proposal.speaker,
                said_at=proposal.said_at or told_at,
                quote=proposal.quote,
            )
        )


def scores_of(heard: Heard | None) -> dict[str, Any]:
    if not (heard and heard.salience and heard.carry):
        return {}
    return {
        "salience": heard.salience.value,
        "salience_reasons": heard.salience.reasons,
        "carry": heard.carry.value,
        "carry_reasons": heard.carry.reasons,
    }


def _names_in(proposal: Proposal) -> tuple[str, ...]:
    return tuple(ref.name for ref in references(proposal).values() if ref)

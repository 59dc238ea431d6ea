"""Which repeats of a belief are independent evidence for it, and so renew its confidence."""

from itertools import chain

from app.beliefs.change import Change
from app.review.proposal import Proposal
from store.days import start_of
from store.records import Memory, Moment
from store.transaction import Transaction
from store.vocabulary import Action, Certainty, SourceType, Status
from store.words import normal_form


def is_independent_witness(
    tx: Transaction, agent_id: str, memory: Memory, proposal: Proposal
) -> bool:
    """An agent that has read the memory, or is among its sources, may only be echoing it."""
    if not (proposal.source_ref and proposal.quote):
        return False
    # A rule that gains an exception is a new memory in the same words.
    twins = tx.memories.worded_like([memory.statement], ever=True)
    ids = {memory.id, memory.derived_from_id or memory.id, *(one.id for one in twins)}
    cited = list(chain(*tx.provenance.evidence_for(ids).values()))
    return not (
        any(one.agent_id == agent_id for one in chain(*tx.proposals.of(ids).values()))
        or any(one.agent_id == agent_id or one.source_ref == proposal.source_ref for one in cited)
        or normal_form(proposal.quote) in {normal_form(one.quote or "") for one in cited}
        or tx.calls.readings(ids, agent_id)
    )


def bears_out(memory: Memory, proposal: Proposal) -> bool:
    """A guess, an outside text or a weaker claim is no evidence."""
    return (
        memory.status is Status.CURRENT
        and proposal.source_type in (SourceType.EXPLICIT, SourceType.OBSERVED)
        and proposal.certainty in (Certainty.FIRM, memory.certainty)
    )


def corroborate(change: Change, memory: Memory, said_at: Moment) -> None:
    """It is as fresh as the evidence, and no surer than it began."""
    fresh, latest = min(start_of(said_at), change.now), change.memories.latest(memory)
    if latest.status is Status.CURRENT and fresh > latest.confirmed_at:
        change.revise(memory, Action.RENEW, confirmed_at=fresh)

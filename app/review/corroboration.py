"""Which repeats of a belief are independent evidence for it, and so renew its confidence."""

from app.beliefs.change import Change
from app.review.proposal import Proposal
from store.days import start_of
from store.records import Memory, Moment
from store.transaction import Transaction
from store.vocabulary import Action, Certainty, SourceType, Status


def is_independent_witness(
    tx: Transaction, agent_id: str, memory: Memory, proposal: Proposal
) -> bool:
    """An agent that has read the memory, or is among its sources, may only be echoing it."""
    if not (proposal.source_ref and proposal.quote):
        return False
    cited = tx.provenance.evidence_for([memory.id])[memory.id]
    return not (
        any(one.agent_id == agent_id or one.source_ref == proposal.source_ref for one in cited)
        or any(one.quote == proposal.quote for one in cited)
        or tx.calls.readings([memory.id], agent_id)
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
    fresh = min(start_of(said_at), change.now)
    if fresh > change.memories.latest(memory).confirmed_at:
        change.revise(memory, Action.RENEW, confirmed_at=fresh)

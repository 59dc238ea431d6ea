"""What a correction takes over from the memory that it replaces."""

from dataclasses import replace
from datetime import datetime

from app.beliefs.lookup import load_memories
from app.beliefs.views import describe
from app.review.proposal import Proposal
from store.errors import InvalidInputError, NotFoundError
from store.transaction import Transaction
from store.vocabulary import Kind


def filed_as_replaced(tx: Transaction, proposal: Proposal, now: datetime) -> Proposal:
    """A file's line that names no project must not turn a project's secret into a personal fact."""
    if not proposal.replaces:
        return proposal
    try:
        old = describe(tx, load_memories(tx, [proposal.replaces]), now)[0].as_proposal()
    except (InvalidInputError, NotFoundError):
        # Intake reports it.
        return proposal
    return replace(
        proposal,
        subject=proposal.subject or old.subject,
        project=proposal.project or old.project,
        kind=old.kind if proposal.kind is Kind.FACT else proposal.kind,
        sensitive=proposal.sensitive or old.sensitive,
    )

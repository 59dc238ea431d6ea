"""What a correction takes over from the memory that it replaces."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from app.beliefs.lookup import load_memories
from app.beliefs.views import describe
from app.review.proposal import Proposal
from store.errors import InvalidInputError, NotFoundError
from store.transaction import Transaction
from store.vocabulary import Kind


def taken_over(replaced: Proposal, given: Mapping[str, Any]) -> dict[str, Any]:
    """The proposal's fields: those given, and for the rest the old filing and sensitive mark."""
    names = [
        "subject",
        "project",
        "kind",
        "sensitive",
        *(["attribute"] if "value" in given else []),
    ]
    return {name: getattr(replaced, name) for name in names} | dict(given)


def filed_as_replaced(tx: Transaction, proposal: Proposal, now: datetime) -> Proposal:
    """A file's line that names no project must not turn a project's secret into a personal fact."""
    if not proposal.replaces:
        return proposal
    try:
        old = describe(tx, load_memories(tx, [proposal.replaces]), now)[0].as_proposal()
    except (InvalidInputError, NotFoundError):
        # Intake reports it.
        return proposal
    names = ("subject", "project", "kind", "sensitive", "attribute", "value")
    # A line cannot tell a default from a choice.
    said = {name: getattr(proposal, name) for name in names}
    given = {name: value for name, value in said.items() if value and value is not Kind.FACT}
    return replace(proposal, **taken_over(old, given))

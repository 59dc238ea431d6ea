"""Vaults with relations in them."""

from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import EntityKind


def relate(vault, subject, label, object_, kind=EntityKind.PERSON, *, review=False, **fields):
    """Returns the memory's id. `kind` is the object's."""
    proposal = Proposal(
        "", subject=EntityRef(subject), relation=label, object=EntityRef(object_, kind), **fields
    )
    return add_memory(vault, proposal, review=review).memory_ids[0]


def id_of(vault, name):
    return find_entity(vault, name).id

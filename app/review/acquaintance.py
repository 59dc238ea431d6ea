"""Whom an agent's proposal is about, and whether the owner and that agent know of them."""

from dataclasses import replace

from app.beliefs.names import OWNER_NAME, is_owner, is_owner_name, namesakes
from app.review.detectors import leading_person
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef, Proposal
from store.records import Entity, Memory
from store.tables.conditions import About, AllOf, Readable
from store.transaction import Transaction
from store.vocabulary import Consent, EntityKind, Status


def as_owner(ref: EntityRef | None) -> EntityRef | None:
    is_person = ref and ref.kind is EntityKind.PERSON
    return EntityRef(OWNER_NAME) if ref and is_person and is_owner_name(ref.name) else ref


def is_someone_else(ref: EntityRef) -> bool:
    return ref.kind is EntityKind.PERSON and ref.name != OWNER_NAME


def is_accepted(tx: Transaction, person: Entity | None) -> bool:
    """The owner has said so, or has let something be remembered about them."""
    return person is not None and (
        is_owner(person)
        or person.consent is Consent.AGREED
        or tx.memories.any_current_about(tx.entities.family_ids([person.id]))
    )


def with_stranger_named(tx: Transaction, proposal: Proposal) -> Proposal:
    """Leaving out whom it is about must not skip the question of consent."""
    name = None if proposal.subject else leading_person(proposal.statement)
    if name is None or is_owner_name(name) or len(name) > LONGEST_NAME:
        return proposal
    meant = namesakes(tx, name)
    known = any(is_accepted(tx, one) for one in meant) if meant else tx.entities.named(name)
    return proposal if known or len(meant) > 1 else replace(proposal, subject=EntityRef(name))


def knows_everyone_in(tx: Transaction, reader: Readable | None, memory: Memory) -> bool:
    """Else a kept memory would show the agent the name of someone outside its grant."""
    named = tx.entities.resolve(filter(None, (memory.subject_id, memory.object_id))).values()
    families = (frozenset(tx.entities.family_ids([one.id])) for one in named if not is_owner(one))
    return reader is None or all(
        tx.listing.count(AllOf((Status.CURRENT, reader, About(family)))) for family in families
    )

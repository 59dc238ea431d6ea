"""Proposals as the owner's forms start and finish them."""

from dataclasses import fields, replace

from app.beliefs.directory import find_entity
from app.beliefs.stages import milestones_of
from app.beliefs.views import MemoryView
from app.review.proposal import EntityRef, Proposal
from store.errors import MemlensError, NotFoundError
from store.vault import Vault
from store.vocabulary import EntityKind, SourceType


def successor_of(old: MemoryView, edited: Proposal | None = None) -> Proposal:
    """What was said of the old one, and its value, link and end date, are not the new one's.

    Whatever `edited` changes in the old one is kept.
    """
    before = old.as_proposal()
    afresh = replace(
        before,
        replaces=old.id,
        # A relation's own words would no longer fit its ends.
        statement="" if old.relation else old.statement,
        exceptions=old.exceptions_in_force,
        source_type=SourceType.EXPLICIT,
        value=None,
        said_at=None,
        expires=None,
        link=None,
    )
    typed = {field.name: getattr(edited or before, field.name) for field in fields(before)}
    return replace(
        afresh, **{name: new for name, new in typed.items() if new != getattr(before, name)}
    )


def with_known_kind(vault: Vault, ref: EntityRef) -> EntityRef:
    for kind in (ref.kind, None):
        try:
            return EntityRef(ref.name, find_entity(vault, ref.name, kind).kind)
        except NotFoundError:
            continue
    return ref


def with_known_kinds(vault: Vault, typed: Proposal, start: Proposal) -> Proposal:
    """The vault has the last word on what a newly typed name is: a form's list may be late."""

    def settled(ref: EntityRef | None) -> EntityRef | None:
        is_new = ref not in (start.subject, start.object)
        return with_known_kind(vault, ref) if ref and is_new else ref

    return replace(typed, subject=settled(typed.subject), object=settled(typed.object))


def open_milestones(vault: Vault, project: str) -> list[str]:
    """Their names. A memory that hung on a complete one would end at once."""
    try:
        found = milestones_of(vault, find_entity(vault, project, EntityKind.PROJECT).id)
    except MemlensError:
        # The name is new, or only half typed.
        return []
    return [one.name for one in found if not one.completed_at]

"""Turns the names in proposals into records, creating the missing ones within a change."""

from functools import cache
from typing import Any

from app.beliefs.change import Change
from app.beliefs.lookup import match_entity
from app.review.proposal import EntityRef, Proposal
from resources.words import word_lists
from store.ids import new_id
from store.records import Entity, Milestone
from store.transaction import Transaction
from store.vocabulary import Action, EntityKind
from store.words import identity

# The person who owns the vault, as a subject of memories.
OWNER_NAME = "You"


def is_owner(entity: Entity) -> bool:
    return entity.kind is EntityKind.PERSON and identity(entity.name) == identity(OWNER_NAME)


def is_dismissed(entity: Entity) -> bool:
    """The owner has said that it is not a name."""
    return entity.action is Action.DISMISS_NAME


def is_owner_name(name: str) -> bool:
    """Also "me" and "the user", as agents say."""
    return identity(name) in _owner_names()


@cache
def _owner_names() -> frozenset[str]:
    return frozenset(identity(name) for one in word_lists("owner") for name in one["names"])


def namesakes(tx: Transaction, name: str) -> list[Entity]:
    """The people whom a name could mean: those who have it, or else have it as part of theirs."""
    exact = [one for one in tx.entities.named(name) if one.kind is EntityKind.PERSON]
    own = [one for one in exact if identity(one.name) == identity(name)]
    partly = [] if own or " " in name else tx.entities.named_in_part(name)
    people = own or exact + [one for one in partly if one.kind is EntityKind.PERSON]
    targets = {one.id: one for one in tx.entities.resolve(one.id for one in people).values()}
    return sorted(targets.values(), key=lambda one: identity(one.name))


def references(proposal: Proposal) -> dict[str, EntityRef | None]:
    """By the memory's field that each one fills."""
    project = EntityRef(proposal.project, EntityKind.PROJECT) if proposal.project else None
    return {"subject_id": proposal.subject, "object_id": proposal.object, "project_id": project}


class NameBook:
    def __init__(self, change: Change, source_id: str | None = None) -> None:
        self._change = change
        self._source_id = source_id
        self._entities: dict[tuple[EntityKind, str], Entity | None] = {}
        self._milestones: dict[tuple[str, str], str] | None = None

    def turn_to(self, source_id: str) -> None:
        """Names that are created from now on come from this source."""
        self._source_id = source_id

    def find(self, ref: EntityRef) -> Entity | None:
        key = (ref.kind, identity(ref.name))
        if key not in self._entities:
            found = match_entity(self._change.tx, ref.name, ref.kind)
            if found is None and ref.kind is EntityKind.THING and ref.note is None:
                # Files call "a thing" whatever they know nothing about.
                found = match_entity(self._change.tx, ref.name, None)
            self._entities[key] = found
        return self._entities[key]

    def ensure(self, ref: EntityRef) -> Entity:
        found = self.find(ref)
        if found and is_dismissed(found):
            return self._change.revise(found, retired=False)
        return found or self.create(ref)

    def create(self, ref: EntityRef, aliases: tuple[str, ...] = ()) -> Entity:
        change = self._change
        entity = Entity(
            id=new_id(),
            kind=ref.kind,
            name=ref.name,
            aliases=aliases,
            note=ref.note,
            source_id=self._source_id,
            created_at=change.now,
            **change.stamp(),
        )
        change.entities.added[entity.id] = entity
        self._entities[ref.kind, identity(ref.name)] = entity
        return entity

    def links(self, proposal: Proposal) -> dict[str, Any]:
        """The ids that a memory with this proposal's names refers to."""
        ids = {field: ref and self.ensure(ref).id for field, ref in references(proposal).items()}
        project_id, milestone = ids["project_id"], proposal.milestone
        if project_id and milestone:
            return {**ids, "milestone_id": self._milestone_id(project_id, milestone)}
        return {**ids, "milestone_id": None}

    def _milestone_id(self, project_id: str, name: str) -> str:
        if self._milestones is None:
            stored = self._change.tx.provenance.milestones().values()
            targets = self._change.tx.entities.resolve(one.project_id for one in stored)
            # A merged project brings its milestones along, but the project's own go first.
            self._milestones = {
                (targets[one.project_id].id, identity(one.name)): one.id for one in stored
            } | {(one.project_id, identity(one.name)): one.id for one in stored}
        key = (project_id, identity(name))
        if key not in self._milestones:
            self._milestones[key] = new_id()
            milestone = Milestone(id=self._milestones[key], project_id=project_id, name=name)
            self._change.milestones.append(milestone)
        return self._milestones[key]

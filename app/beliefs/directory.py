"""The people and projects in the vault, and the page of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.beliefs.lookup import load_resolved_entity, match_entity
from app.beliefs.names import is_dismissed, is_owner
from app.beliefs.views import EntityLabel, MemoryView, views_of
from app.briefs.summary_text import summary_of
from app.translation import tr
from store.errors import NotFoundError
from store.ids import is_id
from store.records import Entity
from store.tables.listing import About, Tally
from store.tables.totals import Totalling, Totals
from store.vault import Vault
from store.vocabulary import Consent, EntityKind, Status
from store.words import identity, normal_form

RELATIONS_SHOWN = 500


@dataclass(frozen=True, slots=True)
class EntityView:
    id: str
    name: str
    kind: EntityKind
    aliases: tuple[str, ...]
    note: str | None
    retired: bool
    is_owner: bool
    # Current memories, and those of any status.
    current: int
    stored: int
    # A person's, and a project's.
    consent: Consent = Consent.NOT_ASKED
    folders: tuple[str, ...] = ()
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Directory:
    # The owner first, then by number of current memories. Merged ones are not listed.
    entities: tuple[EntityView, ...]
    memories: dict[Status, int]
    # Said to be no names. They stay stored, and so within reach, until they are forgotten.
    dismissed: tuple[EntityView, ...] = ()


@dataclass(frozen=True, slots=True)
class EntityPage:
    entity: EntityView
    summary: str
    # Those who share the most current memories with it, first.
    related: tuple[EntityLabel, ...]
    relations: tuple[MemoryView, ...]
    # Each can be split off again.
    merged: tuple[EntityLabel, ...]


def directory(vault: Vault) -> Directory:
    with vault.read() as tx:
        entities = tx.entities.all()
        by_status, totals = Totalling(tx.connection).of_all(_redirects(entities))
    views = [_view(entity, totals) for entity in entities if not entity.merged_into]
    views.sort(key=lambda view: (not view.is_owner, -view.current, normal_form(view.name)))
    dismissed = {entity.id for entity in entities if is_dismissed(entity)}
    dismissed -= {view.id for view in views if view.stored}
    return Directory(
        tuple(view for view in views if view.id not in dismissed),
        {status: by_status[status] for status in Status},
        tuple(view for view in views if view.id in dismissed),
    )


def entity_page(vault: Vault, entity_id: str) -> EntityPage:
    """A merged entity leads to the page of the one that it was merged into."""
    with vault.read() as tx:
        entity = load_resolved_entity(tx, entity_id)
        family = tx.entities.family([entity.id])
        family_ids = frozenset(member.id for member in family)
        tallies = tx.listing.tallies(About(family_ids))
        targets = tx.entities.resolve(set().union(*(tally.entity_ids for tally in tallies)))
        totals = _totals(tallies, {id_: target.id for id_, target in targets.items()})
        labels = {target.id: EntityLabel.of(target) for target in targets.values()}
        relation_ids = tx.listing.relation_ids(family_ids)[:RELATIONS_SHOWN]
        return EntityPage(
            _view(entity, totals),
            summary_of(tx, entity.id, vault.clock()),
            tuple(labels[id_] for id_, _ in totals.current.most_common() if id_ != entity.id),
            tuple(views_of(tx, relation_ids, vault.clock())),
            tuple(EntityLabel.of(member) for member in family if member.id != entity.id),
        )


def find_entity(vault: Vault, name: str, kind: EntityKind | None = None) -> EntityLabel:
    """By name, alias or id, following merges."""
    with vault.read() as tx:
        by_id = tx.entities.resolve([name]).get(name) if is_id(name) else None
        entity = by_id or match_entity(tx, name, kind)
    if entity is None:
        raise NotFoundError(
            tr(
                "There is no {kind} called “{name}”.",
                kind=kind or tr("person or project"),
                name=name,
            )
        )
    return EntityLabel.of(entity)


def find_merged_entity(vault: Vault, name: str) -> EntityLabel:
    """By the name that it had before it was merged into another."""
    with vault.read() as tx:
        for entity in tx.entities.named(name):
            if entity.merged_into and identity(entity.name) == identity(name):
                return EntityLabel.of(entity)
    raise NotFoundError(
        tr("Nothing called “{name}” is merged into another person or project.", name=name)
    )


def _totals(tallies: Iterable[Tally], redirects: Mapping[str, str]) -> Totals:
    totals = Totals()
    for status, entity_ids, number in tallies:
        for id_ in sorted({redirects[id_] for id_ in entity_ids}):
            totals.add(id_, status, number)
    return totals


def _view(entity: Entity, totals: Totals) -> EntityView:
    return EntityView(
        entity.id,
        entity.name,
        entity.kind,
        entity.aliases,
        entity.note,
        entity.retired,
        is_owner(entity),
        totals.current[entity.id],
        totals.stored[entity.id],
        entity.consent,
        entity.folders,
        entity.closed,
    )


def _redirects(entities: list[Entity]) -> dict[str, str]:
    merged_into = {entity.id: entity.merged_into for entity in entities}
    redirects = {}
    for entity in entities:
        target = entity.id
        while following := merged_into[target]:
            target = following
        redirects[entity.id] = target
    return redirects

"""The people, projects, sources, agents and milestones that exported memories take along."""

from dataclasses import replace
from typing import Any, TypeVar

from app.exchange.writers.extract import Extract
from app.translation import tr
from store.records import Entity
from store.vocabulary import Action

T = TypeVar("T")

_LINKS = (
    *("subject_id", "object_id", "project_id", "milestone_id", "merged_into", "source_id"),
    *("replaces_id", "replaced_by_id", "derived_from_id"),
)


class Context:
    """A selection takes only what its memories refer to as they stand now."""

    def __init__(self, extract: Extract) -> None:
        tx = extract.tx
        self.sources = list(tx.provenance.sources().values())
        self.agents = list(tx.provenance.agents().values())
        self.milestones = list(tx.provenance.milestones().values())
        self.entities = tx.entities.all()
        self.earlier_entities = tx.entities.earlier(entity.id for entity in self.entities)
        # Where each link may lead. None while the whole vault is exported.
        self._targets: dict[str, str] | None = None
        if not extract.is_everything:
            self._narrow(extract)

    def within(self, record: T) -> T:
        """Without its links to what stays behind."""
        if self._targets is None:
            return record
        loose: Any = record
        links = {
            name: self._targets.get(id_) for name in _LINKS if (id_ := getattr(loose, name, None))
        }
        narrowed: T = replace(loose, **links)
        return narrowed

    def _narrow(self, extract: Extract) -> None:
        tx, used = extract.tx, _ids_used(extract)
        resolved = tx.entities.resolve(entity.id for entity in self.entities)
        named = {target.id for id_, target in resolved.items() if id_ in used}
        asked_for = {resolved[id_].id for id_ in extract.options.entity_ids if id_ in resolved}
        if extract.options.memory_ids is None:
            # All but those that only the memories left out would bring.
            busy = tx.memories.entities_in_use(resolved.keys(), ())
            idle = {one.id for one in resolved.values()} - {resolved[id_].id for id_ in busy}
            asked_for = named | idle
        whole = {id_ for id_, target in resolved.items() if target.id in asked_for}
        entities = [
            entity if entity.id in whole else _by_name_only(entity)
            for entity in self.entities
            if entity.id in whole or entity.id in named
        ]
        earlier = [state for state in self.earlier_entities if state.id in whole]
        used |= {state.changed_by for state in (*entities, *earlier)}
        self.sources = [one for one in self.sources if one.id in used]
        self.agents = [one for one in self.agents if one.id in used]
        milestones = [one for one in self.milestones if one.id in used]
        kept = (*extract.ids, *whole, *(one.id for one in self.sources))
        self._targets = {id_: target.id for id_, target in resolved.items() if target.id in named}
        self._targets |= {id_: id_ for id_ in (*kept, *(one.id for one in milestones))}
        self.milestones = list(map(self.within, milestones))
        self.entities = list(map(self.within, entities))
        self.earlier_entities = list(map(self.within, earlier))


def _ids_used(extract: Extract) -> set[str | None]:
    tx = extract.tx
    used: set[str | None] = set()
    for batch in extract.batches(tr("Preparing")):
        ids = [memory.id for memory in batch]
        for memory in batch:
            used |= {*memory.entity_ids, memory.milestone_id, memory.changed_by}
        used.update(state.changed_by for state in tx.memories.earlier(ids))
        for cited in tx.provenance.evidence_for(ids).values():
            used.update(id_ for one in cited for id_ in (one.source_id, one.agent_id))
    return used


def _by_name_only(entity: Entity) -> Entity:
    """Its other names, its note, its folders and its history were not selected."""
    stamp: dict[str, Any] = {"revision": 1, "action": Action.ADD, "changed_at": entity.created_at}
    return replace(entity, aliases=(), note=None, folders=(), **stamp)

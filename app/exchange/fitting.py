"""Fits the records of an export to what the vault already has."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from app.beliefs.change import Change
from app.beliefs.lookup import match_entity
from app.exchange.exported import ExportFile
from app.forgetting.tombstones import Tombstones
from app.review.gate import has_secret, without_secrets
from app.review.intake import Exported
from store.records import Entity, Memory

T = TypeVar("T")

_LINKS = (
    *("subject_id", "object_id", "project_id", "milestone_id"),
    *("merged_into", "source_id", "agent_id"),
)


class ExportFitter:
    """People and projects that the vault already has, by id or by name, are not made again."""

    def __init__(self, change: Change, export: ExportFile, *, bring_back: bool) -> None:
        self._change = change
        self._export = export
        tx = change.tx
        self._buried = set() if bring_back else Tombstones(change.vault).ids
        stored = tx.entities.existing(entity.id for entity, _ in export.entities)
        self._ids: dict[str | None, str | None] = {id_: id_ for id_ in stored}
        self._new_entities = {}
        for entity, history in export.entities:
            namesake = None if entity.id in stored else match_entity(tx, entity.name, entity.kind)
            if namesake:
                self._ids[entity.id] = namesake.id
            elif entity.id not in stored and entity.id not in self._buried:
                self._ids[entity.id] = entity.id
                self._new_entities[entity.id] = (entity, history)
        provenance = tx.provenance
        self._ids |= {id_: id_ for id_ in (*provenance.sources(), *provenance.agents())}
        self._ids |= {id_: id_ for id_ in provenance.milestones()}
        self._new_sources = self._unseen(export.sources)
        self._new_agents = self._unseen(export.agents)
        self._new_milestones = self._unseen(
            m for m in export.milestones if m.project_id in self._ids
        )

    def arrivals(self) -> list[Exported]:
        return [
            replace(
                one,
                memory=self._fit(one.memory),
                history=tuple(map(self._fit, one.history)),
                evidence=tuple(self._fit(replace(e, message_id=None)) for e in one.evidence),
                about_forgotten=not one.memory.entity_ids <= self._ids.keys(),
            )
            for one in self._export.memories
        ]

    def complete(self) -> None:
        """Adds what the admitted memories refer to, and drops links to those left out."""
        change = self._change
        change.sources += self._new_sources
        change.agents += self._new_agents
        for entity, history in self._new_entities.values():
            merged_into = None if self._in_a_loop(entity) else entity.merged_into
            change.entities.added[entity.id] = self._fit(replace(entity, merged_into=merged_into))
            change.entities.earlier += map(self._fit, history)
        edits = change.memories
        used = {state.milestone_id for state in (*edits.added.values(), *edits.earlier)}
        change.milestones += [self._fit(one) for one in self._new_milestones if one.id in used]
        present = change.tx.memories.existing(one.memory.id for one in self._export.memories)
        present |= edits.added.keys()
        edits.added = {id_: _linked_within(one, present) for id_, one in edits.added.items()}
        edits.earlier = [_linked_within(state, present) for state in edits.earlier]

    def _unseen(self, records: Iterable[Any]) -> list[Any]:
        unseen = {r.id: r for r in records if r.id not in self._ids and r.id not in self._buried}
        self._ids |= {id_: id_ for id_ in unseen}
        return list(unseen.values())

    def _fit(self, record: T) -> T:
        loose: Any = record
        links = {name: self._ids.get(old) for name in _LINKS if (old := getattr(loose, name, None))}
        fitted: T = replace(loose, **links)
        return (
            without_secrets(fitted) if isinstance(fitted, Entity) and has_secret(fitted) else fitted
        )

    def _in_a_loop(self, entity: Entity) -> bool:
        seen = {entity.id}
        while entity.merged_into in self._new_entities:
            entity = self._new_entities[entity.merged_into][0]
            if entity.id in seen:
                return True
            seen.add(entity.id)
        return False


def _linked_within(memory: Memory, present: set[str]) -> Memory:
    return replace(
        memory,
        replaces_id=memory.replaces_id if memory.replaces_id in present else None,
        replaced_by_id=memory.replaced_by_id if memory.replaced_by_id in present else None,
        derived_from_id=memory.derived_from_id if memory.derived_from_id in present else None,
    )

"""People, projects, organisations and things. A merged one redirects to another."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import bindparam, func, or_, select

from store.records import Entity
from store.schema import entities, entity_names, entity_revisions
from store.tables.base import VersionedTables, among, among_listed, listed, select_records
from store.tables.prepared import Prepared
from store.vocabulary import Consent
from store.words import identity, storable

_NAMED = Prepared(
    select(entity_names.c.entity_id).where(entity_names.c.name_key == bindparam("key"))
)
_MERGED = Prepared(select(entities.c.id).where(among_listed(entities.c.merged_into)))
_WITH_FOLDERS = Prepared(
    select_records(Entity, entities).where(func.length(entities.c.folders) > 0)
)


class Entities(VersionedTables[Entity]):
    record_type = Entity
    table = entities
    revisions = entity_revisions

    def all(self) -> list[Entity]:
        return self._load(Entity, entities, order=[entities.c.created_at, entities.c.id])

    def named(self, name: str) -> list[Entity]:
        """Those with this name or alias, before following merges."""
        key = storable(identity(name))
        return self._load_by(Entity, entities, "id", _NAMED.scalars(self._connection, key=key))

    def named_in_part(self, word: str) -> list[Entity]:
        """Those with a name or alias that begins or ends with this word."""
        key, name = identity(word), entity_names.c.name_key
        ends = or_(
            name.startswith(f"{key} ", autoescape=True), name.endswith(f" {key}", autoescape=True)
        )
        ids = select(entity_names.c.entity_id).where(ends)
        return self._load(Entity, entities, entities.c.id.in_(ids), order=[entities.c.name])

    def with_consent(self, consent: Consent) -> list[Entity]:
        return self._load_by(Entity, entities, "consent", [consent])

    def with_folders(self) -> list[Entity]:
        return self._load_prepared(Entity, _WITH_FOLDERS)

    def resolve(self, ids: Iterable[str]) -> dict[str, Entity]:
        """For each id, the entity at the end of its redirects."""
        found = self.get(ids)
        targets = {entity.merged_into for entity in found.values() if entity.merged_into}
        resolved = self.resolve(targets) if targets else {}
        return {
            id_: resolved.get(entity.merged_into or "", entity) for id_, entity in found.items()
        }

    def family(self, ids: Iterable[str]) -> list[Entity]:
        """These entities and all that were merged into them."""
        members = list(self.get(ids).values())
        newest = members
        while newest:
            parents = [entity.id for entity in newest]
            newest = self._load_by(Entity, entities, "merged_into", parents)
            members = members + newest
        return members

    def family_ids(self, ids: Iterable[str]) -> set[str]:
        found = self.existing(ids)
        return found | self.merged_ids(found)

    def merged_ids(self, ids: Collection[str]) -> set[str]:
        """All that were merged into these, directly or not."""
        merged = set(_MERGED.scalars(self._connection, **listed(ids))) if ids else set()
        return merged | self.merged_ids(merged) if merged else merged

    def created_by(self, source_ids: Iterable[str]) -> list[Entity]:
        return self._load(Entity, entities, among(entities.c.source_id, source_ids))

    def add(self, records: Sequence[Entity], earlier: Sequence[Entity] = ()) -> None:
        super().add(records, earlier)
        self._list_names(records)

    def revise(self, records: Sequence[Entity]) -> None:
        if not records:
            return
        super().revise(records)
        ids = [entity.id for entity in records]
        self._connection.execute(entity_names.delete().where(among(entity_names.c.entity_id, ids)))
        self._list_names(records)

    def _list_names(self, records: Sequence[Entity]) -> None:
        rows = [
            {"entity_id": entity.id, "name_key": key}
            for entity in records
            for key in {identity(name) for name in (entity.name, *entity.aliases)}
        ]
        self._insert(entity_names, rows)

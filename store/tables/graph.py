"""Who is joined to whom, as bare rows. Merges are not followed here."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, or_, select

from store.schema import entities, memories
from store.tables.base import Tables, among
from store.vocabulary import Action, EntityKind, Status

_CURRENT = memories.c.status == Status.CURRENT


class Name(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    kind: EntityKind
    retired: bool
    merged_into: str | None


class Relation(NamedTuple):
    memory_id: str
    subject_id: str
    label: str
    object_id: str


class Filing(NamedTuple):
    subject_id: str | None
    object_id: str | None
    project_id: str | None
    memories: int


class Graph(Tables):
    def names(self) -> list[Name]:
        query = select(*(entities.c[field] for field in Name._fields))
        return [Name(*row) for row in self._connection.execute(query)]

    def only_proposed(self) -> set[str]:
        """Those that came with a proposal, and that nothing believed has ever named."""

        def named(*where: ColumnElement[bool]) -> ColumnElement[bool]:
            columns = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
            return or_(*(exists().where(column == entities.c.id, *where) for column in columns))

        believed = _CURRENT | memories.c.believed_from.is_not(None)
        untouched = among(entities.c.action, (Action.PROPOSE, Action.IMPORT))
        return set(self._strings(select(entities.c.id).where(untouched, ~named(believed), named())))

    def relations(self) -> list[Relation]:
        """The current ones, oldest first."""
        columns = (memories.c.subject_id, memories.c.relation, memories.c.object_id)
        query = select(memories.c.id, *columns).where(_CURRENT, *(c.is_not(None) for c in columns))
        return [Relation(*row) for row in self._connection.execute(query.order_by(memories.c.seq))]

    def filings(self) -> list[Filing]:
        """How many current memories have each subject, object and project."""
        key = (memories.c.subject_id, memories.c.object_id, memories.c.project_id)
        query = select(*key, func.count()).where(_CURRENT).group_by(*key)
        return [Filing(*row) for row in self._connection.execute(query)]

    def filed(self, subject_ids: Collection[str], project_ids: Collection[str]) -> list[str]:
        """The current memories about these subjects in these projects, newest first."""
        query = select(memories.c.id).where(
            _CURRENT,
            among(memories.c.subject_id, subject_ids),
            among(memories.c.project_id, project_ids),
        )
        return self._strings(query.order_by(memories.c.dated_at.desc(), memories.c.seq.desc()))

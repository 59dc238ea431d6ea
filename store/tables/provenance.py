"""Where memories came from and where they went: evidence, sources, agents and exports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import and_, func, or_, select

from store.ids import new_id
from store.records import Agent, Evidence, Milestone, Source
from store.schema import (
    agents,
    checkpoints,
    evidence,
    exports,
    memories,
    memory_revisions,
    milestones,
    readers,
    sources,
)
from store.tables.base import Tables, among, among_listed, listed, select_records, to_row
from store.tables.prepared import Prepared
from store.vocabulary import CopyKind

_EVIDENCE = Prepared(
    select_records(Evidence, evidence)
    .where(among_listed(evidence.c.memory_id))
    .order_by(evidence.c.recorded_at, evidence.c.id)
)
_SOURCES = Prepared(select_records(Source, sources).order_by(sources.c.imported_at, sources.c.id))
_MILESTONES = Prepared(select_records(Milestone, milestones).order_by(milestones.c.id))
_AGENTS = Prepared(select_records(Agent, agents).order_by(agents.c.id))


class Provenance(Tables):
    def add_evidence(self, records: Sequence[Evidence]) -> None:
        self._insert_many(evidence, [to_row(record) for record in records])

    def evidence_for(self, memory_ids: Iterable[str]) -> dict[str, list[Evidence]]:
        """Oldest first. A memory without any gives an empty list."""
        grouped = defaultdict(list)
        for record in self._load_prepared(Evidence, _EVIDENCE, **listed(memory_ids)):
            grouped[record.memory_id].append(record)
        return grouped

    def source_refs(self, memory_ids: Iterable[str]) -> list[tuple[str, str | None]]:
        """A memory's id and the reference, for each piece of their evidence."""
        query = select(evidence.c.memory_id, evidence.c.source_ref)
        rows = self._connection.execute(query.where(among(evidence.c.memory_id, memory_ids)))
        return [(memory_id, source_ref) for memory_id, source_ref in rows]

    def sources_of(self, memory_ids: Iterable[str]) -> dict[str, set[str]]:
        """The ids of the sources that each was found in. One without any gives an empty set."""
        query = select(evidence.c.memory_id, evidence.c.source_id).where(
            among(evidence.c.memory_id, memory_ids)
        )
        grouped = defaultdict(set)
        for memory_id, source_id in self._connection.execute(query):
            if source_id:
                grouped[memory_id].add(source_id)
        return grouped

    def delete_evidence(self, ids: Iterable[str]) -> None:
        self._connection.execute(evidence.delete().where(among(evidence.c.id, ids)))

    def memory_ids_from(self, source_ids: Iterable[str]) -> list[str]:
        """Not those that the vault had already, which a file only repeated."""
        earlier, source_ids = evidence.alias(), list(source_ids)
        # One import of a folder can find it in several files.
        in_another_too = and_(
            earlier.c.recorded_at == evidence.c.recorded_at,
            earlier.c.message_id.is_not(None),
            ~among(earlier.c.source_id, source_ids),
        )
        known_before = select(earlier.c.id).where(
            earlier.c.memory_id == evidence.c.memory_id,
            or_(earlier.c.recorded_at < evidence.c.recorded_at, in_another_too),
        )
        query = select(evidence.c.memory_id).where(
            among(evidence.c.source_id, source_ids), ~known_before.exists()
        )
        return self._strings(query.distinct())

    def add_source(self, source: Source) -> None:
        self._insert(sources, [to_row(source)])

    def sources(self) -> dict[str, Source]:
        found = self._load_prepared(Source, _SOURCES)
        return {source.id: source for source in found}

    def memory_counts_by_source(self) -> dict[str, int]:
        query = (
            select(evidence.c.source_id, func.count(evidence.c.memory_id.distinct()))
            .where(evidence.c.source_id.is_not(None))
            .group_by(evidence.c.source_id)
        )
        return dict(self._connection.execute(query).all())

    def delete_sources(self, ids: Iterable[str]) -> None:
        self._connection.execute(sources.delete().where(among(sources.c.id, ids)))

    def add_milestone(self, milestone: Milestone) -> None:
        self._insert(milestones, [to_row(milestone)])

    def milestones(self) -> dict[str, Milestone]:
        found = self._load_prepared(Milestone, _MILESTONES)
        return {milestone.id: milestone for milestone in found}

    def milestone(self, id_: str) -> Milestone | None:
        return next(iter(self._load(Milestone, milestones, milestones.c.id == id_)), None)

    def complete_milestones(self, ids: Iterable[str], at: datetime | None) -> None:
        """None opens them again."""
        update = milestones.update().where(among(milestones.c.id, ids))
        self._connection.execute(update.values(completed_at=at))

    def delete_unused_milestones(self) -> None:
        """A milestone is named for the sake of the memories that end with it."""
        used = (
            select(table.c.milestone_id).where(table.c.milestone_id == milestones.c.id).exists()
            for table in (memories, memory_revisions, checkpoints)
        )
        self._connection.execute(milestones.delete().where(~or_(*used)))

    def add_agent(self, agent: Agent) -> None:
        """With no token and an empty grant."""
        self._insert(agents, [to_row(agent)])

    def agents(self) -> dict[str, Agent]:
        return {agent.id: agent for agent in self._load_prepared(Agent, _AGENTS)}

    def last_reads(self, memory_ids: Iterable[str]) -> list[tuple[str, datetime]]:
        """Each agent that was given one of these memories, and when it last was."""
        query = (
            select(agents.c.name, func.max(readers.c.read_at))
            .select_from(readers.join(agents))
            .where(among(readers.c.memory_id, memory_ids))
            .group_by(agents.c.id)
        )
        return [(name, at) for name, at in self._connection.execute(query)]

    def record_export(self, path: str, at: datetime) -> None:
        self._insert(exports, [{"id": new_id(), "path": path, "exported_at": at}])

    def exports_since(self, moment: datetime) -> list[tuple[str, datetime]]:
        query = select(exports.c.path, exports.c.exported_at).where(
            exports.c.exported_at >= moment, exports.c.kind == CopyKind.EXPORT
        )
        rows = self._connection.execute(query.order_by(exports.c.exported_at))
        return [(path, at) for path, at in rows]

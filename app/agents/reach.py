"""How far one caller can see. A project or a folder can narrow that, and nothing widens it."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from app.agents.folders import project_at
from app.agents.protocol import NotAllowedError
from app.beliefs.lookup import match_entity
from store.ids import is_id
from store.records import Entity, Memory
from store.tables.accounts import Account, Grant
from store.tables.conditions import AllOf, Readable, WithId
from store.transaction import Transaction
from store.vocabulary import EntityKind

_EVERYTHING = Grant(all_projects=True, personal=True, sensitive=True)


class Reach:
    def __init__(
        self, tx: Transaction, grant: Grant, agent_id: str | None, folder: str | None = None
    ) -> None:
        self._tx = tx
        self._folder = folder
        self.grant = grant
        self._granted = {one.id: one for one in tx.entities.resolve(grant.project_ids).values()}
        # All that the grant lets it read.
        self.everything = Readable(
            None if grant.all_projects else frozenset(tx.entities.family_ids(self._granted)),
            grant.personal,
            grant.sensitive,
            agent_id,
        )

    @classmethod
    def of_agent(cls, tx: Transaction, account: Account, folder: str | None = None) -> Self:
        return cls(tx, account.grant, account.id, folder)

    @classmethod
    def of_owner(cls, tx: Transaction) -> Self:
        return cls(tx, _EVERYTHING, None)

    def readable(self, project: str | None = None) -> Readable:
        """One project with the personal memories; "" is the personal ones alone.

        Without a project it is that of the working folder, or else all that was granted.
        """
        if not self.grant.reads_anything:
            raise NotAllowedError(
                "This agent has not been granted any memories to read. "
                "The owner can change that in Memlens, under Agents."
            )
        if project is None and self._working_in is None:
            return self.everything
        if project == "" and not self.grant.personal:
            raise NotAllowedError("This agent has not been granted personal memories.")
        chosen = (
            self.project_named(project)
            if project
            else self._working_in
            if project is None
            else None
        )
        family = self._tx.entities.family_ids([chosen.id] if chosen else [])
        return replace(self.everything, project_ids=frozenset(family))

    def project_to_propose_in(self, project: str | None) -> str | None:
        """Its name, or None for a personal memory."""
        if project is not None:
            known = self.project_named(project) if project else None
            return known.name if known else project or None
        default = self.default_project
        return default.name if default else None

    @cached_property
    def default_project(self) -> Entity | None:
        """That of the working folder, or else the only one that the agent may read."""
        if self._working_in or self.grant.all_projects or len(self._granted) != 1:
            return self._working_in
        return next(iter(self._granted.values()))

    def memory(self, memory_id: str) -> Memory | None:
        """None alike for one that is out of reach and one that does not exist."""
        wanted = AllOf((WithId(frozenset([memory_id])), self.everything))
        if not (is_id(memory_id) and self._tx.listing.count(wanted)):
            return None
        return self._tx.memories.get([memory_id])[memory_id]

    @cached_property
    def _working_in(self) -> Entity | None:
        found = project_at(self._folder, self._tx.entities.with_folders()) if self._folder else None
        project = found and self._tx.entities.resolve([found.id])[found.id]
        return project if project and self._is_granted(project) else None

    def _is_granted(self, project: Entity) -> bool:
        return self.grant.all_projects or project.id in self._granted

    def project_named(self, name: str) -> Entity | None:
        """None when there is no such project yet, which only a grant of all may learn."""
        if self.grant.all_projects:
            return match_entity(self._tx, name, EntityKind.PROJECT)
        # Not by match_entity, whose error about an ambiguous name would give others away.
        named = self._tx.entities.resolve(one.id for one in self._tx.entities.named(name))
        for project in named.values():
            if project.id in self._granted:
                return project
        own = ", ".join(sorted(f"“{one.name}”" for one in self._granted.values())) or "none"
        raise NotAllowedError(
            f"This agent has not been granted a project of that name. Its projects: {own}. "
            "The owner can change that in Memlens, under Agents."
        )

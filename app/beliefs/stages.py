"""Milestones complete and projects close, and what hung on them expires."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from app.beliefs.ageing import ends_with_project
from app.beliefs.change import Change, Done, changing
from app.beliefs.lifecycle import end_now, expire_if_due
from app.beliefs.lookup import load_resolved_entity
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError, MemlensError, NotFoundError
from store.records import Entity, Memory, Milestone
from store.tables.checkpoints import Checkpoint
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, EntityKind, Status
from store.words import identity


@dataclass(frozen=True, slots=True)
class MilestoneView:
    id: str
    name: str
    completed_at: datetime | None
    # The current memories that end with it.
    hanging: int


@dataclass(frozen=True, slots=True)
class Consequences:
    """Of completing a milestone or closing a project."""

    ending_ids: tuple[str, ...]
    # How many current memories stay, of those that the project's page counts.
    staying: int
    checkpoints: int


def milestones_of(vault: Vault, project_id: str) -> list[MilestoneView]:
    """The completed ones in order, then the others as they were first named."""
    with vault.read() as tx:
        found = _milestones(tx, _project(tx, project_id))
        tied = tx.memories.with_milestones(one.id for one in found)
    believed = [memory for memory in tied if memory.believed_from]
    order = list(dict.fromkeys(memory.milestone_id for memory in believed))
    # One that only a proposal names is not the owner's yet.
    shown = [one for one in found if one.id in order or one.completed_at]
    done = sorted((one.completed_at, one.id) for one in shown if one.completed_at)
    order = [*(id_ for _, id_ in done), *order]
    return [
        MilestoneView(one.id, one.name, one.completed_at, len(_hanging(one, believed)))
        for one in sorted(shown, key=lambda one: order.index(one.id))
    ]


def find_milestone(vault: Vault, project_id: str, name: str) -> MilestoneView:
    known = milestones_of(vault, project_id)
    for milestone in known:
        if milestone.id == name or identity(milestone.name) == identity(name):
            return milestone
    names = ", ".join(f"“{one.name}”" for one in known) or tr("none")
    raise NotFoundError(
        tr(
            "That project has no milestone called “{name}”. It has: {names}.",
            name=name,
            names=names,
        )
    )


def milestone_named(tx: Transaction, project: Entity, name: str) -> Milestone | None:
    found = _milestones(tx, project)
    return next((one for one in found if identity(one.name) == identity(name)), None)


def preview_completion(vault: Vault, milestone_id: str) -> Consequences:
    with vault.read() as tx:
        milestone = _open_milestone(tx, milestone_id)
        family = tx.entities.family_ids([_project(tx, milestone.project_id).id])
        shown = tx.memories.ids_about(family, Status.CURRENT)
        ending = _hanging(milestone, tx.memories.with_milestones([milestone.id]))
        saved = [one for one in _offered(tx, vault.clock()) if one.milestone_id == milestone.id]
    return _consequences(ending, shown, saved)


def ended_with(vault: Vault, milestone_id: str) -> tuple[str, ...]:
    """The memories that its completion ended, and that have not come back."""
    with vault.read() as tx:
        at = _milestone(tx, milestone_id).completed_at
        tied = tx.memories.with_milestones([milestone_id])
    return tuple(memory.id for memory in tied if at and _ended_at(memory, at))


def preview_closing(vault: Vault, project_id: str) -> Consequences:
    with vault.read() as tx:
        project = _open_project(tx, project_id)
        current, family = _current_in(tx, project), tx.entities.family_ids([project.id])
        shown = tx.memories.ids_about(family, Status.CURRENT)
        saved = [one for one in _offered(tx, vault.clock()) if one.project_id in family]
    return _consequences(list(filter(_ends_on_closing, current)), shown, saved)


def complete_milestone(
    vault: Vault, milestone_id: str, keep: Collection[str] = (), progress: Progress | None = None
) -> Done:
    """The memories in `keep` stay current, and no longer hang on it."""
    with changing(vault, Action.COMPLETE, progress) as change:
        milestone = _open_milestone(change.tx, milestone_id)
        change.complete(milestone, change.now)
        hanging = _hanging(milestone, change.tx.memories.with_milestones([milestone.id]))
        ended = _end_all_but(change, hanging, keep, Action.END_WITH_MILESTONE)
    return change.done(ended)


def reopen_milestone(vault: Vault, milestone_id: str, progress: Progress | None = None) -> Done:
    """Brings back the memories that ended with it."""
    with changing(vault, Action.REOPEN, progress) as change:
        milestone = _milestone(change.tx, milestone_id)
        if milestone.completed_at is None:
            raise MemlensError(tr("“{name}” is not complete.", name=milestone.name))
        change.complete(milestone, None)
        tied = change.tx.memories.with_milestones([milestone.id])
        back = _bring_back(change, tied, milestone.completed_at)
    return change.done(back)


def close_project(
    vault: Vault, project_id: str, keep: Collection[str] = (), progress: Progress | None = None
) -> Done:
    """Its decisions, episodes, links and pinned memories stay, and so do those in `keep`."""
    with changing(vault, Action.CLOSE, progress) as change:
        project = _open_project(change.tx, project_id)
        change.revise(project, closed=True)
        ending = filter(_ends_on_closing, _current_in(change.tx, project))
        ended = _end_all_but(change, ending, keep, Action.CLOSE)
    return change.done(ended)


def reopen_project(vault: Vault, project_id: str, progress: Progress | None = None) -> Done:
    """Brings back the memories that ended with it."""
    with changing(vault, Action.REOPEN, progress) as change:
        tx = change.tx
        project = _project(tx, project_id)
        since = closed_at(tx, project)
        if since is None:
            raise MemlensError(tr("{name} is not closed.", name=project.name))
        change.revise(project, closed=False)
        filed = tx.memories.in_projects(tx.entities.family_ids([project.id]))
        back = _bring_back(change, filed, since)
    return change.done(back)


def closed_at(tx: Transaction, project: Entity) -> datetime | None:
    if not project.closed:
        return None
    states = [*tx.entities.earlier([project.id]), project]
    closings = []
    for before, state in pairwise(states):
        if state.action is Action.CLOSE:
            closings.append(state.changed_at)
        elif state.action is Action.UNDO and before.closed and not state.closed:
            closings = closings[:-1]
    return closings[-1] if closings else project.changed_at


def is_offered(tx: Transaction, checkpoint: Checkpoint, now: datetime) -> bool:
    """One that was saved after its milestone or project ended is for work that went on."""
    milestone = checkpoint.milestone_id and tx.provenance.milestone(checkpoint.milestone_id)
    ends = [milestone.completed_at] if milestone else []
    if checkpoint.project_id:
        ends.append(closed_at(tx, load_resolved_entity(tx, checkpoint.project_id)))
    return checkpoint.expires_at > now and not any(
        end and end >= checkpoint.saved_at for end in ends
    )


def _offered(tx: Transaction, now: datetime) -> list[Checkpoint]:
    return [one for one in tx.checkpoints.all() if is_offered(tx, one, now)]


def _consequences(
    ending: Collection[Memory], shown_ids: Iterable[str], saved: Collection[Checkpoint]
) -> Consequences:
    ids = tuple(memory.id for memory in ending)
    return Consequences(ids, len(set(shown_ids).difference(ids)), len(saved))


def _end_all_but(
    change: Change, memories: Iterable[Memory], keep: Collection[str], action: Action
) -> list[str]:
    ended, kept = [], set(keep)
    for memory in memories:
        if memory.id not in kept:
            end_now(change, memory, action)
            ended.append(memory.id)
        elif memory.milestone_id:
            change.revise(memory, Action.EDIT, milestone_id=None)
    return ended


def _bring_back(change: Change, memories: Iterable[Memory], ended_at: datetime) -> list[str]:
    for memory in memories:
        if _ended_at(memory, ended_at):
            back = change.revise(
                memory, status=Status.CURRENT, believed_until=None, valid_until=None
            )
            expire_if_due(change, back)
    revised = change.memories.revised.values()
    return [new.id for _, new in revised if new.status is Status.CURRENT]


def _ended_at(memory: Memory, moment: datetime) -> bool:
    return memory.status is Status.EXPIRED and memory.valid_until == moment


def _ends_on_closing(memory: Memory) -> bool:
    """No milestone outlasts its project."""
    return ends_with_project(memory) or memory.milestone_id is not None


def _hanging(milestone: Milestone, memories: Iterable[Memory]) -> list[Memory]:
    return [m for m in memories if m.milestone_id == milestone.id and m.status is Status.CURRENT]


def _current_in(tx: Transaction, project: Entity) -> list[Memory]:
    filed = tx.memories.in_projects(tx.entities.family_ids([project.id]))
    return [memory for memory in filed if memory.status is Status.CURRENT]


def _milestones(tx: Transaction, project: Entity) -> list[Milestone]:
    family = tx.entities.family_ids([project.id])
    return [one for one in tx.provenance.milestones().values() if one.project_id in family]


def _milestone(tx: Transaction, milestone_id: str) -> Milestone:
    milestone = tx.provenance.milestone(milestone_id)
    if milestone is None:
        raise NotFoundError(tr("That milestone is no longer in the vault."))
    return milestone


def _project(tx: Transaction, project_id: str) -> Entity:
    project = load_resolved_entity(tx, project_id)
    if project.kind is not EntityKind.PROJECT:
        raise InvalidInputError(tr("{name} is not a project.", name=project.name))
    return project


def _open_milestone(tx: Transaction, milestone_id: str) -> Milestone:
    milestone = _milestone(tx, milestone_id)
    if milestone.completed_at:
        raise MemlensError(tr("“{name}” is complete already.", name=milestone.name))
    return milestone


def _open_project(tx: Transaction, project_id: str) -> Entity:
    project = _project(tx, project_id)
    if project.closed:
        raise MemlensError(tr("{name} is closed already.", name=project.name))
    return project

"""An agent's progress in one thread. Only that agent and the owner see it, and it runs out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from app.agents.call import Call, Handled
from app.agents.checkpoint_text import Cleaner, as_text, state_of, unescaped
from app.agents.protocol import LimitError
from app.beliefs.lookup import load_resolved_entity
from app.beliefs.stages import is_offered, milestone_named
from app.review.limits import LONGEST_NAME, tidy_text
from store.compaction import compact
from store.errors import InvalidInputError, NotFoundError
from store.ids import new_id
from store.records import Entity
from store.tables.checkpoints import Checkpoint
from store.vault import Vault
from store.vocabulary import Action, Actor, Answer

CHECKPOINT_DAYS = 30
LONGEST_STATE = 100_000
MOST_THREADS = 200


@dataclass(frozen=True, slots=True)
class CheckpointView:
    id: str
    agent_id: str
    agent: str
    project: str | None
    thread: str
    # As text to read.
    state: str
    saved_at: datetime
    expires_at: datetime
    # No longer, once its milestone is complete or its project closed.
    offered: bool = True


def save_checkpoint(call: Call) -> Handled:
    call.require_leave_to_propose()
    tx, agent_id = call.tx, call.account.id
    thread, state = (
        call.arguments.required("thread", LONGEST_NAME),
        call.arguments.given.get("state"),
    )
    if state is None:
        raise InvalidInputError("“state” is missing.")
    tidy_text(as_text(state), "state", LONGEST_STATE)
    state, cleaner = unescaped(state), Cleaner(call)
    if cleaner.clean(thread) != thread:
        raise InvalidInputError("The thread’s name holds something that the owner’s rules refuse.")
    earlier = tx.checkpoints.find(agent_id, thread)
    if earlier is None and tx.checkpoints.count(agent_id) >= MOST_THREADS:
        raise LimitError(
            f"This agent has checkpoints in {MOST_THREADS} threads, which is the limit. "
            f"Save under one of those; each runs out after {CHECKPOINT_DAYS} days."
        )
    cleaned, project = cleaner.clean(state), _project_of(call, earlier)
    stage = call.arguments.text("milestone")
    milestone = milestone_named(tx, project, stage) if project and stage else None
    if earlier and earlier.milestone_id and project and earlier.project_id == project.id:
        milestone = milestone if stage else tx.provenance.milestone(earlier.milestone_id)
    tx.checkpoints.save(
        Checkpoint(
            id=earlier.id if earlier else new_id(),
            agent_id=agent_id,
            project_id=project.id if project else None,
            milestone_id=milestone.id if milestone else None,
            thread=thread,
            state=as_text(cleaned),
            structured=not isinstance(state, str),
            saved_at=call.now,
            expires_at=call.now + timedelta(days=CHECKPOINT_DAYS),
        )
    )
    tx.activity.note_change()
    reason = f"It is kept for {CHECKPOINT_DAYS} days, for this agent and thread alone."
    reason += " What the owner’s rules refuse was blanked in it." if cleaned != state else ""
    if stage and not milestone:
        reason += " Its project has no milestone of that name, so it does not end with one."
    return Handled({"status": Answer.SAVED.value, "reason": reason}, Answer.SAVED)


def load_checkpoint(call: Call) -> Handled:
    found = call.tx.checkpoints.find(
        call.account.id, call.arguments.required("thread", LONGEST_NAME)
    )
    if not (found and is_offered(call.tx, found, call.now) and _still_granted(call, found)):
        return Handled({"state": None}, Answer.NOT_FOUND)
    return Handled({"state": state_of(found), "saved_at": found.saved_at.isoformat()}, Answer.FOUND)


def list_checkpoints(vault: Vault, agent_id: str | None = None) -> list[CheckpointView]:
    """The latest first."""
    with vault.read() as tx:
        found = [one for one in tx.checkpoints.all(agent_id) if one.expires_at > vault.clock()]
        offered = {one.id for one in found if is_offered(tx, one, vault.clock())}
        agents = tx.provenance.agents()
        projects = tx.entities.resolve(one.project_id for one in found if one.project_id)
    return [
        CheckpointView(
            one.id,
            one.agent_id,
            agents[one.agent_id].name,
            projects[one.project_id].name if one.project_id else None,
            one.thread,
            _readable(state_of(one)),
            one.saved_at,
            one.expires_at,
            one.id in offered,
        )
        for one in reversed(found)
    ]


def erase_checkpoints(vault: Vault, ids: Sequence[str]) -> bool:
    """For good. False when a reader kept old pages in the files; the next erasure clears them."""
    with vault.write() as tx:
        if not tx.checkpoints.delete(ids):
            raise NotFoundError("There is no checkpoint with that id. It may have run out.")
        tx.activity.log(vault.clock(), Actor.OWNER, Action.ERASE_CHECKPOINT, ids)
        tx.activity.next_generation()
    return compact(vault)


def _project_of(call: Call, earlier: Checkpoint | None) -> Entity | None:
    """The one named, or else the one that the thread had, or else the working folder's."""
    named = call.arguments.project()
    if named is not None:
        return call.reach.project_named(named) if named else None
    if earlier and earlier.project_id and _still_granted(call, earlier):
        return load_resolved_entity(call.tx, earlier.project_id)
    return call.reach.default_project


def _still_granted(call: Call, checkpoint: Checkpoint) -> bool:
    """What an agent noted in a project may retell what it read there."""
    granted = call.reach.everything.project_ids
    return checkpoint.project_id is None or granted is None or checkpoint.project_id in granted


def _readable(state: Any) -> str:
    return state if isinstance(state, str) else json.dumps(state, ensure_ascii=False, indent=2)

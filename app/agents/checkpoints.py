"""An agent's progress in one thread. Only that agent and the owner see it, and it runs out."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from app.agents.call import Call, Handled
from app.agents.protocol import LimitError
from app.review.concerns import KeptOut, without_passages
from app.review.limits import LONGEST_NAME, tidy_text
from app.review.rules import settings_of
from app.review.screening import DELICATE_RULES
from app.review.secrets import holds_secret, mask_secrets
from store.compaction import compact
from store.errors import InvalidInputError, NotFoundError
from store.ids import new_id
from store.tables.checkpoints import Checkpoint
from store.vault import Vault
from store.vocabulary import Action, Actor, Answer, Rule, Setting

CHECKPOINT_DAYS = 30
LONGEST_STATE = 100_000
MOST_THREADS = 200

_ESCAPE = re.compile(r"\\(.)")
_RAW = {"n": "\n", "r": "\r", "t": "\t"}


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


def save_checkpoint(call: Call) -> Handled:
    call.require_leave_to_propose()
    tx, agent_id = call.tx, call.account.id
    thread, state = (
        call.arguments.required("thread", LONGEST_NAME),
        call.arguments.given.get("state"),
    )
    if state is None:
        raise InvalidInputError("“state” is missing.")
    tidy_text(_as_text(state), "state", LONGEST_STATE)
    cleaner = _Cleaner(call)
    if cleaner.clean(thread) != thread:
        raise InvalidInputError("The thread’s name holds something that the owner’s rules refuse.")
    earlier = tx.checkpoints.find(agent_id, thread)
    if earlier is None and tx.checkpoints.count(agent_id) >= MOST_THREADS:
        raise LimitError(
            f"This agent has checkpoints in {MOST_THREADS} threads, which is the limit. "
            f"Save under one of those; each runs out after {CHECKPOINT_DAYS} days."
        )
    cleaned, project = cleaner.clean(state), call.reach.default_project
    tx.checkpoints.save(
        Checkpoint(
            id=earlier.id if earlier else new_id(),
            agent_id=agent_id,
            project_id=project.id if project else None,
            thread=thread,
            state=_as_text(cleaned),
            structured=not isinstance(state, str),
            saved_at=call.now,
            expires_at=call.now + timedelta(days=CHECKPOINT_DAYS),
        )
    )
    tx.activity.note_change()
    reason = f"It is kept for {CHECKPOINT_DAYS} days, for this agent and thread alone."
    reason += " What the owner’s rules refuse was blanked in it." if cleaned != state else ""
    return Handled({"status": Answer.SAVED.value, "reason": reason}, Answer.SAVED)


def load_checkpoint(call: Call) -> Handled:
    found = call.tx.checkpoints.find(
        call.account.id, call.arguments.required("thread", LONGEST_NAME)
    )
    if found is None or found.expires_at <= call.now:
        return Handled({"state": None}, Answer.NOT_FOUND)
    return Handled({"state": _state(found), "saved_at": found.saved_at.isoformat()}, Answer.FOUND)


def list_checkpoints(vault: Vault, agent_id: str | None = None) -> list[CheckpointView]:
    """The latest first."""
    with vault.read() as tx:
        found = [one for one in tx.checkpoints.all(agent_id) if one.expires_at > vault.clock()]
        agents = tx.provenance.agents()
        projects = tx.entities.resolve(one.project_id for one in found if one.project_id)
    return [
        CheckpointView(
            one.id,
            one.agent_id,
            agents[one.agent_id].name,
            projects[one.project_id].name if one.project_id else None,
            one.thread,
            _readable(_state(one)),
            one.saved_at,
            one.expires_at,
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


class _Cleaner:
    """No one reviews a checkpoint, so whatever the gate would refuse or hold is blanked."""

    def __init__(self, call: Call) -> None:
        self._held = {
            r for r, chosen in settings_of(call.tx).items() if chosen is not Setting.ALLOW
        }
        self._kept_out = KeptOut(call.tx)

    def clean(self, state: Any) -> Any:
        if isinstance(state, dict):
            return {self.clean(name): self._named(name, part) for name, part in state.items()}
        if isinstance(state, list):
            return [self.clean(part) for part in state]
        if not isinstance(state, str):
            return state
        text = mask_secrets(state) if Rule.SECRET in self._held else state
        return without_passages(text, self._held & DELICATE_RULES, self._kept_out)

    def _named(self, name: str, part: Any) -> Any:
        """A name such as "password" gives away what its value is."""
        part = self.clean(part)
        if Rule.SECRET in self._held and isinstance(part, str | int):
            pair, start = f"{name}: {part}", f"{name}: "
            return mask_secrets(pair).removeprefix(start) if holds_secret(pair) else part
        return part


def _as_text(state: Any) -> str:
    """Line breaks stay raw: as \\n they would join the next word, and hide it from forgetting."""
    if isinstance(state, str):
        return state
    text = json.dumps(state, ensure_ascii=False)
    return _ESCAPE.sub(lambda match: _RAW.get(match[1], match[0]), text)


def _state(checkpoint: Checkpoint) -> Any:
    if checkpoint.structured:
        # Forgetting may have cut across its structure.
        with suppress(ValueError):
            return json.loads(checkpoint.state, strict=False)
    return checkpoint.state


def _readable(state: Any) -> str:
    return state if isinstance(state, str) else json.dumps(state, ensure_ascii=False, indent=2)

"""What the owner can change about a conversation: whether it is kept, and its project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.beliefs.lookup import load_resolved_entity
from app.conversations.views import load_conversation
from store.errors import InvalidInputError
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, EntityKind


def set_kept(vault: Vault, ids: Sequence[str], *, kept: bool) -> None:
    """A conversation that is kept loses no message to time."""
    with vault.write() as tx:
        _revise(vault, tx, ids, kept=kept)


def move_to_project(vault: Vault, ids: Sequence[str], project_id: str | None) -> None:
    """It decides who may search them, and where later suggestions go. Memories stay put."""
    with vault.write() as tx:
        project = load_resolved_entity(tx, project_id) if project_id else None
        if project and project.kind is not EntityKind.PROJECT:
            raise InvalidInputError(f"{project.name} is not a project.")
        _revise(vault, tx, ids, project_id=project and project.id)


def _revise(vault: Vault, tx: Transaction, ids: Sequence[str], **fields: Any) -> None:
    for id_ in ids:
        tx.conversations.save(replace(load_conversation(tx, id_), **fields))
    tx.activity.log(vault.clock(), Actor.OWNER, Action.FILE_CONVERSATION, ids)
    tx.activity.note_change()

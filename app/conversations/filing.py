"""What the owner can change about a conversation: whether it is kept, and its project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.beliefs.change import Change, changing
from app.beliefs.lookup import load_resolved_entity
from app.conversations.views import load_conversation
from app.translation import tr
from store.errors import InvalidInputError
from store.tables.conversations import Conversation
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, EntityKind, Status


def set_kept(vault: Vault, ids: Sequence[str], *, kept: bool) -> None:
    """A conversation that is kept loses no message to time."""
    with vault.write() as tx:
        _revise(vault, tx, ids, kept=kept)


def move_to_project(vault: Vault, ids: Sequence[str], project_id: str | None) -> int:
    """It decides who may search them. Returns how many waiting cards went along.

    Other memories stay put.
    """
    with changing(vault, Action.EDIT) as change:
        # Undo could not move the conversation back with them.
        change.undoable, tx = False, change.tx
        project = load_resolved_entity(tx, project_id) if project_id else None
        if project and project.kind is not EntityKind.PROJECT:
            raise InvalidInputError(tr("{name} is not a project.", name=project.name))
        destination = project.id if project else None
        moved = sum(_move_cards(change, load_conversation(tx, id_), destination) for id_ in ids)
        _revise(vault, tx, ids, project_id=destination)
    return moved


def _move_cards(change: Change, conversation: Conversation, project_id: str | None) -> int:
    tx, moved = change.tx, 0
    for card in tx.memories.get(tx.conversations.memory_ids_from([conversation.id])).values():
        waits = card.status is Status.PENDING and card.carry is not None and not card.replaces_id
        if waits and card.project_id == conversation.project_id != project_id:
            change.revise(card, project_id=project_id, milestone_id=None)
            moved += 1
    return moved


def _revise(vault: Vault, tx: Transaction, ids: Sequence[str], **fields: Any) -> None:
    for id_ in ids:
        tx.conversations.save(replace(load_conversation(tx, id_), **fields))
    tx.activity.log(vault.clock(), Actor.OWNER, Action.FILE_CONVERSATION, ids)
    tx.activity.note_change()

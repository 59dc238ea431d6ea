"""The other cards that came from where one did, so that they can be rejected together."""

from enum import Enum, auto
from typing import NamedTuple

from app.agents.registry import find_agent
from app.beliefs.views import MemoryView
from app.conversations.reading import passage_of
from app.review.inbox import InboxTab, waiting_from
from app.search.browse import Selection, browse, browse_inbox
from store.vault import Vault
from store.vocabulary import Status


class BatchOrigin(Enum):
    CONVERSATION = auto()
    SOURCE = auto()
    # The part of an imported source that the card's reference names.
    PART = auto()
    AGENT = auto()


class Batch(NamedTuple):
    """All that waits from one origin, the card itself included."""

    origin: BatchOrigin
    ids: list[str]
    snoozed: int


def batches_with(vault: Vault, memory: MemoryView) -> tuple[Batch, ...]:
    if memory.status is not Status.PENDING:
        return ()
    found = []
    # A message's id in its source names no more than the message, and recurs in other files.
    if message_id := next((one.message_id for one in memory.evidence if one.message_id), None):
        within = passage_of(vault, message_id).conversation_id
        found.append((BatchOrigin.CONVERSATION, waiting_from(vault, conversation_id=within)))
    elif memory.source_ref:
        found.append(_citing(vault, memory, memory.source_ref))
    if agent := next((one.agent for one in memory.evidence if one.agent), None):
        found.append((BatchOrigin.AGENT, waiting_from(vault, agent_id=find_agent(vault, agent).id)))
    found = [(origin, ids) for origin, ids in found if len(ids) > 1 and memory.id in ids]
    snoozed = set(browse_inbox(vault, InboxTab.SNOOZED).ids if found else ())
    return tuple(Batch(origin, ids, len(snoozed.intersection(ids))) for origin, ids in found)


def _citing(vault: Vault, memory: MemoryView, ref: str) -> tuple[BatchOrigin, list[str]]:
    """An import's reference names a part of its source, and another source may have its like."""
    ids = waiting_from(vault, source_ref=ref)
    source_id = next(one.source_id for one in memory.evidence if one.source_ref == ref)
    if not source_id or len(ids) < 2:
        return BatchOrigin.SOURCE, ids
    own = set(browse(vault, Selection(status=Status.PENDING, source_id=source_id)).ids)
    return BatchOrigin.PART, [id_ for id_ in ids if id_ in own]

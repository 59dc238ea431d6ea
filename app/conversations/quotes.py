"""Is what an agent quotes really among the words of a person in the conversation that it cites?"""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePath

from app.beliefs.change import Change
from app.review.proposal import Heard, Proposal
from store.tables.conditions import Readable, Terms
from store.tables.conversations import Conversation
from store.tables.message_index import stems_of
from store.transaction import Transaction
from store.vocabulary import Flag
from store.words import normal_form

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OMISSION = re.compile(r"…|\.{3}")
# Enough to find the few messages that are then read whole.
_TERMS_SOUGHT = 12


def with_quote_checked(tx: Transaction, proposal: Proposal, reader: Readable | None) -> Proposal:
    """Unchanged when it cites no conversation that the vault has within the reader's scope."""
    if not (proposal.quote and proposal.source_ref):
        return proposal
    heard = _sought(tx, proposal.quote, proposal.source_ref, reader or Readable())
    return replace(proposal, heard=heard)


def check_waiting_quotes(change: Change) -> None:
    """An agent proposes during its session, and the transcript arrives only afterwards."""
    tx = change.tx
    for evidence in tx.messages.unconfirmed_quotes():
        heard = _sought(tx, evidence.quote or "", evidence.source_ref or "", Readable())
        if heard is None or (heard.message_id is None and evidence.quote_found is False):
            continue
        tx.messages.note_sought(evidence.id, heard.message_id)
        memory = tx.memories.get([evidence.memory_id])[evidence.memory_id]
        cited = tx.provenance.evidence_for([memory.id])[memory.id]
        flags: tuple[Flag, ...] = tuple(
            flag for flag in memory.flags if flag is not Flag.UNSUPPORTED
        )
        if any(one.quote_found is False for one in cited):
            flags += (Flag.UNSUPPORTED,)
        if set(flags) != set(memory.flags):
            change.revise(memory, flags=flags)


def _sought(tx: Transaction, quote: str, source_ref: str, reader: Readable) -> Heard | None:
    cited = {one.id: one for one in _cited(tx, source_ref) if _within(one, reader)}
    pieces = [form for piece in _OMISSION.split(quote) if (form := normal_form(piece))]
    if not (cited and pieces):
        return None
    openings = [Terms(tuple(stems_of(piece)[:_TERMS_SOUGHT])) for piece in pieces[:_TERMS_SOUGHT]]
    hits = tx.message_index.find(openings, Readable(), None, every=True)
    found = tx.messages.get(hit.message_id for hit in hits if hit.conversation_id in cited)
    for message in sorted(found.values(), key=lambda one: one.position):
        written = f" {normal_form(message.content)} "
        if message.by_person and all(f" {piece} " in written for piece in pieces):
            return Heard(message.id)
    # It may have stood in a message that has expired.
    return Heard(None) if _are_whole(tx, cited.values()) else None


def _cited(tx: Transaction, source_ref: str) -> list[Conversation]:
    """By its id, the id of one of its messages, or its file."""
    refs = {source_ref, *source_ref.split("#")[:1], *_UUID.findall(source_ref.lower())}
    named = tx.conversations.with_refs(refs)
    if named or "." not in source_ref:
        return named
    sources = tx.provenance.sources().values()
    files = (one.id for one in sources if source_ref in (one.path, PurePath(one.path).name))
    return tx.conversations.from_sources(files)


def _within(conversation: Conversation, reader: Readable) -> bool:
    if conversation.project_id is None:
        return reader.personal
    return reader.project_ids is None or conversation.project_id in reader.project_ids


def _are_whole(tx: Transaction, conversations: Collection[Conversation]) -> bool:
    stored = tx.messages.ids_in(one.id for one in conversations)
    return len(stored) == sum(one.turns for one in conversations)

"""Finds messages by their words, within what the reader may see."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.conversations.gating import PassageGate
from app.conversations.reading import MessageView, view_of
from app.recall import LONGEST_QUESTION
from app.recall.reading import read_question
from app.review.limits import tidy_text
from app.search.marks import match_spans
from store.tables.conditions import Readable, Terms
from store.tables.message_index import stems_of
from store.transaction import Transaction
from store.vault import Vault
from store.words import Span

USUAL_MESSAGES = 10
MOST_MESSAGES = 100


@dataclass(frozen=True, slots=True)
class Found:
    message: MessageView
    # Where its text has the words sought.
    spans: tuple[Span, ...]


def search_messages(
    vault: Vault, query: str, project_id: str | None = None, limit: int = MOST_MESSAGES
) -> list[Found]:
    """The owner's search, best first."""
    with vault.read() as tx:
        family = frozenset(tx.entities.family_ids([project_id])) if project_id else None
        return find_messages(tx, query, Readable(family, personal=not project_id), limit)


def find_messages(tx: Transaction, query: str, reader: Readable, limit: int) -> list[Found]:
    sought = _terms(tidy_text(query, "query", LONGEST_QUESTION) or "")
    ids = [hit.message_id for hit in tx.message_index.find(sought, reader, limit)]
    stored, gate = tx.messages.get(ids), PassageGate(tx)
    messages = [_as_shown(view_of(stored[id_]), gate, reader) for id_ in ids]
    found = (Found(one, tuple(match_spans(one.text, sought))) for one in messages)
    # The rules may have changed since it was indexed.
    return [one for one in found if one.spans]


def excerpt(text: str, spans: Sequence[Span], longest: int) -> str:
    """The stretch of a long text that has most of the matches."""
    if len(text) <= longest:
        return text
    starts = [start for start, _ in spans] or [0]
    lead = longest // 4
    best = max(range(len(starts)), key=lambda at: bisect(starts, starts[at] + longest - lead) - at)
    start = max(min(starts[best] - lead, len(text) - longest), 0)
    end = start + longest
    return ("…" if start else "") + text[start:end].strip() + ("…" if end < len(text) else "")


def _terms(query: str) -> list[Terms]:
    needs = read_question(query).needs
    stems = dict.fromkeys(tuple(stems_of(need.folded)) for need in needs)
    return [Terms(one) for one in stems if one]


def _as_shown(message: MessageView, gate: PassageGate, reader: Readable) -> MessageView:
    if reader.sensitive and not reader.agent_id:
        return message
    if gate.keeps_out(message.speaker):
        return replace(message, text="", speaker=None)
    text = message.text
    shown = gate.without_kept_out(text) if reader.sensitive else gate.entry(text).ordinary
    return replace(message, text=shown)

"""One conversation, opened: its messages, their scores, and the memories that rest on them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.conversations.turns import Reread, known_names
from app.conversations.views import ConversationView, describe_conversations, load_conversation
from app.forgetting.passages import BLANK
from app.progress import Progress
from app.review.proposal import Proposal
from app.selection.scores import Scored
from app.selection.statements import draft_of
from app.translation import tr
from store.days import local_day
from store.errors import InvalidInputError, NotFoundError
from store.needles import Matcher, Needles
from store.records import Moment
from store.tables.messages import StoredMessage
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Status
from store.words import Span, normal_form


@dataclass(frozen=True, slots=True)
class Citation:
    memory_id: str
    statement: str
    status: Status
    span: Span


@dataclass(frozen=True, slots=True, kw_only=True)
class MessageView:
    id: str
    conversation_id: str
    # Its id in its source.
    ref: str
    # Counted from 0. A gap is where messages have expired.
    position: int
    by_person: bool
    speaker: str | None
    said_at: Moment | None
    text: str
    # Only what a person wrote is scored.
    scored: Scored | None = None
    citations: tuple[Citation, ...] = ()
    # It has more to suggest, for which there was no room yet.
    held_back: bool = False


@dataclass(frozen=True, slots=True)
class Opened:
    conversation: ConversationView
    messages: tuple[MessageView, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    conversation_id: str
    message_id: str
    span: Span


def open_conversation(vault: Vault, conversation_id: str) -> Opened:
    with vault.read() as tx:
        read = Reread(tx, load_conversation(tx, conversation_id))
        citations = _citations(tx, read)
        messages = (
            replace(view_of(one), scored=scored, citations=tuple(citations[one.id]))
            for one, scored in zip(read.messages, read.scores, strict=True)
        )
        return Opened(describe_conversations(tx, [conversation_id])[0], tuple(messages))


def scored_messages(
    vault: Vault, project_id: str | None = None, progress: Progress | None = None
) -> list[MessageView]:
    """Every message that a person wrote, the oldest conversation first."""
    with vault.read() as tx:
        ids = tx.conversations.ids(tx.entities.family_ids([project_id]) if project_id else None)
        return list(_scored(tx, ids[::-1], progress or Progress()))


def passage_of(vault: Vault, message_id: str, quote: str | None = None) -> Passage:
    """Where a memory's quote stands: `message_id` and `quote` are those of its evidence."""
    with vault.read() as tx:
        message = _load_message(tx, message_id)
    return Passage(message.conversation_id, message.id, span_of(quote or "", message.content))


def find_passage(vault: Vault, id_or_ref: str, words: str | None = None) -> Passage:
    """These words, or else all, of the message with this id or this id in its source."""
    with vault.read() as tx:
        found = [*tx.messages.get([id_or_ref]).values()] or tx.messages.with_ref(id_or_ref)
    if not found:
        raise NotFoundError(
            tr("There is no message “{id_or_ref}”. It may have expired.", id_or_ref=id_or_ref)
        )
    if len(found) > 1:
        raise InvalidInputError(
            tr("Several messages go by “{id_or_ref}”. Give the id of one.", id_or_ref=id_or_ref)
        )
    [message] = found
    if words and f" {normal_form(words)} " not in f" {normal_form(message.content)} ":
        raise NotFoundError(tr("Those words are not in that message."))
    return Passage(message.conversation_id, message.id, span_of(words or "", message.content))


def draft_from(vault: Vault, message_id: str, span: Span | None = None) -> Proposal:
    """A memory of this passage, or of the whole message, to be edited and given to `add_memory`."""
    with vault.read() as tx:
        message = _load_message(tx, message_id)
        start, end = span or (0, len(message.content))
        if not (0 <= start < end and normal_form(message.content[start:end])):
            raise InvalidInputError(tr("Select at least one word of the message."))
        read = Reread(tx, load_conversation(tx, message.conversation_id))
        index = read.index_of[message.id]
        around = read.surroundings(known_names(tx, local_day(vault.clock())))
        draft = draft_of(read.turns, index, start, min(end, len(message.content)), around)
        marks = scored.highlights if (scored := read.scores[index]) else ()
        mark = next((one for one in marks if one.start < end and start < one.end), scored)
        return read.cited(draft, index, *((mark.salience, mark.carry) if mark else (None, None)))


def view_of(message: StoredMessage) -> MessageView:
    return MessageView(
        id=message.id,
        conversation_id=message.conversation_id,
        ref=message.source_ref,
        position=message.position,
        by_person=message.by_person,
        speaker=message.speaker,
        said_at=message.said_at,
        text=message.content,
        held_back=message.carry is not None and not message.offered,
    )


def span_of(quote: str, text: str) -> Span:
    """The whole text when nothing of the quote is found. Either may have been cut since."""
    if quote and (start := text.find(quote)) >= 0:
        return start, start + len(quote)
    pieces = frozenset(filter(None, map(normal_form, quote.split(BLANK))))
    spans = Matcher(Needles(pieces)).phrase_spans(text) if pieces else []
    return max(spans, key=lambda span: span[1] - span[0], default=(0, len(text)))


def _load_message(tx: Transaction, id_: str) -> StoredMessage:
    if found := tx.messages.get([id_]).get(id_):
        return found
    raise NotFoundError(tr("That message is no longer in the vault."))


def _citations(tx: Transaction, read: Reread) -> dict[str, list[Citation]]:
    cited = tx.messages.citing([read.conversation.id])
    memories = tx.memories.get({one.memory_id for one in cited})
    citations = defaultdict(list)
    for one in cited:
        memory, message = (
            memories[one.memory_id],
            read.messages[read.index_of[one.message_id or ""]],
        )
        span = span_of(one.quote or "", message.content)
        citations[message.id].append(Citation(memory.id, memory.statement, memory.status, span))
    return citations


def _scored(tx: Transaction, ids: list[str], progress: Progress) -> Iterator[MessageView]:
    for done, id_ in enumerate(ids):
        progress.report(tr("Scoring messages"), done, len(ids))
        read = Reread(tx, load_conversation(tx, id_))
        for message, scored in zip(read.messages, read.scores, strict=True):
            if scored:
                yield replace(view_of(message), scored=scored)

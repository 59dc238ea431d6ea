"""Conversations as lists show them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import PurePath

from app.beliefs.views import EntityLabel
from app.conversations.keeping import UNCITED_DAYS
from app.selection.scoring.cues import read_sentence
from app.translation import tr
from store.errors import InvalidInputError, NotFoundError
from store.records import Moment
from store.tables.conversations import Conversation
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import SourceFormat

_LONGEST_OPENING = 80
_READ = 4 * _LONGEST_OPENING
# A message of this many characters is taken to be more than a greeting.
_TELLING = 60
_SHORTEST_ID = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class ConversationView:
    id: str
    # Its own, or else its opening words, unless those only greet.
    title: str
    format: SourceFormat
    source_id: str
    source_path: str
    source_ref: str | None
    # None makes it personal.
    project: EntityLabel | None
    started_at: Moment | None
    # Of its last message, or else of its import.
    dated_at: datetime
    imported_at: datetime
    messages: int
    expired_messages: int
    tokens: int
    # Memories that cite it, and those of them that wait in the inbox.
    memories: int
    waiting: int
    # Messages with more to suggest.
    held_back: int
    kept: bool
    # When the first of the messages that no memory cites is erased.
    expires_at: datetime | None

    @property
    def source_name(self) -> str:
        return PurePath(self.source_path).name


def conversation_ids(vault: Vault, project_id: str | None = None) -> list[str]:
    """Newest first."""
    with vault.read() as tx:
        return tx.conversations.ids(tx.entities.family_ids([project_id]) if project_id else None)


def conversation_ids_from(vault: Vault, source_id: str) -> list[str]:
    """Those of one imported file, newest first."""
    with vault.read() as tx:
        found = tx.conversations.from_sources([source_id])
    return [one.id for one in sorted(found, key=lambda one: one.dated_at, reverse=True)]


def conversation_projects(vault: Vault) -> list[EntityLabel]:
    """The projects that have any, by name."""
    with vault.read() as tx:
        found = tx.entities.resolve(tx.conversations.project_ids()).values()
    return sorted({EntityLabel.of(one) for one in found}, key=lambda one: one.name.casefold())


def titles_by_source(vault: Vault, source_ids: Sequence[str]) -> dict[str, str]:
    """For files that hold one conversation each."""
    with vault.read() as tx:
        found = tx.conversations.from_sources(source_ids)
        return {one.source_id: title_of(tx, one) for one in found}


def count_held_back(vault: Vault) -> int:
    """Messages with more to suggest, in all conversations."""
    with vault.read() as tx:
        return len(tx.messages.unoffered())


def messages_of_step(vault: Vault, step_number: int | None = None) -> int:
    """How many messages undoing this step, or else the last, would remove."""
    with vault.read() as tx:
        step = tx.undo.step(step_number)
        items = tx.undo.items(step.seq) if step else []
        created = [one.record_id for one in items if one.revision_before is None]
        return len({*tx.messages.ids_in(created), *tx.messages.get(created)})


def conversation_views(vault: Vault, ids: Sequence[str]) -> list[ConversationView]:
    """In the order asked. Those that were erased meanwhile are left out."""
    with vault.read() as tx:
        return describe_conversations(tx, ids)


def find_conversation(vault: Vault, id_or_start: str) -> str:
    """By its id, the start of that, its id in its source, or either id of a message in it."""
    with vault.read() as tx:
        long_enough = len(id_or_start) >= _SHORTEST_ID
        found = tx.conversations.starting_with(id_or_start) if long_enough else []
        found = found or list(tx.messages.conversations_of([id_or_start]))
        found = found or [one.id for one in tx.conversations.with_refs([id_or_start])]
    if len(found) > 1:
        raise InvalidInputError(
            tr(
                "Several conversations go by “{id_or_start}”. Give the whole id.",
                id_or_start=id_or_start,
            )
        )
    if not found:
        raise NotFoundError(
            tr("There is no conversation “{id_or_start}”.", id_or_start=id_or_start)
        )
    return found[0]


def load_conversation(tx: Transaction, id_: str) -> Conversation:
    if found := tx.conversations.get([id_]).get(id_):
        return found
    raise NotFoundError(tr("That conversation is no longer in the vault."))


def title_of(tx: Transaction, conversation: Conversation) -> str:
    if conversation.title:
        return conversation.title
    text = tx.messages.opening(conversation.id, _READ) or ""
    if _is_greeting(text):
        text = tx.messages.most_telling(conversation.id, _READ, _TELLING) or text
    opening = " ".join(text.split())
    if len(opening) <= _LONGEST_OPENING:
        return opening or tr("Untitled")
    return (opening[:_LONGEST_OPENING].rpartition(" ")[0] or opening[:_LONGEST_OPENING]) + "…"


def _is_greeting(text: str) -> bool:
    """It would make one conversation look like the next. A task makes a good title."""
    start = text[:_LONGEST_OPENING]
    return "small_talk" in read_sentence(start, 0, len(start)).cues


def describe_conversations(tx: Transaction, ids: Sequence[str]) -> list[ConversationView]:
    found, tallies = tx.conversations.get(ids), tx.messages.tallies(ids)
    sources = tx.provenance.sources()
    projects = tx.entities.resolve({one.project_id for one in found.values() if one.project_id})
    held_back = Counter(within for _, within in tx.messages.unoffered(ids))

    def view(one: Conversation) -> ConversationView:
        tally, source = tallies[one.id], sources[one.source_id]
        since = None if one.kept else tally.uncited_since
        return ConversationView(
            id=one.id,
            title=title_of(tx, one),
            format=source.format,
            source_id=source.id,
            source_path=source.path,
            source_ref=one.source_ref,
            project=EntityLabel.of(projects[one.project_id]) if one.project_id else None,
            started_at=one.started_at,
            dated_at=one.dated_at,
            imported_at=one.imported_at,
            messages=tally.messages,
            expired_messages=one.turns - tally.messages,
            tokens=one.tokens,
            memories=tally.memories,
            waiting=tally.waiting,
            held_back=held_back[one.id],
            kept=one.kept,
            expires_at=since + timedelta(days=UNCITED_DAYS) if since else None,
        )

    return [view(found[id_]) for id_ in ids if id_ in tallies]

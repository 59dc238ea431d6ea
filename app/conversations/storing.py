"""Stores a transcript's new messages: gated first, then scored and indexed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from app.beliefs.change import Change
from app.briefs.tokens import count_tokens
from app.conversations.gating import PassageGate
from app.conversations.repeats import KnownSecrets, Refused
from app.conversations.turns import turns_of
from app.exchange.transcript import Bookmark, Transcript, Turn
from app.forgetting.passages import BLANK, blanked
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.review.limits import LONGEST_DETAIL, LONGEST_NAME
from app.selection.scores import CARRIES, Scored
from app.selection.scoring import score_conversation
from store.days import start_of
from store.ids import new_id
from store.records import Source
from store.tables.conversations import Conversation
from store.tables.message_index import MessageEntry
from store.tables.messages import StoredMessage
from store.vocabulary import SourceFormat
from store.words import normal_form, storable

# Other files count their conversations from 1, so there an id alone does not tell them apart.
_WITH_UNIQUE_IDS = (
    *(SourceFormat.CLAUDE_CODE, SourceFormat.CODEX),
    *(SourceFormat.CHATGPT, SourceFormat.CLAUDE_AI),
)
# How many stored messages the scorer sees before the new ones.
_CONTEXT = 20
_FEWEST_WORDS = 4
# In characters. Each addition to the index is a piece of its own, which has to be merged later.
_INDEXED_AT_ONCE = 500_000


class _Screened(NamedTuple):
    turns: list[Turn]
    entries: list[MessageEntry]
    title: str | None


class Archivist:
    """Serves one import."""

    def __init__(
        self, change: Change, progress: Progress, *, keep_sensitive: bool, bring_back: bool
    ) -> None:
        self._change = change
        self._tx = change.tx
        self._progress = progress
        self._ledger = change.vault.ledger
        self._tombstones = None if bring_back else Tombstones(change.vault)
        self._sources = {one.path: one.id for one in self._tx.provenance.sources().values()}
        self.gate = PassageGate(self._tx, keep_sensitive=keep_sensitive)
        # Those that are new or have grown, with their sources.
        self.touched: dict[str, str] = {}
        self.messages = 0
        self.already_there = 0
        self.forgotten = 0
        self._unindexed: dict[str, MessageEntry] = {}
        self._unindexed_characters = 0

    def bookmark_of(self, path: Path) -> Bookmark | None:
        source_id = self._sources.get(_as_text(path))
        for stored in self._tx.conversations.from_sources([source_id] if source_id else []):
            if stored.read_to is not None and stored.read_mark:
                return Bookmark(stored.read_to, stored.read_mark)
        return None

    def known(self, transcript: Transcript) -> Conversation | None:
        return self._tx.conversations.with_key(self._key_of(transcript))

    def source_of(self, transcript: Transcript) -> str:
        path = _as_text(transcript.path)
        if path not in self._sources:
            self._sources[path] = new_id()
            with self._change.part() as part:
                part.sources.append(
                    Source(
                        id=self._sources[path],
                        path=path,
                        format=transcript.format,
                        imported_at=part.now,
                    )
                )
        return self._sources[path]

    def news_in(self, transcript: Transcript) -> dict[bytes, Turn]:
        """By key, the turns that the vault neither has nor has forgotten."""
        key = self._key_of(transcript)
        if self._is_buried(key):
            self.forgotten += 1
            return {}
        # A fork of a session repeats its lines under another id.
        within = "" if transcript.format is SourceFormat.CLAUDE_CODE else key.hex()
        turns = {}
        for position, turn in enumerate(transcript.turns):
            ref = turn.ref or f"{transcript.ref or len(self.touched) + 1}:{position}"
            # Some files give several messages one id.
            wording = "" if turn.ref and not within else self._unguessable(turn.text)
            told_by = self._key("message", within, turn.ref or str(position), wording)
            turns[told_by] = replace(turn, ref=ref)
        stored = self._tx.messages.known_keys(list(turns))
        news = {k: turn for k, turn in turns.items() if k not in stored and not self._is_buried(k)}
        if not news and (transcript.turns or transcript.resumed):
            self.already_there += 1
        return news

    def begin(self, transcript: Transcript, project_id: str | None) -> Conversation:
        now = self._change.now
        conversation = Conversation(
            id=new_id(),
            source_id=self.source_of(transcript),
            key=self._key_of(transcript),
            project_id=project_id,
            source_ref=transcript.ref and transcript.ref[:LONGEST_DETAIL],
            started_at=transcript.started_at,
            imported_at=now,
            dated_at=now,
        )
        self._tx.conversations.add(conversation)
        self._change.note_created([conversation.id])
        return conversation

    def extend(self, stored: Conversation, transcript: Transcript, news: dict[bytes, Turn]) -> None:
        is_first_file = self._sources.get(_as_text(transcript.path)) == stored.source_id
        if (bookmark := transcript.bookmark) and is_first_file:
            stored = replace(stored, read_to=bookmark.offset, read_mark=bookmark.mark)
        if news:
            screened = self._screened(list(news.values()), transcript.title)
            added = self._add_messages(stored, transcript, list(news), screened)
            last = added[-1].said_at
            stored = replace(
                stored,
                title=stored.title or screened.title,
                turns=stored.turns + len(added),
                tokens=stored.tokens + sum(count_tokens(turn.text) for turn in news.values()),
                dated_at=start_of(last) if last else self._change.now,
            )
            self.touched[stored.id] = stored.source_id
            self.messages += len(added)
        self._tx.conversations.save(stored)

    def index_messages(self) -> None:
        """Call it after the last transcript too."""
        if self._unindexed:
            self._tx.message_index.add(self._unindexed)
        self._unindexed, self._unindexed_characters = {}, 0

    def _add_messages(
        self, stored: Conversation, transcript: Transcript, keys: list[bytes], screened: _Screened
    ) -> list[StoredMessage]:
        gated, entries, _ = screened
        before = turns_of(self._tx.messages.of(stored.id)[-_CONTEXT:]) if stored.turns else []
        scores = score_conversation([*before, *gated])[len(before) :]
        added = [
            StoredMessage(
                id=new_id(),
                conversation_id=stored.id,
                position=stored.turns + at,
                key=key,
                by_person=turn.by_person,
                content=turn.text,
                source_ref=(turn.ref or "")[:LONGEST_DETAIL],
                speaker=turn.speaker,
                said_at=turn.said_at or transcript.started_at or stored.started_at,
                imported_at=self._change.now,
                carry=None if transcript.off_the_record else _best_carry(scored),
            )
            for at, (key, turn, scored) in enumerate(zip(keys, gated, scores, strict=True))
        ]
        self._tx.messages.add(added)
        self._unindexed.update(zip((one.id for one in added), entries, strict=True))
        self._unindexed_characters += sum(len(one.content) for one in added)
        if self._unindexed_characters >= _INDEXED_AT_ONCE:
            self.index_messages()
        if stored.turns:
            self._change.note_created(one.id for one in added)
        return added

    def _screened(self, turns: Sequence[Turn], title: str | None) -> _Screened:
        gate, secrets = self.gate, KnownSecrets([turn.text for turn in turns])
        speakers = {turn.speaker for turn in turns if turn.speaker}
        labels = {one: gate.label(one[:LONGEST_NAME], secrets) for one in speakers}
        passed, entries = [], []
        refused: list[Refused] = []
        # What was refused in the last person's message, and who wrote that.
        answered: tuple[Refused, ...] = ()
        writer = None
        for turn in turns:
            self._progress.stop_if_cancelled()
            text = BLANK if gate.keeps_out(turn.speaker) else self._without_forgotten(turn.text)
            is_reply = not turn.by_person or turn.speaker != writer
            gated = gate.clean(text, secrets, answered if is_reply else ())
            if turn.by_person:
                answered, writer = gated.refused, turn.speaker
            refused += gated.refused
            passed.append(replace(turn, text=gated.text, speaker=labels.get(turn.speaker or "")))
            entries.append(gated.entry)
        title = self._without_forgotten(" ".join((title or "").split())[:LONGEST_DETAIL])
        title = gate.label(title, secrets, refused)[:LONGEST_NAME]
        return _Screened(passed, entries, title if normal_form(title) else None)

    def _without_forgotten(self, text: str) -> str:
        spans = self._tombstones.sentences_in(text) if self._tombstones else []
        return blanked(text, spans) if spans else text

    def _is_buried(self, key: bytes) -> bool:
        return self._tombstones is not None and self._tombstones.buries(key)

    def _key_of(self, transcript: Transcript) -> bytes:
        if transcript.ref and transcript.format in _WITH_UNIQUE_IDS:
            return self._key("conversation", transcript.ref)
        if transcript.bookmark:
            return self._key("conversation", _as_text(transcript.path))
        opening = next((turn.text for turn in transcript.turns if turn.by_person), "")
        known_as = (transcript.ref or "", str(transcript.started_at), self._unguessable(opening))
        return self._key("conversation", *known_as)

    def _unguessable(self, text: str) -> str:
        """A key outlives what is blanked, and a word or two could be guessed back from it."""
        if len(text.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS:
            return text
        return f"{len(text)} {self._key(text)[0]}"

    def _key(self, *parts: str) -> bytes:
        return bytes.fromhex(self._ledger.fingerprint("\0".join(parts)))


def _best_carry(scored: Scored | None) -> float | None:
    best = max((one.carry.value for one in scored.highlights), default=0) if scored else 0
    return best if best >= CARRIES else None


def _as_text(path: Path) -> str:
    return storable(path.absolute())

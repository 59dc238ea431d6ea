"""The texts that Graphiti or Zep drew its facts from."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.values import label_of, message_text, role_of
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.records import BadRecordError, list_of
from app.exchange.transcript import Transcript, Turn
from app.translation import tr
from store.vocabulary import SourceFormat

# Of a longer episode, each fact quotes one sentence.
_LONGEST_QUOTE = 600
_SENTENCE = re.compile(
    rf"\S[^\n]{{0,{_LONGEST_QUOTE - 1}}}?(?:[.!?](?!\S)|[。！？]|$)|\S+", re.MULTILINE
)
_WORD = re.compile(r"\w{3,}")
# A word that is in more sentences than this tells none of them apart.
_COMMON = 20
# Graphiti writes a message as "Ida(user): …" or "assistant: …".
_SPEAKER = re.compile(r"([^\n:(]{0,60})(?:\((\w+)\))?: ")
_MACHINES = ("assistant", "ai", "system", "tool", "function")


@dataclass
class Episode:
    name: str
    text: str
    speaker: str | None

    def quote_for(self, fact: str) -> str | None:
        if len(self.text) <= _LONGEST_QUOTE:
            return self.text
        words = dict.fromkeys(_WORD.findall(fact.casefold()))
        shared = Counter(one for word in words for one in self._sentences_with.get(word, ()))
        best, count = next(iter(shared.most_common(1)), (None, 0))
        # One word in common may be chance.
        return best if count > 1 else None

    @cached_property
    def _sentences_with(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for sentence in dict.fromkeys(_SENTENCE.findall(self.text)):
            for word in set(_WORD.findall(sentence.casefold())):
                found[word].append(sentence)
        return {word: sentences for word, sentences in found.items() if len(sentences) <= _COMMON}


class Episodes:
    def __init__(self, dates: Dates) -> None:
        self._findings = Findings()
        self._dates = dates
        self._by_uuid: dict[str, Episode] = {}
        self._by_edge: dict[str, Episode] = {}
        self._threads: dict[str | None, list[Turn]] = defaultdict(list)

    def add(self, record: Fields) -> None:
        content, uuid = record.value("content"), record.label("uuid")
        if not isinstance(content, str | None):
            raise BadRecordError(tr("“content” must be text."))
        # Graphiti can be told not to keep the text.
        text = message_text(content or "", self._findings)
        if not text or uuid in self._by_uuid:
            return
        name = label_of(record.value("name"))
        speaker, by_person = _writer(record, text)
        episode = Episode(name or label_of(uuid) or "without a name", text, speaker)
        if uuid:
            self._by_uuid[uuid] = episode
        for edge in _ids(record, "entity_edges"):
            self._by_edge.setdefault(edge, episode)
        said_at = self._dates.read(record, "valid_at", "created_at")
        thread = label_of(record.value("thread_id", "session_id", "group_id"))
        self._threads[thread].append(Turn(text, by_person, uuid, speaker or name, said_at))

    def cited_by(self, edge: Fields) -> Episode | None:
        """The first that is in the file, or else one that names the edge."""
        cited = (self._by_uuid[one] for one in _ids(edge, "episodes") if one in self._by_uuid)
        return next(cited, None) or self._by_edge.get(edge.label("uuid") or "")

    def notes(self) -> list[str]:
        return [remark.value.format(times) for remark, times in self._findings.remarks.items()]

    def transcripts(self, path: Path) -> list[Transcript]:
        """Off the record, as what is worth keeping in them has become facts already."""
        return [
            Transcript(
                path=path,
                format=SourceFormat.GRAPHITI,
                turns=(turns := _in_order(listed)),
                ref=thread,
                title=f"Episodes of {thread}" if thread else "Episodes",
                started_at=turns[0].said_at,
                off_the_record=True,
            )
            for thread, listed in self._threads.items()
        ]


def _ids(record: Fields, name: str) -> list[str]:
    return [one for one in list_of(record.value(name)) if isinstance(one, str)]


def _writer(record: Fields, text: str) -> tuple[str | None, bool]:
    """Their name, and whether it is a person. A document or a piece of data is nobody's word."""
    name, role = label_of(record.value("role")), record.value("role_type")
    if not (name or role):
        if role_of(record.value("source")) != "message":
            return None, False
        if opening := _SPEAKER.match(text):
            name, role = label_of(opening[1]), opening[2]
    return name, role_of(role or name) not in _MACHINES


def _in_order(turns: list[Turn]) -> tuple[Turn, ...]:
    """Searches list the latest first."""
    times = [one.said_at for one in turns if isinstance(one.said_at, datetime)]
    if len(times) < len(turns):
        return tuple(turns)
    return tuple(turns[at] for at in sorted(range(len(turns)), key=times.__getitem__))

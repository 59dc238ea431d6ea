"""Cuts a forgotten memory out of a passage that other memories still rest on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from app.search.query import FILLER_WORDS
from store.records import Evidence, Memory
from store.tables.eraser import Cell, Doomed
from store.tables.passages import Quote
from store.transaction import Transaction
from store.words import Span, locate_words, merged, normal_form, stem, words

BLANK = "[…]"

_CLAUSE_BREAK = re.compile(
    r"[.,;:!?]+(?:\s+|$)|[。，；！？\n]+|\s+(?:[-–—]|and|but|og|men|oraz|ale)\s+", re.IGNORECASE
)
_BLANK_RUN = re.compile(rf"{re.escape(BLANK)}(?:\W*{re.escape(BLANK)})+")
_PRONOUNS = {"i", "me", "my", "you", "it", "he", "she", "his", "her", "our", "s", "t", "m", "has"}


@dataclass(slots=True)
class Cuts:
    spans: dict[Cell, list[Span]] = field(default_factory=lambda: defaultdict(list))
    texts: dict[Cell, str] = field(default_factory=dict)
    # Quotes, in normal form, that a surviving memory rests on too, so they cannot go whole.
    shared_quotes: set[str] = field(default_factory=set)

    def add(self, cell: Cell, text: str, spans: Iterable[Span]) -> None:
        if found := list(spans):
            self.spans[cell] += found
            self.texts[cell] = text


def blanked(text: str, spans: Iterable[Span]) -> str:
    for start, end in reversed(merged(spans)):
        text = text[:start] + BLANK + text[end:]
    return _BLANK_RUN.sub(BLANK, text)


def meaningful_stems(texts: Iterable[str]) -> set[str]:
    plain = {word for text in texts for word in words(text)}
    return {stem(word) for word in plain - FILLER_WORDS - _PRONOUNS}


def said_in(memory: Memory) -> list[str]:
    return [memory.statement, memory.value or "", *(case.text for case in memory.exceptions)]


def find_cuts(
    tx: Transaction, doomed: Doomed, wordings: Sequence[Memory], cited: Sequence[Evidence]
) -> Cuts:
    said: dict[str, set[str]] = defaultdict(set)
    for wording in wordings:
        said[wording.id] |= meaningful_stems(said_in(wording))
    siblings = [
        q for q in tx.passages.sharing(cited) if q.evidence.memory_id not in doomed.memories
    ]
    for memory in tx.memories.get(quote.evidence.memory_id for quote in siblings).values():
        said[memory.id] = meaningful_stems(said_in(memory))
    cuts = Cuts()
    _cut_quotes(cuts, cited, siblings, said)
    _cut_conversations(cuts, tx, cited, siblings, said)
    return cuts


def _passage_keys(evidence: Evidence) -> list[object]:
    reference = evidence.source_ref and (evidence.source_id, evidence.source_ref)
    return [key for key in (evidence.message_id, reference, evidence.quote) if key]


def _cut_quotes(
    cuts: Cuts, cited: Sequence[Evidence], siblings: list[Quote], said: Mapping[str, set[str]]
) -> None:
    cited_by_key = defaultdict(list)
    for evidence in cited:
        for key in _passage_keys(evidence):
            cited_by_key[key].append(evidence)
    for cell, sibling in siblings:
        sharing = [one for key in _passage_keys(sibling) for one in cited_by_key[key]]
        if not (sharing and sibling.quote):
            continue
        own_quote = normal_form(sibling.quote)
        quotes = {normal_form(one.quote) for one in sharing if one.quote}
        cuts.shared_quotes.update(quote for quote in quotes if own_quote in quote)
        forgotten = set[str]().union(*(said[one.memory_id] for one in sharing))
        spans = _source_spans(sibling.quote, forgotten, said[sibling.memory_id])
        if not spans and own_quote in quotes:
            spans = _unclaimed_clauses(sibling.quote, said[sibling.memory_id])
        cuts.add(cell, sibling.quote, spans)


def _cut_conversations(
    cuts: Cuts,
    tx: Transaction,
    cited: Sequence[Evidence],
    siblings: list[Quote],
    said: Mapping[str, set[str]],
) -> None:
    messages = tx.passages.conversations_around({one.message_id for one in cited if one.message_id})
    conversation_of: dict[str | None, str] = {one.id: one.conversation_id for one in messages}
    kept_by_message: dict[str | None, set[str]] = defaultdict(set)
    for _, sibling in siblings:
        kept_by_message[sibling.message_id] |= said[sibling.memory_id]
    cited_by_conversation = defaultdict(list)
    for evidence in cited:
        cited_by_conversation[conversation_of.get(evidence.message_id)].append(evidence)
    for cell, message_id, conversation_id, content in messages:
        for evidence in cited_by_conversation[conversation_id]:
            forgotten, kept = said[evidence.memory_id], kept_by_message[evidence.message_id]
            find = _source_spans if evidence.message_id == message_id else _echo_spans
            cuts.add(cell, content, find(content, forgotten, kept))


def _clauses(text: str) -> Iterator[list[tuple[str, Span]]]:
    """Each clause as its stems and where they stand."""
    start = 0
    breaks = [match.span() for match in _CLAUSE_BREAK.finditer(text)]
    for end, following in (*breaks, (len(text), len(text))):
        located = locate_words(text[start:end])
        if located:
            yield [(stem(one.folded), (start + one.start, start + one.end)) for one in located]
        start = following


def _whole(clause: list[tuple[str, Span]]) -> Span:
    return clause[0][1][0], clause[-1][1][1]


def _source_spans(text: str, forgotten: set[str], kept: set[str]) -> list[Span]:
    """A clause that also supports a kept memory loses only the forgotten words."""
    spans = []
    for clause in _clauses(text):
        if telling := [span for word, span in clause if word in forgotten - kept]:
            supports_kept = any(word in kept - forgotten for word, _ in clause)
            spans += telling if supports_kept else [_whole(clause)]
    return spans


def _unclaimed_clauses(text: str, kept: set[str]) -> list[Span]:
    """When the memory was a paraphrase with no word in common, it could be any of these."""
    return [_whole(clause) for clause in _clauses(text) if kept.isdisjoint(dict(clause))]


def _echo_spans(text: str, forgotten: set[str], kept: set[str]) -> list[Span]:
    telling = forgotten - kept
    return [
        _whole(clause)
        for clause in _clauses(text)
        if len(telling & dict(clause).keys()) * 2 > len(telling)
    ]

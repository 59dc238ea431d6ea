"""Cuts a forgotten memory out of a passage that other memories still rest on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from app.search.meaningful import meaningful_stems
from store.records import Evidence, Memory
from store.tables.eraser import Cell, Doomed
from store.tables.passages import Quote
from store.transaction import Transaction
from store.words import Span, locate_words, merged, normal_form, stem

BLANK = "[…]"

_CLAUSE_BREAK = re.compile(
    r"[.,;:!?]+(?:\s+|$)|[。，；！？\n]+|\s+(?:[-–—]|and|but|og|men|oraz|ale)\s+", re.IGNORECASE
)
_BLANK_RUN = re.compile(rf"{re.escape(BLANK)}(?:\W*{re.escape(BLANK)})+")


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
    going = tx.messages.ids_in(tx.eraser.conversation_ids(doomed))
    in_what_stays = {one.message_id for one in cited}.difference(going)
    _cut_conversations(
        cuts, tx, [one for one in cited if one.message_id in in_what_stays], siblings, said
    )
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
        for evidence in {one for key in _passage_keys(sibling) for one in cited_by_key[key]}:
            _cut_quote(cuts, cell, sibling, evidence, said)


def _cut_quote(
    cuts: Cuts, cell: Cell, sibling: Evidence, doomed: Evidence, said: Mapping[str, set[str]]
) -> None:
    if not sibling.quote:
        return
    own, other = normal_form(sibling.quote), normal_form(doomed.quote or "")
    if own in other:
        cuts.shared_quotes.add(other)
    # A source reference alone may name a whole conversation rather than one passage.
    same_passage = bool(other and (own in other or other in own)) or (
        doomed.message_id is not None and doomed.message_id == sibling.message_id
    )
    forgotten, kept = said[doomed.memory_id], said[sibling.memory_id]
    spans = telling_spans(sibling.quote, forgotten, kept, is_source=same_passage)
    if not spans and own == other:
        spans = _unclaimed_clauses(sibling.quote, kept)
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
            is_source = evidence.message_id == message_id
            cuts.add(cell, content, telling_spans(content, forgotten, kept, is_source=is_source))
    for id_, (cell, title) in tx.passages.titles_of(set(conversation_of.values())).items():
        for evidence in cited_by_conversation[id_]:
            # A title retells in a few words, so one of them is enough.
            cuts.add(
                cell, title, telling_spans(title, said[evidence.memory_id], set(), is_source=True)
            )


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


def telling_spans(text: str, forgotten: set[str], kept: set[str], *, is_source: bool) -> list[Span]:
    """In the source passage one telling word gives a clause away; in an echo, most of them must
    be there. A clause that also supports a kept memory loses only the telling words."""
    needed = 1 if is_source else len(forgotten - kept) // 2 + 1
    return clauses_with(text, forgotten, kept, needed)


def clauses_with(text: str, forgotten: set[str], kept: set[str], needed: int) -> list[Span]:
    """Those that have this many of the forgotten stems."""
    telling, spans = forgotten - kept, []
    for clause in _clauses(text):
        present = {word for word, _ in clause}
        if len(present & telling) < needed:
            continue
        if present & (kept - forgotten):
            spans += [span for word, span in clause if word in telling]
        else:
            spans.append(_whole(clause))
    return spans


def _unclaimed_clauses(text: str, kept: set[str]) -> list[Span]:
    """When the memory was a paraphrase with no word in common, it could be any of these."""
    return [_whole(clause) for clause in _clauses(text) if kept.isdisjoint(dict(clause))]

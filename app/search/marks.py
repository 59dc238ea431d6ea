"""Which parts of a text to highlight, as (start, end) offsets."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from app.search.meaningful import is_negated, meaningful_stems
from store.tables.listing import Terms
from store.words import Span, Word, locate_words, merged, stem

_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_NO_BEFORE = re.compile(r"(?i)\b(?:never|no|(?:do )?not|\w+n['’]t) +(?:\w+ +){0,2}\Z")


def match_spans(text: str, sought: Sequence[Terms]) -> list[Span]:
    if not sought:
        return []
    located = locate_words(text)
    plain = [word.folded for word in located]
    stems = [stem(word) for word in plain]
    spans = []
    for wanted in sought:
        *leading, last = wanted.terms
        for start in range(len(located) - len(leading)):
            end = start + len(leading)
            if wanted.prefix:
                matches = plain[start:end] == leading and plain[end].startswith(last)
            else:
                matches = stems[start:end] == leading and stems[end] == last
            if matches:
                spans.append((located[start].start, located[end].end))
    return merged(spans)


def supporting_span(quote: str, statement: str) -> list[Span]:
    """The stretch of a quote that a statement rests on: in the sentence that shares most."""
    stated = meaningful_stems([statement])
    ends = [match.end() for match in _SENTENCE_END.finditer(quote)]
    sentences: dict[int, list[Word]] = defaultdict(list)
    for word in locate_words(quote):
        if stem(word.folded) in stated:
            sentences[bisect_right(ends, word.start)].append(word)
    best = max(sentences.values(), key=lambda shared: len({w.folded for w in shared}), default=None)
    if not best:
        return []
    start = best[0].start
    # Without its "never", the stretch would say the opposite.
    if is_negated(statement) and (no := _NO_BEFORE.search(quote, max(start - 60, 0), start)):
        start = no.start()
    return [(start, best[-1].end)]


def changed_spans(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """The words that left the old text, and those that entered the new one."""
    before, after = locate_words(old), locate_words(new)
    matcher = SequenceMatcher(None, [w.folded for w in before], [w.folded for w in after])
    removed, added = [], []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag in ("replace", "delete"):
            removed.append((before[old_start].start, before[old_end - 1].end))
        if tag in ("replace", "insert"):
            added.append((after[new_start].start, after[new_end - 1].end))
    return removed, added

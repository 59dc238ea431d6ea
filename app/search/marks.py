"""Which parts of a text to highlight, as (start, end) offsets."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from app.search.query import FILLER_WORDS
from store.tables.listing import Terms
from store.words import Span, locate_words, merged, stem, words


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
    """The stretch of a quote that a statement rests on; none when they share no word."""
    stated = {stem(word) for word in words(statement) if word not in FILLER_WORDS and word != "s"}
    shared = [word for word in locate_words(quote) if stem(word.folded) in stated]
    return [(shared[0].start, shared[-1].end)] if shared else []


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

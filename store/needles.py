"""What an erasure or a check looks for, and how it is recognised in any text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, MatchKind

from store.words import Span, fold, locate_words, normal_form, stem

# Shorter ones occur by chance among bytes that are not text.
SHORTEST_IN_RAW_BYTES = 6
# Columns are stored end to end, so in raw bytes a long phrase need not end at a word's end.
_UNMISTAKABLE_BYTES = 20

_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@dataclass(frozen=True, slots=True)
class Needles:
    """Texts in their normal form. They match whole words, whatever the case or punctuation."""

    # Whole statements, quotes and names.
    phrases: frozenset[str] = frozenset()
    # Words and index terms that no surviving record uses.
    words: frozenset[str] = frozenset()
    # Surviving texts that contain a phrase. Inside one of these it is not a leftover.
    kept: frozenset[str] = frozenset()
    # Text with no word in it, which is matched exactly.
    signs: str = ""
    # The marks of erased vectors that no surviving record rightly has.
    vectors: frozenset[str] = frozenset()

    def shared_with(self, other: "Needles") -> "Needles":
        """What would be a leftover in either of two copies of the database."""
        return Needles(
            self.phrases & other.phrases,
            self.words & other.words,
            self.kept | other.kept,
            vectors=self.vectors | other.vectors,
        )


def squash(text: str) -> bytes:
    """The same bytes as the normal form without its spaces, but many times faster."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: fold(run[0]), text)
    return text.encode().lower().translate(None, _NOT_ALPHANUMERIC)


class _Automaton:
    """Finds any number of word sequences in one pass."""

    def __init__(self, sequences: Iterable[str]) -> None:
        self._sequences = list(sequences)
        self._automaton = AhoCorasick([f" {one} " for one in self._sequences], store_patterns=False)

    def find(self, normal: str) -> list[tuple[str, int, int]]:
        found = self._automaton.find_matches_as_indexes(f" {normal} ", overlapping=True)
        return [(self._sequences[index], start, end - 2) for index, start, end in found]


class Matcher:
    def __init__(self, needles: Needles) -> None:
        self.needles = needles
        everything = needles.phrases | needles.words
        self._all = _Automaton(everything)
        # The index holds each kept text a second time, as stems.
        stemmed = (" ".join(map(stem, text.split())) for text in needles.kept)
        self._kept = _Automaton(needles.kept.union(stemmed))
        self._squashed = BytesAhoCorasick(
            {squash(one) for one in everything}, matchkind=MatchKind.LeftmostFirst
        )

    def may_match(self, text: str) -> bool:
        """A quick first look, for many values at once. It never misses, but often errs."""
        if self.needles.signs:
            return self.needles.signs in text
        return bool(self._squashed.find_matches_as_indexes(squash(text)))

    def found(self, text: str) -> set[str]:
        if not self.may_match(text):
            return set()
        if self.needles.signs:
            return {self.needles.signs}
        return {needle for needle, _, _ in self._matches(normal_form(text))}

    def phrase_spans(self, text: str) -> list[Span]:
        if not self.may_match(text):
            return []
        located = locate_words(text)
        starts, ends, offset = {}, {}, 0
        for word in located:
            starts[offset] = word.start
            offset += len(word.folded)
            ends[offset] = word.end
            offset += 1
        normal = " ".join(word.folded for word in located)
        return [
            (starts[start], ends[end])
            for needle, start, end in self._matches(normal)
            if needle in self.needles.phrases
        ]

    def is_term(self, term: str) -> bool:
        """Whether an index term gives a needle away."""
        return (term in self.needles.words or term in self.needles.phrases) and (
            term not in self.inside_kept
        )

    def found_in_bytes(self, raw: bytes) -> set[str]:
        """In bytes whose structure is unknown, where a kept text may have been cut short."""
        text = raw.decode(errors="replace")
        found = self.found(text)
        if self.may_match(text):
            unmistakable, phrases = self._unmistakable
            hits = unmistakable.find_matches_as_indexes(squash(text))
            found.update(phrases[index] for index, _, _ in hits)
        return {
            needle
            for needle in found - self.inside_kept
            if len(needle.replace(" ", "").encode()) >= SHORTEST_IN_RAW_BYTES
        }

    @cached_property
    def inside_kept(self) -> set[str]:
        return {needle for text in self.needles.kept for needle, _, _ in self._all.find(text)}

    @cached_property
    def _unmistakable(self) -> tuple[BytesAhoCorasick, list[str]]:
        phrases = [one for one in self.needles.phrases if len(squash(one)) >= _UNMISTAKABLE_BYTES]
        return BytesAhoCorasick([squash(one) for one in phrases]), phrases

    def _matches(self, normal: str) -> list[tuple[str, int, int]]:
        found = self._all.find(normal)
        if not (found and self.needles.kept):
            return found
        kept = self._kept.find(normal)
        return [
            (needle, start, end)
            for needle, start, end in found
            if not any(first <= start and end <= last for _, first, last in kept)
        ]

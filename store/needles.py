"""What an erasure or a check looks for, and how it is recognised in any text."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation, MatchKind

from store.squashing import Squasher
from store.squashing import squash as squash
from store.words import Span, locate_words, merged, normal_form, stem

# Shorter ones occur by chance among bytes that are not text.
SHORTEST_IN_RAW_BYTES = 6
# Columns are stored end to end, so in raw bytes a long phrase need not end at a word's end.
_UNMISTAKABLE_BYTES = 20
# For a first look, so much of a needle is as good as all of it, and keeps the automaton small.
_TELLING_BYTES = 32
# A full table of transitions is the fastest automaton, but takes up to 1 KB for each byte sought.
_MOST_BYTES_IN_TABLE = 2**16
_SPACED = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()
# No text has these. With under four different first letters, the automaton would stop at each
# occurrence of one, which makes it ten times slower.
_DECOYS = [bytes([code] * 8) for code in range(0xF8, 0xFC)]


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


class Sieve:
    """Tells whether any of some byte strings may be in another."""

    def __init__(self, sought: Iterable[bytes]) -> None:
        patterns = {*sought, *_DECOYS}
        kind = Implementation.DFA if sum(map(len, patterns)) <= _MOST_BYTES_IN_TABLE else None
        self._automaton = BytesAhoCorasick(patterns, MatchKind.LeftmostFirst, kind)

    def catches(self, raw: bytes) -> bool:
        return bool(self._automaton.find_matches_as_indexes(raw))

    def caught(self, raw: bytes) -> set[bytes]:
        """Of those that overlap, only the first."""
        return {raw[start:end] for _, start, end in self._automaton.find_matches_as_indexes(raw)}


def _by_their_starts(needles: Iterable[str]) -> Sieve:
    return Sieve(squash(one)[:_TELLING_BYTES] for one in needles)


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
        self._squashed = _by_their_starts(everything)
        self._squasher = Squasher()

    def may_match(self, text: str) -> bool:
        """A quick first look, for many values at once. It never misses, but often errs."""
        if self.needles.signs:
            return self.needles.signs in text
        return self._squashed.catches(squash(text))

    def may_match_each(self, pieces: Sequence[bytes]) -> list[bool]:
        """The same for stretches of bytes, and much faster when there are many."""
        if self.needles.signs:
            return [self.may_match(piece.decode(errors="ignore")) for piece in pieces]
        if not (self.needles.phrases or self.needles.words):
            return [False] * len(pieces)
        return list(map(self._squashed.catches, self._squasher.squash_all(pieces)))

    def may_be_found(self, values: bytes) -> bool:
        """A second look, at whole values with line breaks between. It knows Ann from planning."""
        if self.needles.signs:
            return True
        if values.isascii():
            spaced, (whole, longer) = values.translate(_SPACED), self._word_sieves
            if not (
                whole.catches(b" %b " % spaced) or longer.catches(spaced.translate(None, b" "))
            ):
                return False
        normal = normal_form(values.decode(errors="replace"))
        if self._all.find(normal):
            return True
        return bool(self._unmistakable[0].find_matches_as_indexes(normal.replace(" ", "").encode()))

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

    def runs_with_needles(self, lines: Sequence[str]) -> list[Span]:
        """Which lines to look at closely. A word does not go on in the next line; a phrase may."""
        if not self.may_match("".join(lines)):
            return []
        forms = [form and f"{form} " for form in map(normal_form, lines)]
        ends = list(accumulate(map(len, forms)))
        return merged(
            (bisect_right(ends, start), bisect_right(ends, end) + 1)
            for _, start, end in self._matches("".join(forms)[:-1])
        )

    def is_term(self, term: str) -> bool:
        """Whether an index term gives a needle away."""
        return (term in self.needles.words or term in self.needles.phrases) and (
            term not in self.inside_kept
        )

    def found_in_bytes(self, raw: bytes) -> set[str]:
        """In bytes whose structure is unknown, where a kept text may have been cut short."""
        text = raw.decode(errors="replace")
        if not self.may_match(text):
            return set()
        unmistakable, phrases = self._unmistakable
        hits = unmistakable.find_matches_as_indexes(squash(text))
        found = self.found(text).union(phrases[index] for index, _, _ in hits)
        return {
            needle
            for needle in found - self.inside_kept
            if len(needle.replace(" ", "").encode()) >= SHORTEST_IN_RAW_BYTES
        }

    @cached_property
    def inside_kept(self) -> set[str]:
        return {needle for text in self.needles.kept for needle, _, _ in self._all.find(text)}

    @cached_property
    def _word_sieves(self) -> tuple[Sieve, Sieve]:
        """For short single words between spaces, and for all other needles in bare letters."""
        everything = self.needles.phrases | self.needles.words
        short = {
            one for one in everything if " " not in one and len(squash(one)) < _UNMISTAKABLE_BYTES
        }
        return Sieve(f" {one} ".encode() for one in short), _by_their_starts(everything - short)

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

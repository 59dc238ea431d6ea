"""Finds the phrases of a subject's word lists in a sentence.

A phrase is a row of slots with spaces between them. Case and accents do not count.

    ill|sick        either word             on-leave    two words as one choice
    diabet*  *itis  a start or an ending    very?       a slot that may be left out
    <relatives>     any phrase of a list    #           a number
    _               up to three words       ...         up to twelve words, and pauses
    ^  $            the start and the end of a clause

Each phrase is filed under the words of its rarest slot and tried only when one of them occurs,
so an ordinary sentence costs one quick pass. Gaps are bounded, so time is linear.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from app.review.detectors.text import PAUSE, Sentence, common_words, likely_languages
from resources.words import word_lists_by_language
from store.words import fold

_MARKS = {
    "_": rf"(?:[^ {PAUSE}]++ ){{0,3}}?",
    "...": r"(?:[^ ]++ ){0,12}?",
    "^": rf"(?:(?<=^ )|(?<={PAUSE} ))",
    "$": rf"(?={PAUSE}|\Z)",
}
# A shorter start or ending would be found in too many words.
_SHORTEST_PART = 3
# A shorter match may be a harmless word of another language: "rak", "kur", "gift".
_UNMISTAKABLE = 9


class Hit(NamedTuple):
    """A phrase of the list `kind`, and its place in `Sentence.line` with the space after it."""

    start: int
    end: int
    kind: str


class _Pattern(NamedTuple):
    source: str
    anchors: frozenset[str]


class _Phrase:
    def __init__(self, language: str, kind: str, source: str) -> None:
        self.language = language
        self.kind = kind
        self.source = source

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # Looking ahead leaves the last space for a match that follows directly.
        return re.compile(f" (?=({self.source}))")


class _Parser:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        self._lists = lists
        self._named: dict[str, _Pattern] = {}

    def phrases(self, kind: str) -> Iterator[_Pattern]:
        for entry in self._lists.get(kind, ()):
            yield from map(self._phrase, [entry] if " " in entry else entry.split("|"))

    def _phrase(self, phrase: str) -> _Pattern:
        return _in_a_row([self._slot(slot) for slot in phrase.split()])

    def _slot(self, slot: str) -> _Pattern:
        if slot.endswith("?"):
            return _Pattern(f"{self._slot(slot[:-1]).source}?", frozenset())
        choices = (list(map(self._word, choice.split("-"))) for choice in slot.split("|"))
        return _any_of(list(map(_in_a_row, choices)))

    def _word(self, word: str) -> _Pattern:
        if word in _MARKS:
            return _Pattern(_MARKS[word], frozenset())
        if word == "#":
            return _Pattern(r"\d++ ", frozenset())
        if word in ("@", PAUSE):
            return _Pattern(f"{word} ", frozenset([word]))
        if word.startswith("<"):
            name = word[1:-1]
            if name not in self._named:
                self._named[name] = _any_of(list(map(self._phrase, self._lists[name])))
            return self._named[name]
        plain = fold(word)
        if word.endswith("*"):
            return _Pattern(f"{plain}[^ ]*+ ", frozenset([f"{plain}*"]))
        if word.startswith("*"):
            return _Pattern(f"[^ ]++(?<=[^ ]{plain}) ", frozenset([f"*{plain}"]))
        return _Pattern(f"{plain} ", frozenset([plain]))


def _in_a_row(parts: list[_Pattern]) -> _Pattern:
    if len(parts) == 1:
        return parts[0]
    rarest = max((part.anchors for part in parts), key=_rarity)
    return _Pattern("".join(part.source for part in parts), rarest)


def _any_of(choices: list[_Pattern]) -> _Pattern:
    anchors = [choice.anchors for choice in choices]
    return _Pattern(
        f"(?:{'|'.join(choice.source for choice in choices)})",
        frozenset().union(*anchors) if all(anchors) else frozenset(),
    )


def _rarity(anchors: frozenset[str]) -> float:
    """Longer words are rarer, and so are fewer."""
    common = common_words()
    frequency = sum(1 if anchor in common else 2.0 ** -len(anchor) for anchor in anchors)
    return 1 / frequency if anchors else 0


class _Index:
    def __init__(self, filed: dict[str, list[_Phrase]]) -> None:
        self._phrases = list(filed.values())
        self._anchors = AhoCorasick(list(map(_as_in_a_line, filed)), store_patterns=False)

    def candidates(self, line: str) -> set[_Phrase]:
        found = self._anchors.find_matches_as_indexes(line, overlapping=True)
        return {phrase for anchor, _, _ in found for phrase in self._phrases[anchor]}


def _as_in_a_line(anchor: str) -> str:
    if "*" in anchor and len(anchor.strip("*")) < _SHORTEST_PART:
        raise ValueError(f"{anchor} needs at least {_SHORTEST_PART} letters.")
    return f" {anchor} ".removeprefix(" *").removesuffix("* ")


class Phrases:
    """Some of a subject's lists, in all languages. They are read when first needed."""

    def __init__(self, subject: str, *kinds: str) -> None:
        self._subject = subject
        self._kinds = kinds

    @cached_property
    def _index(self) -> _Index:
        filed: dict[str, list[_Phrase]] = defaultdict(list)
        shared = word_lists_by_language("people")
        for language, lists in word_lists_by_language(self._subject).items():
            parser = _Parser(shared.get(language, {}) | lists)
            for kind in self._kinds:
                for source, anchors in parser.phrases(kind):
                    if not anchors:
                        raise ValueError(f"A phrase of {language}/{kind} has no word of its own.")
                    phrase = _Phrase(language, kind, source)
                    for anchor in anchors:
                        filed[anchor].append(phrase)
        return _Index(filed)

    def find(self, sentence: Sentence) -> list[Hit]:
        """In the order of the sentence."""
        hits = []
        languages: set[str] = set()
        for phrase in self._index.candidates(sentence.line):
            for match in phrase.pattern.finditer(sentence.line):
                if len(match[1]) <= _UNMISTAKABLE:
                    languages = languages or likely_languages(sentence)
                    if phrase.language not in languages:
                        continue
                hits.append(Hit(*match.span(1), phrase.kind))
        return sorted(hits)

    def kinds_in(self, sentence: Sentence) -> set[str]:
        return {hit.kind for hit in self.find(sentence)}


def places(hits: list[Hit]) -> set[int]:
    return {place for hit in hits for place in range(hit.start, hit.end)}


def outside(hits: list[Hit], others: list[Hit]) -> list[Hit]:
    """The hits that overlap none of the others."""
    covered = places(others)
    return [hit for hit in hits if covered.isdisjoint(range(hit.start, hit.end))]

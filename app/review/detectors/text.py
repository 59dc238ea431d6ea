"""Cuts text into sentences, and brings each to the form in which phrases are looked for."""

import re
import unicodedata
from functools import cache

from resources.words import word_lists, word_lists_by_language
from store.words import Span, fold

PAUSE = ","

# It starts with one set of characters, which lets the search skip all others.
_END = re.compile(
    r"[.!?…。！？\n](?:(?<=[.!?…])(?<![.!?…]{2})[.!?…]*+[\"'”’»)\]]*+(?=\s)"
    r"|(?<=[。！？])[。！？]*|(?<=\n)(?![ \t]*+[a-z]))"
)
_INNER_STOP = re.compile(r"[.!?…。！？\n].", re.DOTALL)
_WORD = re.compile(r"[\w.]*")


def sentences(text: str) -> list[Span]:
    """Where each sentence starts and ends. Only white space lies outside them."""
    ends = [end.end() for end in _END.finditer(text) if not _is_abbreviation(end)]
    spans = []
    start = 0
    for end in (*ends, len(text)):
        piece = text[start:end].lstrip()
        if piece:
            spans.append((end - len(piece), end - len(piece) + len(piece.rstrip())))
        start = end
    return spans


def _is_abbreviation(end: re.Match[str]) -> bool:
    if end[0] != ".":
        return False
    at = end.start()
    backwards = _WORD.match(end.string[max(0, at - 8) : at][::-1])
    return backwards is not None and backwards[0][::-1].lower() in _abbreviations()


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(word for one in word_lists("language") for word in one["abbreviations"])


class _Plain(dict[int, str]):
    """A table for str.translate that folds letters, but keeps capitals and pauses."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in ",;:–—()":
            plain = PAUSE
        elif character == "@":
            plain = character
        elif category[0] in "LMN" or category == "Cf":
            plain = fold(character)
            if character.isupper() and plain.isascii():
                plain = plain.capitalize()
        else:
            plain = " "
        self[code] = plain
        return plain


_PLAIN = _Plain()
# Bytes are translated many times faster, so they are used for most of the text.
_PLAIN_ASCII = bytes(ord(_PLAIN[code]) for code in range(128)) + bytes(range(128, 256))
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")


class Sentence:
    """Folded words with a space on each side. `cased` and `line` differ only in capitals."""

    __slots__ = ("cased", "line", "words")

    def __init__(self, text: str) -> None:
        if not text.isascii():
            text = _BEYOND_ASCII.sub(lambda run: run[0].translate(_PLAIN), text)
        plain = text.encode().translate(_PLAIN_ASCII).decode()
        parts = plain.replace(PAUSE, f" {PAUSE} ").replace("@", " @ ").split()
        self.cased = f" {' '.join(parts)} "
        self.line = self.cased.lower()
        self.words = set(self.line.split())


def read(text: str) -> list[Sentence]:
    if not _INNER_STOP.search(text):
        return [Sentence(text)]
    return [Sentence(text[start:end]) for start, end in sentences(text)]


def likely_languages(sentence: Sentence) -> set[str]:
    """Those with most of their commonest words in the sentence: all, if nothing tells."""
    scores = {name: len(words & sentence.words) for name, words in _common_by_language().items()}
    best = max(scores.values())
    return {name for name, score in scores.items() if score == best}


@cache
def common_words() -> frozenset[str]:
    return frozenset().union(*_common_by_language().values())


@cache
def _common_by_language() -> dict[str, frozenset[str]]:
    return {
        name: frozenset(fold(word) for line in lists["common"] for word in line.split("|"))
        for name, lists in word_lists_by_language("language").items()
    }

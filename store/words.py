"""How text becomes words. The index, queries and the deletion check all agree on it."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import regex
from whoosh.lang.porter2 import stem as porter_stem
from whoosh.support.charset import accent_map

# Scripts written without spaces are split into characters, and searched as phrases.
_UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ]"
    r"&&[\p{L}\p{M}\p{N}]]"
)
_JOINS_CHARACTER = r"[\u1160-\u11FF\u3099\u309A\uFF9E\uFF9F]"
_WORD = regex.compile(
    rf"{_UNSPACED}{_JOINS_CHARACTER}*|[[\p{{L}}\p{{M}}\p{{N}}\p{{Cf}}]--{_UNSPACED}--\u200B]+"
    r"|[\p{So}--\uFFFD]",
    regex.V1,
)
_ASCII_WORD = regex.compile(r"[a-z0-9]+")
# Accents, Hebrew and Arabic vowel points, and variation selectors: people type without them.
_OPTIONAL_MARK = regex.compile(r"[\u0300-\u036F\u0591-\u05C7\u064B-\u065F\uFE00-\uFE0F]")
_LETTER_PAIRS = {"æ": "ae", "œ": "oe", "þ": "th"}

# Keeps a stem from being mistaken for a word: "hoping" must not look like a copy of "Hope".
# FTS5 puts a single "0" before every term that it stores.
STEM_MARK = "00"

Span: TypeAlias = tuple[int, int]


class Word(NamedTuple):
    folded: str
    start: int
    end: int


class _Folding(dict[int, str]):
    """A table for str.translate that leaves only the plain form of letters, digits and symbols."""

    def __missing__(self, code: int) -> str:
        plain = ""
        if _WORD.match(chr(code)):
            parts = unicodedata.normalize(
                "NFKD", unicodedata.normalize("NFKD", chr(code)).casefold()
            )
            plain = "".join(map(_plain_letter, parts))
        self[code] = plain
        return plain


def _plain_letter(character: str) -> str:
    if _OPTIONAL_MARK.match(character) or unicodedata.category(character) == "Cf":
        return ""
    if not _WORD.match(character):
        return ""
    return _LETTER_PAIRS.get(character) or character.translate(accent_map)


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case, without accents, spaces or punctuation. It treats each character alone."""
    return text.translate(_FOLDING)


def locate_words(text: str) -> list[Word]:
    found = (Word(fold(match[0]), *match.span()) for match in _WORD.finditer(text))
    return [word for word in found if word.folded]


def words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [folded for word in _WORD.findall(text) if (folded := fold(word))]


def normal_form(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing and punctuation."""
    return " ".join(words(text))


def stem(word: str) -> str:
    """The index term that a word's other forms share. Only English endings are known."""
    return STEM_MARK + _porter_stem(word) if word.isascii() and word.isalpha() else word


@lru_cache(maxsize=50_000)
def _porter_stem(word: str) -> str:
    return str(porter_stem(word))


def clear_word_cache() -> None:
    _porter_stem.cache_clear()


def identity(text: str) -> str:
    """Equal only for what a person would call the same name or sentence: C++ is not C#."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined

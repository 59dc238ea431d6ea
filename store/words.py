"""How text becomes words. The index, queries and the deletion check all agree on it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import regex
from whoosh.support.charset import accent_map

from store.stemming import porter_stem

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
# For bytes.translate: ASCII in lower case, with a space for all but letters and digits.
_PLAIN_ASCII = bytes(
    code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)
).lower()
# Accents, Hebrew and Arabic vowel points, and variation selectors: people type without them.
_OPTIONAL_MARK = regex.compile(r"[\u0300-\u036F\u0591-\u05C7\u064B-\u065F\uFE00-\uFE0F]")
_LETTER_PAIRS = {"æ": "ae", "œ": "oe", "þ": "th"}

# Keeps a stem from being mistaken for a word: "hoping" must not look like a copy of "Hope".
# FTS5 puts a single "0" before every term that it stores.
STEM_MARK = "00"
# Pasted data has "words" of any length, with which a cache could fill the memory.
_LONGEST_REMEMBERED = 40

# Half of a character, and that or what SQLite takes for the end of a text.
SURROGATE = re.compile("[\ud800-\udfff]")
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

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
    plain = text.encode(errors="replace").translate(_PLAIN_ASCII).decode()
    if plain.isascii():
        return plain.split()
    found = []
    # One curly quote must not make a whole text take the slow way.
    for piece in plain.split():
        if piece.isascii():
            found.append(piece)
        else:
            found += filter(None, map(fold, _WORD.findall(piece)))
    return found


def normal_form(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing and punctuation."""
    return " ".join(words(text))


def stem(word: str) -> str:
    """The index term that a word's other forms share. Only English endings are known."""
    return _remembered_stem(word) if len(word) <= _LONGEST_REMEMBERED else _stem(word)


def stems(text: str) -> list[str]:
    """Of each of its words."""
    return stems_of(words(text))


def stems_of(found: list[str]) -> list[str]:
    is_ordinary = max(map(len, found), default=0) <= _LONGEST_REMEMBERED
    return list(map(_remembered_stem if is_ordinary else stem, found))


def _stem(word: str) -> str:
    return STEM_MARK + porter_stem(word) if word.isascii() and word.isalpha() else word


_remembered_stem = lru_cache(maxsize=100_000)(_stem)


def clear_word_cache() -> None:
    _remembered_stem.cache_clear()


def identity(text: str) -> str:
    """Equal only for what a person would call the same name or sentence: C++ is not C#."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def storable(text: object) -> str:
    """With "?" for what UTF-8 cannot hold, such as the bytes of a file's name that are no text."""
    return str(text).encode(errors="replace").decode()


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined

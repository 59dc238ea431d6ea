"""Which words say something."""

import re
from collections.abc import Iterable

from whoosh.analysis import STOP_WORDS

from store.words import locate_words, stem, words

# Some of Whoosh's stop words are also names, or change the meaning.
FILLER_WORDS = frozenset(STOP_WORDS) - {"will", "may", "can", "us", "not", "you", "it"}
# They tell nothing about a memory, and cutting a "not" would reverse what stays.
_EMPTY_WORDS = FILLER_WORDS | {
    *("i", "me", "my", "you", "it", "he", "she", "his", "her", "our", "they", "their"),
    *("s", "t", "m", "has", "was", "no", "not", "never"),
}
# Three digits or more, but not a year.
_CODE = re.compile(r"(?!(?:19|20)\d\d$)(?:\D*\d){3}.*")
_SIGN = re.compile(r"(?<=\w)[+#]+|(?<=\w)-(?!\w)|(?<!\w)-(?=\d)")


def meaningful_words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in words(text)} - _EMPTY_WORDS


def meaningful_stems(texts: Iterable[str]) -> set[str]:
    return set(map(stem, meaningful_words(texts)))


def signs(text: str) -> list[str]:
    """The punctuation that changes a meaning: A+ is not A-, nor C++ C#."""
    return _SIGN.findall(text)


def is_negated(text: str) -> bool:
    # "Don't" and "can't" end in a word "t".
    return not {"no", "not", "never", "t"}.isdisjoint(words(text))


def name_stems(text: str, *, opening_too: bool = False) -> set[str]:
    """Names and codes. A sentence's first word has its capital anyway, so it may be neither."""
    found = set()
    for word in locate_words(text):
        written, before = (
            text[word.start : word.end],
            text[max(word.start - 4, 0) : word.start].rstrip()[-1:],
        )
        opens = not before or before in ".!?:"
        if (written[0].isupper() and (opening_too or not opens)) or _CODE.fullmatch(written):
            found.add(word.folded)
    return {stem(word) for word in found - _EMPTY_WORDS if len(word) > 2}

"""Which words say something."""

import re
from collections.abc import Iterable

from whoosh.analysis import STOP_WORDS

from store.words import stem, words

# Some of Whoosh's stop words are also names, or change the meaning.
FILLER_WORDS = frozenset(STOP_WORDS) - {"will", "may", "can", "us", "not", "you", "it"}
# They tell nothing about a memory, and cutting a "not" would reverse what stays.
_EMPTY_WORDS = FILLER_WORDS | {
    *("i", "me", "my", "you", "it", "he", "she", "his", "her", "our", "they", "their"),
    *("s", "t", "m", "has", "was", "no", "not", "never"),
}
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

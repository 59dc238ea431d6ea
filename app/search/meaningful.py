"""Which words say something."""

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


def meaningful_stems(texts: Iterable[str]) -> set[str]:
    plain = {word for text in texts for word in words(text)}
    return {stem(word) for word in plain - _EMPTY_WORDS}

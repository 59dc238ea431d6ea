"""“Did you mean”, drawn from the index itself, so that a forgotten word is never offered."""

from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

from store.tables.search_index import SearchIndex
from store.words import locate_words, stem

_SHORTEST_WORD = 3


def corrected_query(index: SearchIndex, text: str, typed_words: Collection[str]) -> str | None:
    """The query with each unknown word replaced by the nearest known one."""
    known = index.document_counts(map(stem, typed_words))
    corrections = {
        word: nearest
        for word in typed_words
        if stem(word) not in known and (nearest := _nearest(index, word))
    }
    for word in reversed(locate_words(text)):
        if word.folded in corrections:
            text = text[: word.start] + corrections[word.folded] + text[word.end :]
    return text if corrections else None


def _nearest(index: SearchIndex, word: str) -> str | None:
    # A number that is one digit off is another number, not a typing mistake.
    if len(word) < _SHORTEST_WORD or any(character.isdigit() for character in word):
        return None
    reach = 1 if len(word) <= 5 else 2
    counts = index.spellings(len(word) - reach, len(word) + reach)
    near = process.extract(word, list(counts), scorer=OSA.distance, score_cutoff=reach, limit=None)
    ranked = sorted((distance, -counts[candidate], candidate) for candidate, distance, _ in near)
    return ranked[0][2] if ranked else None

"""A quick first look at two statements, which spares most pairs the close reading."""

from collections.abc import Collection
from functools import cache

from app.review.likeness.language import languages
from resources.words import word_lists
from store.words import words

# A word's other forms start alike.
_START = 3
_SHORTEST = 4
# The most words that can fill a place in which two statements differ.
_LONGEST_FILLING = 4
_AROUND_WORDS = ".,;:!?\"'()"


class Sketch:
    """Its plain words: those that are no name, and of which no rule of any language knows."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self._starts = {word[:_START] for word in words(text)}
        named, listed = set(words(" ".join(names))), _listed_words()
        # Between backticks, any number of words is read as one.
        chunks = [] if "`" in text else [one.strip(_AROUND_WORDS) for one in text.split()]
        self.plain: list[str] = []
        # For each, how many words such as "of", "and" or "is" come before it.
        self._phrases: list[int] = []
        phrase, joints = 0, _joints()
        for chunk in chunks:
            phrase += chunk in joints
            is_word = len(chunk) >= _SHORTEST and chunk.isascii() and chunk.isalpha()
            if is_word and (word := chunk.lower()) not in listed and word not in named:
                self.plain.append(chunk)
                self._phrases.append(phrase)
        self._plain_starts = [word[:_START].lower() for word in self.plain]

    def may_be_same(self, other: "Sketch") -> bool:
        """A few plain words can be missing: through a slip, or by being written as one."""
        spare = 2 + max(len(self.plain), len(other.plain)) // 6
        return max(len(self._missing_in(other)), len(other._missing_in(self))) <= spare

    def may_clash(self, other: "Sketch") -> bool:
        """In every clash, one of the two has words of its own in one place at most."""
        return self._differs_in_one_place(other) or other._differs_in_one_place(self)

    def _differs_in_one_place(self, other: "Sketch") -> bool:
        own = self._missing_in(other)
        if not own:
            return True
        first, last = own[0], own[-1]
        # A name can be of any length.
        return self._phrases[first] == self._phrases[last] and (
            last - first < _LONGEST_FILLING
            or all(word[0].isupper() for word in self.plain[first : last + 1])
        )

    def _missing_in(self, other: "Sketch") -> list[int]:
        return [at for at, start in enumerate(self._plain_starts) if start not in other._starts]


@cache
def _listed_words() -> frozenset[str]:
    rows = (row for lists in word_lists("likeness") for rows in lists.values() for row in rows)
    # "Runs Postgres 16" clashes with "upgraded to Postgres 17", in whatever form of the verbs.
    verbs = (
        verb.removesuffix(cut) + ending
        for language in languages()
        for verb in language.using
        for ending, cut in (*language.endings, *language.ongoing_endings)
    )
    return frozenset(words(" ".join(rows))).union(verbs)


@cache
def _joints() -> frozenset[str]:
    english = languages()[0]
    return (english.links | english.conjunctions | english.be) - english.minor

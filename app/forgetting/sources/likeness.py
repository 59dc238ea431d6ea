"""Tells when a text says a forgotten statement in nearly its words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import ceil

from app.review.detectors import sentences
from app.search.meaningful import is_negated, meaningful_stems, name_stems
from store.words import words

_SHARE_NEEDED = 0.75
_FEWEST_STEMS, _FEWEST_IN_A_SENTENCE = 2, 3
_MOST_STATEMENTS = 1_000


def telling_sentences(statements: Iterable[str]) -> Iterator[str]:
    """Of those that have several: the ones that give something away when they stand alone."""
    for statement in statements:
        if len(spans := sentences(statement)) > 1:
            said = (statement[start:end] for start, end in spans)
            yield from (s for s in said if len(meaningful_stems([s])) >= _FEWEST_IN_A_SENTENCE)


class Likeness:
    def __init__(
        self,
        statements: Iterable[str],
        is_name: Callable[[str], bool],
        uses: Counter[str] | None = None,
    ) -> None:
        """`uses` tells how common each stem is in the texts to come. It bears only on speed."""
        self._is_name, common = is_name, uses or Counter()
        self._by_stem: dict[str, list[tuple[str, str, set[str]]]] = defaultdict(list)
        for statement in sorted(statements)[:_MOST_STATEMENTS]:
            for text in (statement, *telling_sentences([statement])):
                if len(stems := meaningful_stems([text])) >= _FEWEST_STEMS:
                    # A text with enough of the stems has one of any so many. Long ones are rare.
                    enough = len(stems) - _needed(stems) + 1
                    for stem in sorted(stems, key=lambda one: (-common[one], len(one)))[-enough:]:
                        self._by_stem[stem].append((statement, text, stems))

    def needs(self, stem: str) -> bool:
        """A text with no such stem retells nothing."""
        return stem in self._by_stem

    def retold_by(self, text: str) -> Iterator[str]:
        present = meaningful_stems([text]) if self._by_stem else set()
        for stem in present:
            for statement, part, stems in self._by_stem.get(stem, ()):
                if (
                    len(stems & present) >= _needed(stems)
                    and len(present - stems) <= len(stems) // 2
                    and is_negated(text) == is_negated(part)
                    and self._names(part) <= present
                ):
                    yield statement

    def _names(self, text: str) -> set[str]:
        """With another name or code in the place of one, it is another fact."""
        opening = [word for word in words(text)[:1] if self._is_name(word)]
        return name_stems(text) | meaningful_stems(opening)


def _needed(stems: set[str]) -> int:
    return ceil(_SHARE_NEEDED * len(stems))

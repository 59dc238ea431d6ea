"""The words that show what sort of message it is, as stems. The English file explains them."""

from functools import cache

from app.recall.lexicon import Sort, lexicons
from resources.words import word_lists
from store.words import stem, stems, words


class Cues:
    def __init__(self) -> None:
        self.first_person, self.second_person = _stems("first_person"), _stems("second_person")
        calendar = (word for one in lexicons() for word in one.calendar - one.unclear_dates)
        self.time = _stems("time_words").union(map(stem, calendar))
        # English alone, as other languages' numerals are English words: "to", "fire".
        self.number = frozenset(map(stem, lexicons()[0].shows[Sort.NUMBER] - {"no", "one"}))
        self.looking_back = {
            " ".join(stems(phrase)): (int(fewest), int(most))
            for phrase, fewest, most in (row.rsplit(maxsplit=2) for row in _rows("looking_back"))
        }
        self.months = {
            word: number
            for lists in word_lists("likeness")
            for number, row in enumerate(lists["months"], 1)
            for word in words(row)
        }


@cache
def cues() -> Cues:
    return Cues()


def _rows(name: str) -> list[str]:
    return [row for lists in word_lists("messages") for row in lists[name]]


def _stems(name: str) -> frozenset[str]:
    return frozenset(stems(" ".join(_rows(name))))

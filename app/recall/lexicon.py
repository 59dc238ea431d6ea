"""One language's words for reading questions. The English file explains each list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import TypeAlias

from app.review.likeness.language import Phrases
from resources.words import word_lists_by_language
from store.vocabulary import Kind
from store.words import stem, words

Phrase: TypeAlias = tuple[str, ...]

_SHORTEST_ROOT = 4


class Sort(StrEnum):
    """The sort of answer that a question's words ask for. "Hvor mange" is tried before "hvor"."""

    TIME = "time"
    NUMBER = "number"
    PLACE = "place"
    PERSON = "person"
    REASON = "reason"
    NAME = "name"


class Lexicon:
    def __init__(self, lists: Mapping[str, list[str]], likeness: Mapping[str, list[str]]) -> None:
        self._lists = lists
        self.empty, self.minor = self._set("empty"), self._set("minor")
        self.measures = frozenset(map(stem, self._set("measures")))
        self.broad = frozenset(map(stem, self._set("broad"))) | self.measures
        self.links = _words_in(likeness["links"])
        self.unspaced = [word for row in lists.get("unspaced", ()) for word in row.split()]
        self.owner_asked = _phrases(lists["owner_asked"])
        self.owner_told = self._set("owner_told")
        self.before_subject = self._set("before_subject")
        self.lead_ins = _phrases(lists["lead_ins"])
        self.asks = {sort: _phrases(lists.get(f"asks_{sort}", [])) for sort in Sort}
        self.before_place = self._set("before_place")
        self.asks_thing = self._set("asks_thing")
        self.nouns = {Sort.TIME: self._set("time_nouns"), Sort.NAME: self._set("name_nouns")}
        self.deadline_nouns = self._set("deadline_nouns")
        self.deadline_links = self._set("deadline_links")
        self.before_hour, self.role_nouns = self._set("before_hour"), self._set("role_nouns")
        self.numerals = _words_in(likeness["numbers"])
        self.be, self.places = _words_in(likeness["be"] + likeness["past_be"]), self._set("places")
        self.calendar = _words_in([*likeness["months"], *likeness["weekdays"]])
        # "May" and "Jan" are dates only beside a number, which shows a date by itself.
        self.unclear_dates = _words_in(likeness["unclear_dates"])
        self.shows = {
            Sort.TIME: self._set("shows_time") | (self.calendar - self.unclear_dates),
            Sort.NUMBER: self._set("shows_number") | self.numerals,
            Sort.PLACE: self._set("shows_place"),
            Sort.PERSON: self.owner_told,
            Sort.REASON: self._set("shows_reason"),
        }
        self.settling, self.settled = self._set("settling"), self._set("settled")
        self.denials, self.turned_down = self._set("denials"), self._set("turned_down")
        self._negations = _phrases(lists["negations"])
        self.ruling_out = self._set("ruling_out")
        self.wishing = _words_in(lists.get("wishing", ()))
        self.asks_any = _words_in(lists.get("asks_any", ()))
        self.asks_advice = _phrases(lists.get("asks_advice", []))
        self.amounts = frozenset(map(stem, self._set("amounts")))
        self.kinds = {
            word: Kind(row.split()[0])
            for row in lists["kinds"]
            for word in words(" ".join(row.split()[1:]))
        }
        self._endings = sorted(self._set("endings"), key=len, reverse=True)
        self._others: dict[Phrase, list[Phrase]] = defaultdict(list)
        for row in map(_stemmed_row, [*lists["alike"], *likeness["spellings"]]):
            for one in row:
                self._others[one] += row
        for first, *others in map(_stemmed_row, lists["answered_by"]):
            self._others[first] += others

    def others(self, word: str) -> list[Phrase]:
        """The index terms of what can stand for this word."""
        own = (stem(word),)
        return [one for one in dict.fromkeys(self._others.get(own, ())) if one != own]

    def negates(self, folded: Sequence[str]) -> bool:
        return self._negations.occur_in(folded)

    def root(self, word: str) -> str | None:
        """How the word's other forms begin, in a language for which there is no stemmer."""
        if not self._endings or not word.isalpha() or len(word) < _SHORTEST_ROOT:
            return None
        roots = (word.removesuffix(ending) for ending in self._endings if word.endswith(ending))
        return next((root for root in roots if len(root) >= _SHORTEST_ROOT), word)

    def _set(self, name: str) -> frozenset[str]:
        return _words_in(self._lists[name])


@cache
def lexicons() -> list[Lexicon]:
    """English comes first, and so wins a tie."""
    likeness = word_lists_by_language("likeness")
    found = sorted(word_lists_by_language("questions").items(), key=lambda one: one[0] != "en")
    return [Lexicon(lists, likeness[language]) for language, lists in found]


def lexicon_for(folded: Sequence[str]) -> Lexicon:
    return max(lexicons(), key=lambda one: sum(word in one.empty for word in folded))


def _words_in(rows: Sequence[str]) -> frozenset[str]:
    return frozenset(words(" ".join(rows)))


def _phrases(texts: Sequence[str]) -> Phrases:
    return Phrases({tuple(words(text)): () for text in texts})


def _stemmed_row(row: str) -> list[Phrase]:
    return [terms for one in row.split("|") if (terms := tuple(map(stem, words(one))))]

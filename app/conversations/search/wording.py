"""What one message's own words add: how often it has those sought, and how it is put."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from app.conversations.search import scoring
from app.conversations.search.cues import cues
from app.conversations.search.periods import looked_back_on
from app.conversations.search.query import Query
from app.recall.lexicon import Sort
from store.tables.conditions import Terms

# BM25's k1 and b.
_SATURATION, _BY_LENGTH = 1.0, 0.6
# In words. A longer message gains no more for having something to say.
_SUBSTANTIAL = 60


class Wording(NamedTuple):
    length: int
    # For each word of the query.
    counts: list[float]
    has_all: bool
    bonus: float
    # It says "yesterday" or the like, and that falls in the query's period.
    looks_back: bool

    def strength(self, usual_length: float) -> list[float]:
        damping = _SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * self.length / usual_length)
        return [count * (_SATURATION + 1) / (count + damping) for count in self.counts]


def wording_of(stemmed: str, day: int, query: Query, shares: Sequence[float]) -> Wording:
    """`shares` is how much of the query's worth each word has."""
    padded, stems = f" {stemmed} ", stemmed.split()

    def count(form: Terms) -> int:
        return padded.count(f" {' '.join(form.terms)} ")

    own = [count(word.own) for word in query.words]
    others = (scoring.OTHER_FORM * sum(map(count, word.others)) for word in query.words)
    phrases = sum(
        min(shares[one], shares[two])
        for one, two in pairwise(range(len(own)))
        if own[one] and own[two]
        if count(Terms(query.words[one].own.terms + query.words[two].own.terms))
    )
    looks_back = bool(query.period.days) and any(
        told.first <= asked.last and asked.first <= told.last
        for told in looked_back_on(stemmed, day)
        for asked in query.period.days
    )
    bonus = scoring.PHRASE * phrases + (_as_an_answer(stems, query) if query.is_question else 0)
    counts = [one + other for one, other in zip(own, others, strict=True)]
    return Wording(len(stems), counts, all(own), bonus, looks_back)


def _as_an_answer(stems: list[str], query: Query) -> float:
    first = sum(map(cues().first_person.__contains__, stems))
    second = sum(map(cues().second_person.__contains__, stems))
    return (
        scoring.FIRST_PERSON * (first - second) / (first + second + 1)
        + scoring.SUBSTANCE * log(min(len(stems), _SUBSTANTIAL) + 1, _SUBSTANTIAL)
        + scoring.SORT_OF_ANSWER * _has_sort(stems, query.sort)
    )


def _has_sort(stems: list[str], sort: Sort | None) -> bool:
    if sort is Sort.NUMBER:
        return not cues().number.isdisjoint(stems) or any(map(str.isdecimal, stems))
    return sort is Sort.TIME and not cues().time.isdisjoint(stems)

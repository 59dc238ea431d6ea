"""What a query asks for: words, a speaker, a time, a sort of answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from app.conversations.search.cues import cues
from app.conversations.search.periods import Period, period_in
from app.recall.lexicon import Sort
from app.recall.reading import Need, Part, read_question
from store.tables.conditions import Terms
from store.tables.message_index import stems_of
from store.words import words

MOST_WORDS = 32
_MINOR = 0.5


class Word(NamedTuple):
    folded: str
    own: Terms
    # Irregular forms, and words that can stand for it.
    others: tuple[Terms, ...]
    weight: float


@dataclass(frozen=True, slots=True, repr=False)
class Query:
    text: str
    words: tuple[Word, ...]
    # Or else it is keywords, and what has them all comes first.
    is_question: bool
    sort: Sort | None
    period: Period
    # "Where did I park?", but not "What did you tell me?"
    about_asker: bool

    @property
    def forms(self) -> list[Terms]:
        return [form for word in self.words for form in (word.own, *word.others)]

    def named_among(self, speakers: Iterable[str]) -> dict[str, list[str]]:
        """The speakers that each word names, in the query's order."""
        parts = {speaker: words(speaker) for speaker in speakers}
        named = {
            word.folded: [speaker for speaker, own in parts.items() if word.folded in own]
            for word in self.words
        }
        return {word: whom for word, whom in named.items() if whom}


def read_query(text: str, today: date) -> Query:
    reading = read_question(text)
    period = period_in(text, reading.lexicon, today)
    read = (_word(need, period) for need in reading.needs)
    distinct = list({word.own: word for word in read if word.own.terms}.values())
    kept = set(sorted(distinct, key=lambda word: -word.weight)[:MOST_WORDS])
    asks = reading.sort or reading.asks_thing or text.endswith(("?", "？"))
    return Query(
        text=text,
        words=tuple(word for word in distinct if word in kept),
        is_question=bool(asks) and len(words(text)) > 1,
        sort=reading.sort,
        period=period,
        about_asker=reading.about_owner and cues().second_person.isdisjoint(stems_of(text)),
    )


def _word(need: Need, period: Period) -> Word:
    is_minor = need.part in (Part.MINOR, Part.SORT) or need.folded in period.words
    others = tuple(form for form in need.forms[1:] if not form.prefix)
    return Word(need.folded, Terms(tuple(stems_of(need.folded))), others, _MINOR if is_minor else 1)

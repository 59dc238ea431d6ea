"""What one memory's words show: which of a question's it has, and what sort of answer it gives."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import regex

from app.beliefs.ageing import has_passed
from app.recall.lexicon import Lexicon, Sort
from app.recall.reading import Need, Reading
from store.records import ExceptionCase, Memory
from store.tables.conditions import Terms
from store.vocabulary import Authority, Kind
from store.words import fold, identity, stem, words

_DATE_OR_TIME = regex.compile(
    r"\b(?:(?:19|20)\d\d|\d\d?[:/]\d\d?|\d\d?\.\d\d?\.\d+|\d\d?(?:st|nd|rd|th| ?[ap]\.?m))\b"
    r"|\d[年月日]|\b(?:in|by|from|of|\d\d?) (?:may|maj|mar|jan|jun)\b|\b(?:may|mar|jan|jun) \d",
    regex.IGNORECASE,
)
_CAPITALISED = regex.compile(r"\b[\p{Lu}\p{Lo}]\w*")
_PATH = regex.compile(r"\w[/\\]\w|://")
_DENIAL_REACH = 3  # words


def exceptions_at(cases: Iterable[ExceptionCase], at: datetime) -> list[str]:
    return [text for text, until in cases if not (until and has_passed(until, at))]


class Wording:
    """Some texts, ready to be asked for index terms."""

    def __init__(self, texts: Iterable[str]) -> None:
        parts = [words(text) for text in texts]
        self.words = [word for part in parts for word in part]
        rows = [*parts, *([stem(word) for word in part] for part in parts)]
        self._terms = "|".join(f" {' '.join(row)} " for row in rows)

    def has(self, terms: Terms) -> bool:
        return f" {' '.join(terms.terms)}{'' if terms.prefix else ' '}" in self._terms


class Content:
    def __init__(self, memory: Memory, names: Sequence[str], at: datetime) -> None:
        self._memory = memory
        details = (memory.attribute, memory.value, *exceptions_at(memory.exceptions, at))
        self._texts = [memory.statement, *filter(None, details)]
        self.said = Wording(self._texts)
        self._names = Wording(names)

    def has_word(self, need: Need) -> bool:
        """The word itself, in any of its forms."""
        if need.signed:
            return any(identity(need.written) in identity(text) for text in self._texts)
        return self._has(need.forms[0])

    def has_stand_in(self, need: Need) -> bool:
        return need.kind is self._memory.kind or any(map(self._has, need.forms[1:]))

    def is_settled(self, lexicon: Lexicon) -> bool:
        """It tells of something that was decided on, and not of something turned down."""
        memory, said = self._memory, self.said.words
        places = [at for at, word in enumerate(said) if word in lexicon.settled]
        if places:
            before = (said[max(at - _DENIAL_REACH, 0) : at] for at in places)
            return any(map(lexicon.unsettled.isdisjoint, before))
        decided = memory.kind is Kind.DECISION or memory.authority in (
            Authority.DECISION,
            Authority.POLICY,
        )
        return decided and lexicon.unsettled.isdisjoint(said)

    def gives(self, sort: Sort, reading: Reading) -> bool:
        memory, text = self._memory, " ".join(self._texts)
        shown = not reading.lexicon.shows[sort].isdisjoint(self.said.words)
        match sort:
            case Sort.TIME:
                return shown or bool(_DATE_OR_TIME.search(text))
            case Sort.NUMBER:
                return shown or any(map(str.isdecimal, text))
            case Sort.PLACE:
                return shown or bool(memory.value or memory.link or _PATH.search(text))
            case Sort.PERSON:
                capitalised = set(map(fold, _CAPITALISED.findall(text)))
                others = capitalised.difference(reading.folded, reading.lexicon.empty)
                return shown or bool(others or memory.value or memory.subject_id)
        return shown

    def _has(self, terms: Terms) -> bool:
        return self.said.has(terms) or self._names.has(terms)
